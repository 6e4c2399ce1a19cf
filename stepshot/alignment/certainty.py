"""Whether the video shows a phrase at all, whether it is this recipe's video, and how sure a pick is.

Each is a logistic curve over a little evidence: a weight for each column, then an intercept.
`python -m benchmarks.calibration` fits them.
"""

import numpy as np

from stepshot.alignment.scores import Scores

PRESENCE = (76.3, 1.31, 0.4, -11.1)  # Over `phrase_evidence`.
RIGHT_VIDEO = (197.1, 1.06, -26.7)  # Over `video_evidence`.
CONFIDENCE = (-0.59, 0.64, 1.17, 1.37)  # Over `pick_evidence`.

# These classes of action go on for a while, so they are easier to catch than a pinch of salt.
LASTING_ACTIONS = ("Clean", "Cut", "Heat", "Mix")
BEST_FRAMES = 4
# What stands in for the food score of a phrase that names no food: that of a food just visible.
NO_FOOD = 2.5


def phrase_evidence(scores: Scores, chances: np.ndarray) -> np.ndarray:
    """For each phrase: its similarity where it is thought to be, its food's best scores, and its own score."""
    food = np.nan_to_num(np.sort(scores.food_score)[:, -BEST_FRAMES:].mean(1), nan=NO_FOOD)
    return np.column_stack([(scores.similarity * chances).sum(1), food, (scores.score * chances).sum(1)])


def video_evidence(scores: Scores, chances: np.ndarray) -> np.ndarray:
    """The mean similarity and food score, without the worst third: a video may show only part of a recipe."""
    evidence = np.sort(phrase_evidence(scores, chances)[:, :2], axis=0)
    return evidence[len(evidence) // 3 :].mean(0)


def pick_evidence(score: np.ndarray, chances: np.ndarray, offsets_s: np.ndarray, action: str) -> np.ndarray:
    """For one phrase: how far its chances lie from the pick, its score near the pick, and whether it lasts."""
    spread_s = np.sqrt(chances @ offsets_s**2)
    return np.array(
        [np.log1p(spread_s), score[np.abs(offsets_s).argsort()[:3]].mean(), action in LASTING_ACTIONS]
    )


def logistic(weights: tuple[float, ...], evidence: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-(evidence @ weights[:-1] + weights[-1])))
