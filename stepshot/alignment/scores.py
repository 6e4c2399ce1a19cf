"""How well each frame matches each phrase."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def standardised(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean(-1, keepdims=True)) / np.maximum(scores.std(-1, keepdims=True), 1e-6)


def match_scores(queries: np.ndarray, frames: np.ndarray, cameras: np.ndarray) -> np.ndarray:
    """(phrases, frames), in standard deviations above the phrase's average over that camera's frames."""
    scores = np.zeros((len(queries), len(frames)))
    for camera in np.unique(cameras):
        seen = frames[cameras == camera]
        scores[:, cameras == camera] = standardised(queries @ unit(seen - seen.mean(0)).T)
    return scores
