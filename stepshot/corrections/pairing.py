"""Which step of an edited recipe is which of the old one. Where that is in doubt, none is."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from rapidfuzz.distance import Indel

# The share of their characters that two wordings must have in common: between the same neighbours, and not.
REWORDED = 0.66
REWORDED_AND_MOVED = 0.88
# How far a pair must be ahead of any other that either of its steps could form.
LEAD = 0.1

Pairs = dict[int, int]


def pair_up(old: Sequence[str], new: Sequence[str]) -> Pairs:
    """For places in `old`, the same step's place in `new`. No place is used twice."""
    return dict(_pair_up(tuple(map(plain, old)), tuple(map(plain, new))))


def plain(text: str) -> str:
    """Without what an edit can change and leave the words as they are: case, width, spaces, punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())) or text


@lru_cache(maxsize=1024)
def _pair_up(old: tuple[str, ...], new: tuple[str, ...]) -> Pairs:
    def alike(one: int, other: int) -> float:
        return Indel.normalized_similarity(old[one], new[other])

    olds, news = _grouped(range(len(old)), old.__getitem__), _grouped(range(len(new)), new.__getitem__)
    pairs = {places[0]: news[text][0] for text, places in olds.items() if len(places) == len(news[text]) == 1}
    while found := _between_neighbours(old, new, pairs, alike):
        pairs |= found
    lone_old = [at for at, text in enumerate(old) if at not in pairs and len(olds[text]) == 1]
    lone_new = [at for at, text in enumerate(new) if at not in pairs.values() and len(news[text]) == 1]
    pairs |= _clear_favourites(lone_old, lone_new, alike, REWORDED_AND_MOVED)
    return {
        at: place for at, place in pairs.items() if not _may_have_stayed(at, pairs, len(old), len(new), alike)
    }


def _may_have_stayed(at: int, pairs: Pairs, olds: int, news: int, alike: Callable[[int, int], float]) -> bool:
    """Whether a step that seems to have moved has left a rewording of itself between its old neighbours."""
    places = pairs | {-1: -1, olds: news}
    if at - 1 not in places or places.get(at + 1) != places[at - 1] + 2:
        return False
    between = places[at - 1] + 1
    return between not in pairs.values() and alike(at, between) >= REWORDED


def _between_neighbours(
    old: Sequence[str], new: Sequence[str], pairs: Pairs, alike: Callable[[int, int], float]
) -> Pairs:
    """Repeated and reworded steps are known by the paired steps on either side of them."""
    new_gaps = _gaps(len(new), {place: place for place in pairs.values()})
    found: Pairs = {}
    for neighbours, here in _gaps(len(old), pairs).items():
        there = new_gaps.get(neighbours, [])
        copies = _grouped(there, new.__getitem__)
        unchanged: Pairs = {}
        for text, places in _grouped(here, old.__getitem__).items():
            if len(places) == len(copies[text]):
                unchanged.update(zip(places, copies[text], strict=True))
        found |= unchanged or _clear_favourites(here, there, alike, REWORDED) or _in_turn(here, there, alike)
    return found


def _gaps(count: int, names: Pairs) -> dict[tuple[int | None, int | None], list[int]]:
    """The runs of unnamed places, by the names before and after them."""
    gaps: dict[tuple[int | None, int | None], list[int]] = {}
    before, start = None, 0
    for place in [*sorted(names), count]:
        gaps[before, names.get(place)] = list(range(start, place))
        before, start = names.get(place), place + 1
    return gaps


def _clear_favourites(
    here: list[int], there: list[int], alike: Callable[[int, int], float], least: float
) -> Pairs:
    scores = {(one, other): alike(one, other) for one in here for other in there}

    def leads(one: int, other: int) -> bool:
        rivals = [scores[one, each] for each in there if each != other]
        rivals += [scores[each, other] for each in here if each != one]
        return scores[one, other] >= max(least, max(rivals, default=0) + LEAD)

    best = {one: max(there, key=lambda other: scores[one, other]) for one in here if there}
    return {one: other for one, other in best.items() if leads(one, other)}


def _in_turn(here: list[int], there: list[int], alike: Callable[[int, int], float]) -> Pairs:
    """Look-alikes that were all reworded where they stand, as by a search and replace."""
    if len(here) != len(there):
        return {}
    pairs = dict(zip(here, there, strict=True))
    is_best = (
        alike(one, other) >= max(REWORDED, *(alike(one, each) for each in there))
        for one, other in pairs.items()
    )
    return pairs if all(is_best) else {}


def _grouped(places: Iterable[int], text_at: Callable[[int], str]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for place in places:
        groups[text_at(place)].append(place)
    return groups
