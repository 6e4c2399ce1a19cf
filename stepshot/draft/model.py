"""What the parts of drafting hand each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

FRAMES_A_SEGMENT = 3
SHIPPED_RECOGNIZER = Path(__file__).with_name("weights") / "recognizer.json"
SHIPPED_TRANSFORMER = SHIPPED_RECOGNIZER.with_name("transformer.safetensors")


@dataclass(frozen=True)
class Segment:
    """Frames that show one step, in order."""

    vectors: np.ndarray
    thumbnails: Sequence[bytes] = ()

    @property
    def three(self) -> list[int]:
        """The middle frame of each third. A shorter segment repeats its frames."""
        return [(2 * third + 1) * len(self.vectors) // 6 for third in range(FRAMES_A_SEGMENT)]

    def part(self, frames: list[int]) -> "Segment":
        return Segment(self.vectors[frames], [self.thumbnails[each] for each in frames if self.thumbnails])


@dataclass(frozen=True)
class Example:
    """A segment with its English caption."""

    video: str
    caption: str
    segment: Segment


class Captioner(Protocol):
    def caption(self, segments: Sequence[Segment]) -> list[str]:
        """An English sentence for each of one video's segments."""
