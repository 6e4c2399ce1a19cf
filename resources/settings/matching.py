"""The settings that decide which pictures a recipe gets."""

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from resources.settings.section import ModelName, Section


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
    model: ModelName = "google/siglip2-base-patch16-224"
    """A Hugging Face name or a local folder, with this model's architecture."""
    revision: str = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
    """The model's commit."""
    precision: Literal["auto", "int8", "bf16", "fp32"] = "auto"
    """`auto` is int8 on a processor; on a GPU it is bf16 where there is that, and otherwise fp32."""


class SecondLookSettings(Section):
    frames: NonNegativeInt = 40
    """The most frames of a ten-minute video that a larger encoder is shown. 0 spares its 3.5 GB download."""
    model: ModelName = "google/siglip2-large-patch16-256"
    """A Hugging Face name or a local folder, with a SigLIP 2 model of fixed resolution."""
    revision: str = "787800c8990e6f058423089178e718139608408c"
    """The model's commit."""


class MatchingSettings(Section):
    min_presence: float = Field(default=0.65, ge=0, le=1)
    """A phrase gets no picture if the chance that the video shows it is lower."""
