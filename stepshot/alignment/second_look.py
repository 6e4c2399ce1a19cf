"""A larger encoder sees more and costs five times as much, so it is shown only the likeliest frames."""

from itertools import cycle, islice

import numpy as np

from stepshot.alignment.scores import standardised, unit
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
    score: np.ndarray, vectors: np.ndarray, shown: np.ndarray, second: np.ndarray, tuning: Tuning = DEFAULT
) -> np.ndarray:
    """`score`, with the `second` scores of the frames `shown`.

    The first encoder errs alike on frames that look alike, so the others' scores move too, by Gaussian
    process regression over their `vectors`.
    """
    first = score[:, shown]
    change = standardised(second) * first.std(1, keepdims=True) + first.mean(1, keepdims=True) - first
    looks = unit(vectors - vectors.mean(0))
    likeness = np.exp(LIKENESS_FALL * (looks @ looks[shown].T - 1))
    changes = (likeness @ np.linalg.solve(likeness[shown] + NOISE * np.eye(len(shown)), change.T)).T
    changes[:, shown] = change
    return score + tuning.second_look * changes
