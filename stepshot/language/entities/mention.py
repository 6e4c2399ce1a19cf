"""An entity within one text, before it is given its step."""

from collections.abc import Iterable
from typing import NamedTuple

from stepshot.language.model import Tag


class Mention(NamedTuple):
    start: int
    end: int
    tag: Tag
    lemma: str
    concept: str | None = None


def covered(mentions: Iterable[Mention]) -> set[int]:
    return {place for mention in mentions for place in range(mention.start, mention.end)}


def without_overlaps(mentions: Iterable[Mention]) -> list[Mention]:
    """Keeps each mention that touches no earlier one, and returns them in reading order."""
    taken: set[int] = set()
    kept = []
    for mention in mentions:
        places = range(mention.start, mention.end)
        if taken.isdisjoint(places):
            taken.update(places)
            kept.append(mention)
    return sorted(kept)
