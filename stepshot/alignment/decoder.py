"""The decoder behind every method: it gives phrases frames, in order.

A path has three moves: match a phrase to a frame, skip a frame (free), or skip a phrase. `match` is
(phrases, frames) and `skip` is (phrases,); a path's score is the sum over its moves.
"""

import numpy as np


def best_path(match: np.ndarray, skip: np.ndarray) -> list[int | None]:
    """Viterbi: each phrase's one frame on the path with the highest score, or None where it is skipped."""
    totals, endings = _sweep(match, skip, np.maximum, lasting=False)
    path: list[int | None] = []
    end = match.shape[1]
    for phrase in reversed(range(len(match))):
        if end and endings[phrase, :end].max() > totals[phrase, end] + skip[phrase]:
            path.append(end := int(endings[phrase, :end].argmax()))
        else:
            path.append(None)
    return path[::-1]


def posteriors(match: np.ndarray, skip: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Forward-backward, with scores as log weights, over paths on which a phrase lasts a run of frames.

    Returns the chance that each phrase covers each frame, and the chance that each phrase is skipped.
    """
    totals, endings = _sweep(match, skip, np.logaddexp, lasting=True)
    later, beginnings = (
        table[::-1, ::-1] for table in _sweep(match[::-1, ::-1], skip[::-1], np.logaddexp, True)
    )
    everything = totals[-1, -1]
    matched = np.exp(endings + later[1:, 1:] - everything).sum(1)
    return np.exp(endings + beginnings - match - everything), (1 - matched).clip(0, 1)


def total_weight(match: np.ndarray, skip: np.ndarray) -> float:
    """The log of the summed weights of the paths that `posteriors` considers: how well the order fits."""
    return float(_sweep(match, skip, np.logaddexp, lasting=True)[0][-1, -1])


def _sweep(
    match: np.ndarray, skip: np.ndarray, combine: np.ufunc, lasting: bool
) -> tuple[np.ndarray, np.ndarray]:
    """`totals[p, f]` combines all paths through the first p phrases and f frames.

    `endings[p, f]` combines those on which phrase p is the last, and ends at frame f.
    """
    totals = np.zeros((len(match) + 1, match.shape[1] + 1))
    endings = np.empty(match.shape)
    for phrase, scores in enumerate(match):
        endings[phrase] = totals[phrase, :-1] + scores
        if lasting:
            # A run's score is a difference of running sums, so all its beginnings combine in one pass.
            running = scores.cumsum()
            endings[phrase] = running + combine.accumulate(endings[phrase] - running)
        matched = np.concatenate([[-np.inf], combine.accumulate(endings[phrase])])
        totals[phrase + 1] = combine(matched, totals[phrase] + skip[phrase])
    return totals, endings
