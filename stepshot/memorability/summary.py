"""A few frames that stand for a whole video: the best of each of its equal stretches."""

from dataclasses import dataclass

import numpy as np

from stepshot.alignment.scores import standardised

# What a summary should show, as against the chores that fill most of an unedited video.
COOKING = (
    "food being prepared",
    "cutting food",
    "cooking food in a pan",
    "mixing ingredients in a bowl",
    "a finished dish, served and ready to eat",
    "a close-up photo of food",
)
SAME_VIEW_COSINE = 0.97


@dataclass(frozen=True)
class Weights:
    """Each weighs a standardised quality, but the last, which weighs a cosine."""

    memorable: float
    cooking: float = 1.0
    sharp: float = 0.3
    typical: float = 0.5  # of its stretch, which a passing glance at something is not
    repeated: float = 3.0  # against looking like a frame already chosen


@dataclass(frozen=True)
class Candidates:
    """A video's key frames, in time order."""

    vectors: np.ndarray
    memorability: np.ndarray
    cooking: np.ndarray
    sharpness: np.ndarray


def cooking_margin(vectors: np.ndarray, cooking: np.ndarray, chores: np.ndarray) -> np.ndarray:
    return (vectors @ cooking.T).max(1) - (vectors @ chores.T).max(1)


def summary_of(frames: Candidates, most: int, weights: Weights) -> list[int]:
    """In time order. A stretch that shows nothing but what has been chosen already gives no frame."""
    merit = (
        weights.memorable * standardised(frames.memorability)
        + weights.cooking * standardised(frames.cooking)
        + weights.sharp * standardised(np.log1p(frames.sharpness)).clip(max=1)
    )
    centred = frames.vectors - frames.vectors.mean(0)
    directions = centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-6)
    chosen: list[int] = []
    for stretch in np.array_split(np.arange(len(merit)), min(most, len(merit))):
        typical = standardised(directions[stretch] @ directions[stretch].mean(0))
        is_new = (frames.vectors[stretch] @ frames.vectors[chosen].T < SAME_VIEW_COSINE).all(1)
        if is_new.any():
            repeated = (directions[stretch] @ directions[chosen].T).max(1, initial=0)
            own = merit[stretch] + weights.typical * typical - weights.repeated * repeated
            chosen.append(int(stretch[np.where(is_new, own, -np.inf).argmax()]))
    return chosen
