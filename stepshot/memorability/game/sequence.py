"""The order in which a game shows its pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, cycle, islice
from random import Random
from typing import Literal

Role = Literal["target", "filler", "vigilance"]

TARGETS = 50
FEWEST_TARGETS = 10  # With fewer, the vigilance rate would rest on one or two repeats.
FILLERS_BETWEEN = range(4)
# The paper's "8 to 40 images" may count the repeat itself or not. These lags obey both readings.
TARGET_LAGS = range(9, 41)
# So soon that anyone who is watching sees it, as in the MIT game that the paper follows.
VIGILANCE_LAGS = range(1, 8)
FILLERS_PER_VIGILANCE = 10
# Fifty targets make 250 showings, which at this pace take nine minutes.
PICTURE_MS, FIXATION_MS = 1000, 1160


@dataclass(frozen=True)
class Showing:
    picture: str
    role: Role


def pictures_needed(targets: int) -> int:
    fillers = sum(_gaps(targets))
    return targets + fillers - fillers // FILLERS_PER_VIGILANCE


def targets_among(pictures: int) -> int:
    """How many targets so many distinct pictures allow; 0 if they are too few for a game.

    With few pictures the game is shorter, since fillers that keep coming back would draw the attention.
    """
    counts = range(FEWEST_TARGETS, TARGETS + 1)
    return max((count for count in counts if pictures_needed(count) <= pictures), default=0)


def deal(pictures: Sequence[str], random: Random) -> list[Showing]:
    """A game whose targets are the first of `pictures`. They must be enough for one."""
    count = targets_among(len(pictures))
    targets = random.sample(pictures[:count], count)
    fillers = random.sample(pictures[count : pictures_needed(count)], pictures_needed(count) - count)
    while not (layout := _try_layout(count, random)):
        pass
    unused = {"target": targets, "filler": fillers, "vigilance": fillers}
    showings: dict[int, Showing] = {}
    for role, places in layout:
        showings |= dict.fromkeys(places, Showing(unused[role].pop(), role))
    return [showings[place] for place in sorted(showings)]


def _gaps(targets: int) -> list[int]:
    """How many fillers come before each showing of a target. An even mix keeps the game's length fixed."""
    return list(islice(cycle(FILLERS_BETWEEN), 2 * targets))


def _try_layout(targets: int, random: Random) -> list[tuple[Role, tuple[int, ...]]] | None:
    """The places of each picture, or None if chance has left one without a place for its repeat."""
    gaps = random.sample(_gaps(targets), 2 * targets)
    free = [end - 1 for end in accumulate(gap + 1 for gap in gaps)]
    filler_places = sorted(set(range(free[-1])) - set(free))

    layout: list[tuple[Role, tuple[int, ...]]] = []
    while free:
        first = free.pop(0)
        if not (repeats := [place for place in free if place - first in TARGET_LAGS]):
            return None
        free.remove(second := random.choice(repeats))
        layout.append(("target", (first, second)))

    # One vigilance repeat in each stretch, so that attention is tested all through the game.
    for start in range(0, len(filler_places), FILLERS_PER_VIGILANCE):
        stretch = filler_places[start : start + FILLERS_PER_VIGILANCE]
        pair: tuple[int, ...] = ()
        if len(stretch) == FILLERS_PER_VIGILANCE:
            if not (pairs := [(a, b) for a, b in combinations(stretch, 2) if b - a in VIGILANCE_LAGS]):
                return None
            layout.append(("vigilance", pair := random.choice(pairs)))
        layout += [("filler", (place,)) for place in stretch if place not in pair]
    return layout
