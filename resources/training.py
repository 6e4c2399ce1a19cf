"""What the detector is taught from, and what it starts as."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from resources.footage import Footage

TRAINED_WEIGHTS = "weights.pt"


@dataclass(frozen=True)
class Examples:
    boxes: Path | None  # The user's folder. Without one, the corpus's own footage serves.
    least_probability: float
    footage: Callable[[str], Footage]  # by recipe


@dataclass(frozen=True)
class TrainingPlan:
    model: Path
    epochs: int
    side_px: int
