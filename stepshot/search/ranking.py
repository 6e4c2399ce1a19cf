"""From unit vectors to an order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

SHARPNESS = 100  # About the scale at which SigLIP 2 turns cosines into logits.
# At 1, a photo that only one recipe could claim would score the same however little it is like that recipe.
RIVALS_WEIGHT = 0.75
DISTINCT_S = 10  # Frames of one recipe that are closer than this are one moment.
# A larger encoder is asked about this many of the best, if they are this near the very best.
CONTENDERS = 5
CONTENDING_MARGIN = 0.02
LARGER_WEIGHT = 2
_PHOTOS_AT_ONCE = 2048  # Bounds the matrix of photos by recipes.


def claims(photos: np.ndarray, recipes: np.ndarray) -> np.ndarray:
    """For each photo, the soft maximum of its cosines with the recipes."""
    blocks = np.split(photos, range(_PHOTOS_AT_ONCE, len(photos), _PHOTOS_AT_ONCE))
    sums = [np.exp(SHARPNESS * (block @ recipes.T), dtype=np.float64).sum(1) for block in blocks]
    return np.log(np.concatenate(sums)) / SHARPNESS


def photo_scores(recipe: np.ndarray, photos: np.ndarray, claimed: np.ndarray) -> np.ndarray:
    """A photo that suits another recipe better, or that suits them all, says less about this one."""
    cosines = photos @ recipe
    return cosines - RIVALS_WEIGHT * np.logaddexp(SHARPNESS * claimed, SHARPNESS * cosines) / SHARPNESS


def settled(scores: np.ndarray, larger_cosines: Callable[[list[int]], np.ndarray]) -> np.ndarray:
    """Lets a larger encoder order the best few, where they are close. They stay ahead of the rest."""
    best = list(islice(best_first(scores), CONTENDERS))
    contenders = [at for at in best if scores[at] > scores[best[0]] - CONTENDING_MARGIN]
    scores = scores.copy()
    if len(contenders) > 1:
        cosines = larger_cosines(contenders)
        scores[contenders] += LARGER_WEIGHT * (cosines - cosines.min())
    return scores


def best_first(scores: np.ndarray) -> Iterator[int]:
    """Sorts only as far as it is read. Equal scores keep their order."""
    given, wanted = 0, 256
    while given < len(scores):
        least = np.partition(scores, -wanted)[-wanted] if wanted < len(scores) else -np.inf
        leading = np.flatnonzero(scores >= least)
        yield from leading[np.argsort(-scores[leading], kind="stable")][given:].tolist()
        given, wanted = len(leading), wanted * 8


@dataclass(frozen=True)
class Frames:
    """In order of recipe, camera and time."""

    recipes: np.ndarray
    cameras: np.ndarray
    times_s: np.ndarray
    vectors: np.ndarray


def distinct_moments(frames: Frames, scores: np.ndarray, limit: int) -> list[int]:
    """The best frames, leaving out each that is near a better one."""
    chosen: list[int] = []
    taken_s: dict[str, list[float]] = {}
    for frame in best_first(scores):
        others_s = taken_s.setdefault(frames.recipes[frame], [])
        if all(abs(frames.times_s[frame] - other_s) >= DISTINCT_S for other_s in others_s):
            chosen.append(frame)
            others_s.append(frames.times_s[frame])
            if len(chosen) == limit:
                break
    return chosen
