"""Corrections and labels. They point at words and at file contents, since numbers and names change."""

import math
from dataclasses import dataclass
from typing import Literal, TypeVar

DISH = 0  # Stands for a step's number where the picture of the finished dish is meant.

Choice = Literal["frame", "photo", "none"]


@dataclass(frozen=True)
class Anchor:
    """A step, or one of its phrases, among the others as they were worded at the time."""

    steps: tuple[str, ...]
    step: int
    phrases: tuple[str, ...] = ()
    phrase: int | None = None

    def __post_init__(self) -> None:
        if not DISH <= self.step <= len(self.steps):
            raise ValueError(f"there is no step {self.step}")
        if self.phrase is not None and not 1 <= self.phrase <= len(self.phrases):
            raise ValueError(f"there is no phrase {self.phrase}")

    @property
    def text(self) -> str | None:
        if self.step == DISH:
            return None
        return self.phrases[self.phrase - 1] if self.phrase else self.steps[self.step - 1]


@dataclass(frozen=True)
class SavedFrame:
    file: str  # Only for people to read: the digest finds the file under any name.
    digest: str
    time_s: float  # Within the file, so that adding a camera or a part does not shift it.

    def __post_init__(self) -> None:
        if not math.isfinite(self.time_s):
            raise ValueError(f"{self.time_s} is no time")


@dataclass(frozen=True)
class Correction:
    """With neither a frame nor a photo, it says that there should be no picture."""

    id: str
    anchor: Anchor
    frame: SavedFrame | None = None
    photo: str | None = None

    @property
    def choice(self) -> Choice:
        return "frame" if self.frame else "photo" if self.photo else "none"


@dataclass(frozen=True)
class Annotation:
    """The frames that suit a step or phrase in one person's eyes. There may be none."""

    id: str
    anchor: Anchor
    annotator: str
    frames: tuple[SavedFrame, ...]
    footage: tuple[str, ...]  # The digests of all that they had to choose from.


Entry = TypeVar("Entry", Correction, Annotation)
