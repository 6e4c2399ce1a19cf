"""A larger encoder sees more and costs five times as much, so it is shown only the likeliest frames."""

from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from stepshot.alignment.scores import Scores, unit
from stepshot.alignment.tuning import DEFAULT, Tuning

FRAMES_A_PHRASE = 6
# With fewer, a phrase's scores cannot be told from its average.
FEWEST_FRAMES = 16
# In a long video, the second look may take about as long as the first.
SHARE_OF_FRAMES = 0.2
# The order of the steps may mislead, so a frame's own score counts a second time.
OWN_SCORE_WEIGHT = 0.7
# The log odds by which a chosen frame's neighbours give way to other moments.
NEIGHBOUR_PENALTY = 2.0
# How quickly frames stop sharing a revision as they look less alike, and the noise in each one's own.
LIKENESS_FALL = 2.0
NOISE = 0.7


def frames_to_show(score: np.ndarray, chances: np.ndarray, most: int) -> list[int]:
    """The phrases take turns to name their likeliest frame that is not yet chosen."""
    phrases, frames = score.shape
    wanted = min(
        max(FRAMES_A_PHRASE * phrases, FEWEST_FRAMES), max(most, int(SHARE_OF_FRAMES * frames)), frames
    )
    merits = np.log(chances + 1e-9) + OWN_SCORE_WEIGHT * score
    chosen = []
    for phrase in islice(cycle(range(phrases)), wanted):
        chosen.append(frame := int(merits[phrase].argmax()))
        merits[:, max(frame - 1, 0) : frame + 2] -= NEIGHBOUR_PENALTY
        merits[:, frame] = -np.inf
    return sorted(chosen)


def revised(
    first: Scores,
    vectors: np.ndarray,
    shown: np.ndarray,
    score: np.ndarray,
    similarity: np.ndarray,
    tuning: Tuning = DEFAULT,
) -> Scores:
    """Takes in the larger encoder's `score` and `similarity` for the frames `shown`.

    The first encoder errs alike on frames that look alike, so the others move too, by Gaussian process
    regression over their `vectors`.
    """
    looks = unit(vectors - vectors.mean(0))
    likeness = np.exp(LIKENESS_FALL * (looks @ looks[shown].T - 1))
    shares = np.linalg.solve(likeness[shown] + NOISE * np.eye(len(shown)), likeness.T)
    shares[:, shown] = np.eye(len(shown))
    # Scores are compared within a phrase, and similarities between phrases.
    return replace(
        first,
        score=first.score + tuning.second_look * _change(first.score[:, shown], score, axis=1) @ shares,
        similarity=first.similarity + _change(first.similarity[:, shown], similarity, axis=None) @ shares,
    )


def _change(first: np.ndarray, second: np.ndarray, axis: int | None) -> np.ndarray:
    """From `first` to `second`, once that is on the same scale."""
    first, second = (each - each.mean(axis, keepdims=True) for each in (first, second))
    return second * first.std(axis, keepdims=True) / second.std(axis, keepdims=True).clip(1e-6) - first
