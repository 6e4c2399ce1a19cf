"""Trains a head, or adapts one, by kernel ridge regression on the errors of the head it starts from.

How far it moves follows from how sure the scores are: one player moves it a little, and twenty a lot.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stepshot.memorability.head import LANDMARK_STEPS, Head, as_landmarks, likeness

# What is left of a score that many people gave, once a head has explained what it can.
UNEXPLAINED_VARIANCE = 0.006
# Of one person's yes or no, when about seven in ten say yes.
ANSWER_VARIANCE = 0.21
# Of how far a score is expected to lie from where it starts.
PRIOR_VARIANCE = 0.024
# Training takes the square of this in time for each picture, and scoring takes it for each frame.
MOST_LANDMARKS = 2500
JITTER = 1e-4  # Two pictures may be the same.
FOLDS = 5
DECIMALS = 6  # The last digits of a solution depend on the processor.


@dataclass(frozen=True)
class Example:
    views: np.ndarray  # (views, dimensions): the picture itself, then any that stand in for it.
    score: float
    variance: float = UNEXPLAINED_VARIANCE


def variance_of(players: int) -> float:
    return UNEXPLAINED_VARIANCE + ANSWER_VARIANCE / players


def fit(start: Head, examples: Sequence[Example]) -> Head:
    """Each picture becomes a landmark. Its views share its weight, since they bring no new answers."""
    counts = [len(each.views) for each in examples]
    vectors = np.concatenate([each.views for each in examples])
    errors = np.repeat([each.score for each in examples], counts) - start.scores(vectors)
    trust = np.repeat([1 / each.variance / len(each.views) for each in examples], counts)
    some = examples[:: math.ceil(len(examples) / MOST_LANDMARKS)]
    landmarks = as_landmarks(np.stack([each.views.mean(0) for each in some]))

    features = likeness(vectors, landmarks)
    centre, mean_error = np.average(features, 0, trust), np.average(errors, 0, trust)
    features -= centre
    weighted = features.T * trust
    roughness = likeness(landmarks / LANDMARK_STEPS, landmarks) + JITTER * np.eye(len(landmarks))
    weights = np.linalg.solve(
        weighted @ features + roughness / PRIOR_VARIANCE, weighted @ (errors - mean_error)
    ).round(DECIMALS)
    return replace(
        start,
        bias=round(float(start.bias + mean_error - centre @ weights), DECIMALS),
        landmarks=np.concatenate([start.landmarks, landmarks]),
        weights=np.concatenate([start.weights, weights], dtype=np.float32),
    )


def held_out_scores(start: Head, examples: Sequence[Example]) -> np.ndarray:
    """Each picture's score from a head that saw none of its views."""
    folds = np.random.default_rng(0).permutation(len(examples)) % FOLDS
    scores = np.zeros(len(examples))
    for fold in np.unique(folds):
        head = fit(start, [each for each, its in zip(examples, folds, strict=True) if its != fold])
        scores[folds == fold] = head.scores(pictures_of(examples)[folds == fold])
    return scores


def pictures_of(examples: Sequence[Example]) -> np.ndarray:
    return np.stack([each.views[0] for each in examples])


def spearman(predicted: np.ndarray, examples: Sequence[Example]) -> float | None:
    """None if either side is all one value."""
    from scipy.stats import spearmanr

    scores = [each.score for each in examples]
    return round(float(spearmanr(predicted, scores)[0]), 4) if np.ptp(predicted) and np.ptp(scores) else None
