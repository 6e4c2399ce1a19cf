"""The settings under [memorability]."""

from typing import Literal

from pydantic import Field

from resources.settings.section import Section


class MemorabilitySettings(Section):
    head: str = Field(default="auto", min_length=1)
    """`auto` scores with the head trained for the corpus, if there is one. Or `shipped`, or a head's file."""
    augmentation: Literal["none", "ten_crops", "temporal"] = "temporal"
    """What else stands for a game's target in training: its ten crops, or similar frames near it in time."""
    photos: str = ""
    """A folder with `scores.csv` and `images/`, to train a head on in the place of the shipped one."""
    summary_frames: int = Field(default=6, ge=1, le=48)
    """The most frames in a video's summary."""
    summary_weight: float = Field(default=0.25, ge=0, le=10)
    """How much memorability counts in choosing them, where showing food being cooked counts 1."""
    dish_weight: float = Field(default=0, ge=0, le=10)
    """How much memorability counts in choosing the dish's picture. The shipped head does not help there."""
