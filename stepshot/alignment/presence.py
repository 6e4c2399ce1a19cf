"""Whether the video shows a phrase at all, whether it is this recipe's video, and how sure a pick is.

Each is a logistic curve; `python -m benchmarks.calibration` fits their constants.
"""

import numpy as np

from stepshot.alignment.scores import Scores

# Weights of a phrase's evidence (see `phrase_evidence`), then the intercept.
PRESENCE = (150.0, 1.5, -17.0)
# Weights of the phrases' mean presence, then the intercept.
RIGHT_VIDEO = (20.0, -9.0)
# Weights of the log odds of a pick's share of the chances, and of its presence, then the intercept.
CONFIDENCE = (1.0, 0.0, 0.5)

BEST_FRAMES = 4
# What stands in for the food score of a phrase that names no food: that of a food just visible.
NO_FOOD = 2.5


def phrase_evidence(scores: Scores, chances: np.ndarray) -> np.ndarray:
    """For each phrase: its similarity where it is thought to be, and its food's score in its best frames."""
    food = np.sort(scores.food_score)[:, -BEST_FRAMES:].mean(1)
    return np.column_stack([(scores.similarity * chances).sum(1), np.nan_to_num(food, nan=NO_FOOD)])


def logistic(weights: tuple[float, ...], evidence: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-(evidence @ weights[:-1] + weights[-1])))


def log_odds(chance: np.ndarray) -> np.ndarray:
    chance = np.clip(chance, 0.01, 0.99)
    return np.log(chance / (1 - chance))
