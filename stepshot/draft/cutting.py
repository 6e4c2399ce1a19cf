"""Cuts a video into steps. Only the order of its frames counts, never the time between them."""

from dataclasses import dataclass

import numpy as np

from stepshot.draft.recognizer import Recognizer

# All are in nats, and were set on head-camera videos.
# A frame is doubted unless its odds of showing cooking, and of showing food, are well above this.
SURE_ODDS = 1.0
# A frame counts as idle unless some step gives it more than this, a chance of one in fifty.
IDLE = -4.0
# A step must gain this much over all its frames, which is more than one doubtful frame can give.
STEP_COST = 3.0
SWITCH_COST = 1.5

GLIMPSE = 0.3  # As a share of what the step's clearest stretch gains.
# Together they keep a draft within what a recipe may have.
MOST_STEPS, MOST_RETURNS = 40, 4


@dataclass(frozen=True)
class Cut:
    frames: list[int]
    gains: np.ndarray  # How much better the step explains each of them than idleness does.


def cut(recognizer: Recognizer, vectors: np.ndarray) -> list[Cut]:
    """In order. Chores are dropped first, so a step goes on across a trip to the cupboard."""
    kept = np.flatnonzero(recognizer.looks.cooking_odds(vectors) > 0)
    if not len(kept):
        return []
    gains = _gains(recognizer, vectors[kept])
    gains = gains[:, few_that_explain(gains, STEP_COST)]
    path = steady_path(np.c_[gains, np.zeros(len(kept))], SWITCH_COST)
    runs = np.split(np.arange(len(kept)), np.flatnonzero(np.diff(path)) + 1)
    cuts = [
        each
        for step in range(gains.shape[1])
        for each in _clear(
            [Cut(kept[run].tolist(), gains[run, step]) for run in runs if path[run[0]] == step]
        )
    ]
    return sorted(cuts, key=lambda each: each.frames)


def _gains(recognizer: Recognizer, vectors: np.ndarray) -> np.ndarray:
    """(frames, pairs of an action and a food)"""
    chances = recognizer.chances(vectors, recognizer.sightings(vectors)).reshape(len(vectors), -1)
    odds = np.c_[recognizer.looks.cooking_odds(vectors), recognizer.looks.food_odds(vectors)]
    doubt = np.logaddexp(0, SURE_ODDS - odds).sum(1, keepdims=True)
    return np.log(chances + 1e-12) - doubt - IDLE


def _clear(returns: list[Cut]) -> list[Cut]:
    """Of the times that the cook comes back to one step, those that are more than a glimpse."""
    clearest = max((each.gains.sum() for each in returns), default=0)
    return [each for each in returns if each.gains.sum() >= GLIMPSE * clearest][:MOST_RETURNS]


def few_that_explain(gains: np.ndarray, cost: float) -> list[int]:
    """From (frames, states), states are taken while the next adds `cost` to the sum of the frames' best."""
    chosen: list[int] = []
    best = np.zeros(len(gains))
    while len(chosen) < MOST_STEPS:
        added = (gains - best[:, None]).clip(min=0).sum(0)
        if added.max() < cost:
            break
        chosen.append(int(added.argmax()))
        best = np.maximum(best, gains[:, chosen[-1]])
    return chosen


def steady_path(scores: np.ndarray, switch_cost: float) -> np.ndarray:
    """From (frames, states), each frame's state on the best path. Every change of state costs the same."""
    totals = scores.copy()
    for frame in range(1, len(scores)):
        totals[frame] += np.maximum(totals[frame - 1], totals[frame - 1].max() - switch_cost)
    path = [int(totals[-1].argmax())]
    for before in totals[-2::-1]:
        path.append(path[-1] if before[path[-1]] >= before.max() - switch_cost else int(before.argmax()))
    return np.array(path[::-1])
