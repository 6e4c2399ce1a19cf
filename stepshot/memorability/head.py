"""The head that reads memorability from the encoder's vectors: a weighted sum of likenesses to landmarks."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from stepshot.errors import BadInput
from stepshot.vision.encoder import DIMENSIONS
from stepshot.weights import WeightsFormat

FORMAT = WeightsFormat("stepshot", 1, "memorability head", "train-memorability")
SHIPPED = Path(__file__).with_name("shipped") / "head.safetensors"
# Both are part of the format. Likeness is about 0.4 between two unrelated photos.
FALLOFF = 1.4
LANDMARK_STEPS = 127
FRAMES_AT_ONCE = 2048


@dataclass(frozen=True, eq=False)
class Head:
    encoder: str  # Its model and revision. The head means nothing on another's vectors.
    trained_on: str
    bias: float
    landmarks: np.ndarray  # (landmarks, dimensions) in int8
    weights: np.ndarray  # (landmarks,) in float32

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        parts = np.array_split(vectors, len(vectors) // FRAMES_AT_ONCE + 1)
        return np.concatenate([likeness(part, self.landmarks) @ self.weights for part in parts]) + self.bias

    def to_bytes(self) -> bytes:
        arrays = {"landmarks": self.landmarks, "weights": self.weights}
        return FORMAT.to_bytes(arrays, encoder=self.encoder, trained_on=self.trained_on, bias=self.bias)


def as_landmarks(vectors: np.ndarray) -> np.ndarray:
    return (vectors * LANDMARK_STEPS).round().astype(np.int8)


def likeness(vectors: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """(vectors, landmarks): a Gaussian of the distance between them."""
    ours, theirs = vectors.astype(np.float64), landmarks / LANDMARK_STEPS
    return np.exp(-FALLOFF * ((ours**2).sum(1)[:, None] + (theirs**2).sum(1) - 2 * ours @ theirs.T))


def blank_head(encoder: str) -> Head:
    return Head(encoder, "", 0, np.zeros((0, DIMENSIONS), np.int8), np.zeros(0, np.float32))


def read_head(file: Path) -> Head:
    if not file.is_file():
        raise BadInput(file, 'no such file; name a memorability head, or set head = "auto"')
    with FORMAT.reading(file) as (arrays, about):
        return Head(**about, landmarks=arrays["landmarks"], weights=arrays["weights"])


@cache
def shipped_head() -> Head:
    return read_head(SHIPPED)
