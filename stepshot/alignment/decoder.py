"""The decoder behind every method: it gives phrases frames, in order.

A path has three moves: match a phrase to a frame, skip a frame (free), or skip a phrase. `match` is
(phrases, frames) and `skip` is (phrases,); a path's score is the sum over its moves.
"""

import numpy as np


def best_path(match: np.ndarray, skip: np.ndarray) -> list[int | None]:
    """Viterbi: each phrase's frame on the path with the highest score, or None where it is skipped."""
    totals = _sweep(match, skip, np.maximum)
    path: list[int | None] = []
    end = match.shape[1]
    for phrase in reversed(range(len(match))):
        matched = totals[phrase, :end] + match[phrase, :end]
        if end and matched.max() > totals[phrase, end] + skip[phrase]:
            path.append(end := int(matched.argmax()))
        else:
            path.append(None)
    return path[::-1]


def posteriors(match: np.ndarray, skip: np.ndarray) -> np.ndarray:
    """Forward-backward, with scores as log weights: the chance that each phrase is at each frame.

    What a row lacks of 1 is the chance that its phrase is skipped.
    """
    before = _sweep(match, skip, np.logaddexp)
    after = _sweep(match[::-1, ::-1], skip[::-1], np.logaddexp)[::-1, ::-1]
    return np.exp(before[:-1, :-1] + match + after[1:, 1:] - before[-1, -1])


def _sweep(match: np.ndarray, skip: np.ndarray, combine: np.ufunc) -> np.ndarray:
    """[p, f] combines the scores of all paths through the first p phrases and the first f frames."""
    totals = np.zeros((len(match) + 1, match.shape[1] + 1))
    for phrase, scores in enumerate(match):
        matched = np.r_[-np.inf, combine.accumulate(totals[phrase, :-1] + scores)]
        totals[phrase + 1] = combine(matched, totals[phrase] + skip[phrase])
    return totals
