"""Whether the video shows a phrase at all, whether it is this recipe's video, and how sure a pick is.

Each is a logistic curve over a little evidence: a weight for each column, then an intercept.
`python -m benchmarks.calibration` fits them.
"""

import math

import numpy as np

from stepshot.alignment.scores import Scores

PRESENCE = (74.0, 1.49, 0.74, -2.91)  # Over `phrase_evidence`.
RIGHT_VIDEO = (276.15, 1.4, -1.74, -30.68)  # Over `video_evidence`.
CONFIDENCE = (-0.71, 0.38, 0.65, 2.63)  # Over `pick_evidence`.

# These classes of action go on for a while, so they are easier to catch than a pinch of salt.
LASTING_ACTIONS = ("Clean", "Cut", "Heat", "Mix")
# A food is judged by this share of the frames, its best. In a short edit that is one frame.
BEST_SHARE = 0.01
MANY_FRAMES = 300  # The curves were fitted on few videos with more.
# What stands in for the food score of a phrase that names no food: that of a food just visible.
NO_FOOD = 3.0


def phrase_evidence(scores: Scores, chances: np.ndarray) -> np.ndarray:
    """Similarity counts against the median phrase's, since dark or unusual footage lowers them all."""
    similarity, score = ((values * chances).sum(1) for values in (scores.similarity, scores.score))
    return np.column_stack([similarity - np.median(similarity), _best_food_score(scores), score])


def video_evidence(scores: Scores, chances: np.ndarray) -> np.ndarray:
    """The worst third of the phrases is left out, since a video may show only a part of its recipe.

    The number of frames counts too, since the best of a few is worse than the best of many.
    """
    evidence = np.sort([(scores.similarity * chances).sum(1), _best_food_score(scores)])
    return np.append(evidence[:, len(chances) // 3 :].mean(1), np.log(min(chances.shape[1], MANY_FRAMES)))


def in_doubt(presence: np.ndarray, right_video: float) -> np.ndarray:
    """The less the video looks like this recipe's, the plainer a phrase must be to be believed."""
    believed = presence * right_video**2
    return believed / np.maximum(believed + 1 - presence, 1e-12)


def pick_evidence(score: np.ndarray, chances: np.ndarray, offsets_s: np.ndarray, action: str) -> np.ndarray:
    """How far a phrase's chances lie from the pick, its score near the pick, and whether it lasts."""
    spread_s = np.sqrt(chances @ offsets_s**2)
    return np.array(
        [np.log1p(spread_s), score[np.abs(offsets_s).argsort()[:3]].mean(), action in LASTING_ACTIONS]
    )


def logistic(weights: tuple[float, ...], evidence: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-(evidence @ weights[:-1] + weights[-1])))


def _best_food_score(scores: Scores) -> np.ndarray:
    best = math.ceil(BEST_SHARE * scores.food_score.shape[1])
    return np.nan_to_num(np.sort(scores.food_score)[:, -best:].mean(1), nan=NO_FOOD)
