"""Settings, read from `settings.toml` in the Stepshot home by every entry point.

An asset asks for a section by naming it as a parameter, which is also what makes it stale when that changes.
"""

import os
import tomllib
import zoneinfo
from pathlib import Path
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from resources.home import home
from resources.settings.deployment import DeploymentSettings
from resources.settings.draft import DraftSettings
from resources.settings.memorability import MemorabilitySettings
from resources.settings.search import SearchSettings
from resources.settings.section import Section
from stepshot.errors import BadInput
from stepshot.recipes.text_file import read_text

MAX_BYTES = 100_000


def _known_timezone(name: str) -> str:
    if name not in zoneinfo.available_timezones():
        raise ValueError("write a name such as Asia/Tokyo")
    return name


class LanguageSettings(Section):
    english: Literal["trained", "lexicon"] = "trained"
    """How English entities are found. `lexicon` avoids the tagger, whose corpus states no licence."""


class SamplingSettings(Section):
    frames: PositiveInt = 160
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
    """`auto` is int8 on a processor; on a GPU it is bf16 where there is that, and otherwise fp32."""


class SecondLookSettings(Section):
    frames: NonNegativeInt = 40
    """The most frames of a ten-minute video that a larger encoder is shown. 0 spares its 3.5 GB download."""
    model: str = "google/siglip2-large-patch16-256"
    """A Hugging Face name or a local folder, with a SigLIP 2 model of fixed resolution."""
    revision: str = "787800c8990e6f058423089178e718139608408c"
    """The model's commit."""


class MatchingSettings(Section):
    min_presence: float = Field(default=0.65, ge=0, le=1)
    """A phrase gets no picture if the chance that the video shows it is lower."""


class PaperSettings(Section):
    scene_weight: float = Field(default=0.5, ge=0, le=1)
    """How much scene importance counts in `cos+viterbi+scene`. At 1 it multiplies the cosine outright."""
    fill_omitted: bool = False
    """Whether a phrase's vector includes the foods and tools that it leaves out. In the paper it does not."""


class DetectionSettings(Section):
    detector: Literal["open_vocabulary", "ultralytics"] = "open_vocabulary"
    """What finds foods and tools for the paper's methods."""
    weights: str = ""
    """A YOLO weights file for `ultralytics`. Without one it uses those from `stepshot train-detector`."""
    min_probability: float = Field(default=0.1, gt=0, le=1)
    """Detections that are less sure are dropped."""

    @model_validator(mode="after")
    def _weights_are_used(self) -> "DetectionSettings":
        if self.weights and self.detector != "ultralytics":
            raise ValueError('weights are used only with detector = "ultralytics"')
        return self


class SceneSettings(Section):
    model: str = "timm/resnet50.a1_in1k"
    """A Hugging Face name or a local folder, with timm's ResNet-50 architecture."""
    revision: str = "767268603ca0cb0bfe326fa87277f19c419566ef"
    """The model's commit."""


class TrainingSettings(Section):
    model: str = "yolo11n.yaml"
    """A weights file to fine-tune, or one of Ultralytics' architectures to train from nothing."""
    boxes: str = ""
    """A folder of pictures with YOLO-format boxes. Without one, touch and release regions are used."""
    min_probability: float = Field(default=0.3, ge=0, le=1)
    """A touch or release region is left out if the encoder is less sure of what it holds."""
    epochs: PositiveInt = 60
    """How many times training goes through the pictures."""
    side_px: int = Field(default=320, ge=64, multiple_of=32)
    """The pictures' longer side, in training and in detecting with the result."""


class AutomationSettings(Section):
    nightly: str = Field(default="0 3 * * *", pattern=r"^(@\w+|\S+( +\S+){4})$")
    """When the schedule reprocesses stale recipes, as a cron expression."""
    timezone: Annotated[str, AfterValidator(_known_timezone)] = "UTC"
    """The schedule's time zone, such as `Asia/Tokyo`."""
    sensor_interval_s: PositiveInt = 30
    """How often the sensors look. A new folder must stay unchanged this long before it is picked up."""
    concurrent_runs: PositiveInt = Field(default_factory=lambda: max((os.cpu_count() or 1) // 4, 1))
    """How many runs the UI's queue starts at once. The default is one per four cores."""
    recipes_per_run: PositiveInt = 25
    """The most recipes in a run that the command line, the schedule or a sensor starts."""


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


def in_home(path: str) -> Path:
    """A path in the settings. A relative one starts at the folder that holds them."""
    return home() / Path(path).expanduser()


def read_settings() -> Settings:
    file = home() / "settings.toml"
    try:
        has_text = file.exists() and file.read_bytes().strip()
        return Settings.model_validate(tomllib.loads(read_text(file, MAX_BYTES)) if has_text else {})
    except tomllib.TOMLDecodeError as error:
        raise BadInput(file, str(error)) from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        raise BadInput(file, f"{'.'.join(map(str, first['loc']))}: {cause}") from None
