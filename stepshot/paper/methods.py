"""The paper's two matching criteria, and the three methods that it compares."""

from collections.abc import Mapping, Sequence

import numpy as np

from stepshot.alignment.decoder import best_path


def cosines(phrases: Sequence[Sequence[str]], frames: Sequence[Mapping[str, float]]) -> np.ndarray:
    """(phrases, frames), between binary vectors and vectors of probabilities. 0 if either is empty."""
    shared = [[sum(frame.get(name, 0) for name in phrase) for frame in frames] for phrase in phrases]
    lengths = np.outer(
        [len(phrase) ** 0.5 for phrase in phrases], [np.linalg.norm(list(frame.values())) for frame in frames]
    )
    return np.reshape(shared, lengths.shape) / np.maximum(lengths, 1e-9)


def weighted_by_scene(cosine: np.ndarray, importance: np.ndarray, weight: float) -> np.ndarray:
    return cosine * (1 - weight + weight * importance)


def best_frames(scores: np.ndarray) -> list[int | None]:
    """Each phrase's best frame, in any order. A phrase that matches nothing gets none."""
    return [int(row.argmax()) if row.max() > 0 else None for row in scores]


def frames_in_order(scores: np.ndarray) -> list[int | None]:
    """Skipping costs nothing, so a phrase is matched only where that adds to the path's score."""
    return best_path(scores, np.zeros(len(scores)))
