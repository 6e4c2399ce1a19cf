"""When each phrase happens, as a chance for every frame."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from stepshot.alignment.decoder import posteriors, total_weight
from stepshot.alignment.tuning import Tuning

# A frame that a person chose is this much surer of its place in the order, in log odds, than any other.
PIN_WEIGHT = 6.0
IMPOSSIBLE = -1000.0


def frame_chances(
    score: np.ndarray,
    steps: Sequence[int],
    unordered: Collection[tuple[int, int]],
    pins: Mapping[int, int],
    tuning: Tuning,
) -> np.ndarray:
    """(phrases, frames), each row summing to 1.

    `steps` gives each phrase's step, `unordered` the pairs of steps that the cook may have swapped, and
    `pins` the frames that a person chose for some of the phrases.
    """
    match = score - tuning.threshold
    for phrase, frame in pins.items():
        match[phrase] = np.where(np.arange(score.shape[1]) == frame, 0, IMPOSSIBLE)

    # Keeping to the order confines a phrase to about one part in len(steps) of the video. A skipped phrase
    # may be anywhere, and so keeps the weight that it has alone, less the odds against that.
    never = np.array([-np.inf])
    alone = np.array([total_weight(row[None], never) for row in match])
    skip = alone - np.log(len(steps)) - tuning.out_of_order
    skip[list(pins)] -= PIN_WEIGHT

    order = _likeliest_order(match, skip, steps, unordered, tuning)
    covered, skipped = (table[np.argsort(order)] for table in posteriors(match[order], skip[order]))
    covered += skipped[:, None] * np.concatenate([posteriors(row[None], never)[0] for row in match])
    return covered / covered.sum(1, keepdims=True)


def _likeliest_order(
    match: np.ndarray,
    skip: np.ndarray,
    steps: Sequence[int],
    unordered: Collection[tuple[int, int]],
    tuning: Tuning,
) -> list[int]:
    """The recipe's order of phrases, with neighbouring steps swapped wherever the video argues for it."""
    phrases_of = {step: np.flatnonzero(np.equal(steps, step)).tolist() for step in steps}

    def phrases_in(order: list[int]) -> list[int]:
        return [phrase for step in order for phrase in phrases_of[step]]

    def weight(order: list[int]) -> float:
        return total_weight(match[phrases_in(order)], skip[phrases_in(order)])

    order = list(phrases_of)
    best = weight(order)
    for place in range(len(order) - 1):
        first, second = order[place : place + 2]
        if (first, second) in unordered:
            swapped = [*order[:place], second, first, *order[place + 2 :]]
            if (found := weight(swapped)) > best + tuning.swap:
                order, best = swapped, found
    return phrases_in(order)
