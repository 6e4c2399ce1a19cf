"""Settings, read from `settings.toml` in the Stepshot home by every entry point.

An asset asks for a section by naming it as a parameter, which is also what makes it stale when that changes.
"""

import os
import tomllib
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from resources.home import home
from stepshot.errors import BadInput
from stepshot.recipes.text_file import read_text

MAX_BYTES = 100_000


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


class LanguageSettings(Section):
    english: Literal["trained", "lexicon"] = "trained"
    """How English entities are found. `lexicon` avoids the tagger, whose corpus states no licence."""


class SamplingSettings(Section):
    frames: PositiveInt = 200
    """How many frames the first pass aims for, over all cameras."""
    min_interval_s: PositiveFloat = 0.5
    """The least time between them, which holds for short videos."""
    max_interval_s: PositiveFloat = 3
    """The most time between them, which holds for long videos."""
    skip_repeats: bool = True
    """Whether a frame that looks like the one before it reuses that one's vectors."""


class EncoderSettings(Section):
    model: str = "google/siglip2-base-patch16-224"
    """A Hugging Face name or a local folder, with this model's architecture."""
    revision: str = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
    """The model's commit."""
    precision: Literal["auto", "int8", "bf16", "fp32"] = "auto"
    """`auto` is bf16 on hardware that has it, and fp32 elsewhere."""


class MatchingSettings(Section):
    min_presence: float = Field(default=0.5, ge=0, le=1)
    """A phrase gets no picture if the chance that the video shows it is lower."""


class AutomationSettings(Section):
    nightly: str = "0 3 * * *"
    """When the schedule reprocesses stale recipes, as a cron expression."""
    timezone: str = "UTC"
    """The schedule's time zone, such as `Asia/Tokyo`."""
    sensor_interval_s: PositiveInt = 30
    """How often the sensors look. A new folder must stay unchanged this long before it is picked up."""
    concurrent_runs: PositiveInt = Field(default_factory=lambda: max((os.cpu_count() or 1) // 4, 1))
    """How many runs the UI's queue starts at once. The default is one per four cores."""


class Settings(Section):
    language: LanguageSettings = LanguageSettings()
    sampling: SamplingSettings = SamplingSettings()
    encoder: EncoderSettings = EncoderSettings()
    matching: MatchingSettings = MatchingSettings()
    automation: AutomationSettings = AutomationSettings()


def read_settings() -> Settings:
    file = home() / "settings.toml"
    try:
        return Settings.model_validate(tomllib.loads(read_text(file, MAX_BYTES)) if file.exists() else {})
    except tomllib.TOMLDecodeError as error:
        raise BadInput(file, str(error)) from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        raise BadInput(file, f"{'.'.join(map(str, first['loc']))}: {cause}") from None
