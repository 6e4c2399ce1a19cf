"""Settings, read from `settings.toml` in the Stepshot home by every entry point.

An asset asks for a section by naming it as a parameter, which is also what makes it stale when that changes.
"""

import tomllib

from pydantic import ValidationError

from resources.home import home
from resources.settings.automation import AutomationSettings
from resources.settings.deployment import DeploymentSettings
from resources.settings.draft import DraftSettings
from resources.settings.matching import (
    EncoderSettings,
    LanguageSettings,
    MatchingSettings,
    SamplingSettings,
    SecondLookSettings,
)
from resources.settings.memorability import MemorabilitySettings
from resources.settings.paper import DetectionSettings, PaperSettings, SceneSettings, TrainingSettings
from resources.settings.search import SearchSettings
from resources.settings.section import Section
from resources.settings.section import in_home as in_home
from stepshot.errors import BadInput
from stepshot.recipes.text_file import read_text

MAX_BYTES = 100_000


class Settings(Section):
    language: LanguageSettings = LanguageSettings()
    sampling: SamplingSettings = SamplingSettings()
    encoder: EncoderSettings = EncoderSettings()
    second_look: SecondLookSettings = SecondLookSettings()
    matching: MatchingSettings = MatchingSettings()
    paper: PaperSettings = PaperSettings()
    detection: DetectionSettings = DetectionSettings()
    scenes: SceneSettings = SceneSettings()
    training: TrainingSettings = TrainingSettings()
    search: SearchSettings = SearchSettings()
    draft: DraftSettings = DraftSettings()
    memorability: MemorabilitySettings = MemorabilitySettings()
    automation: AutomationSettings = AutomationSettings()
    deployment: DeploymentSettings = DeploymentSettings()

    @property
    def runs_at_once(self) -> int:
        return self.deployment.runs_at_once if self.deployment.broker else self.automation.concurrent_runs


def read_settings() -> Settings:
    file = home() / "settings.toml"
    try:
        has_text = file.exists() and file.read_bytes().strip()
        return Settings.model_validate(tomllib.loads(read_text(file, MAX_BYTES)) if has_text else {})
    except tomllib.TOMLDecodeError as error:
        raise BadInput(file, str(error)) from None
    except ValidationError as error:
        first = error.errors()[0]
        is_unknown = first["type"] == "extra_forbidden"
        cause = "no such setting" if is_unknown else first["msg"].removeprefix("Value error, ")
        raise BadInput(file, f"{'.'.join(map(str, first['loc']))}: {cause}") from None
