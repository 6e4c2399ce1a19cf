"""English names for foods and tools, also for compounds that the lexicon lacks."""

from functools import cache, lru_cache
from typing import NamedTuple

from stepshot.language.lexicon.concepts import Concept, lookup
from stepshot.language.lexicon.spelling import english_key, kana_key
from stepshot.language.lexicon.tables import read_table, split_cell
from stepshot.language.model import Tag

_LONGEST_COMPOUND = 30  # characters


class Name(NamedTuple):
    english: str
    head: Concept  # what kind of thing it is: the sauce of "mushroom sauce"


def name_of(word: str, language: str, tag: Tag | None = None) -> Name | None:
    """Names a food or tool by the concept it ends in and the words before that."""
    return _english_name(english_key(word), tag) if language == "en" else _japanese_name(word, tag)


def _thing(word: str, language: str, tag: Tag | None) -> Concept | None:
    return lookup(word, language, tag or "F") or (None if tag else lookup(word, language, "T"))


def _english_name(key: str, tag: Tag | None) -> Name | None:
    words = key.split()
    for split in range(len(words)):
        if head := _thing(" ".join(words[split:]), "en", tag):
            return Name(_joined([*words[:split], head.name]), head)
    return None


@lru_cache(maxsize=4096)
def _japanese_name(word: str, tag: Tag | None) -> Name | None:
    if len(word) > _LONGEST_COMPOUND:
        return None
    for split in range(len(word)):
        if (head := _thing(word[split:], "ja", tag)) and (before := _glosses(word[:split])) is not None:
            return Name(_joined([*before, head.name]), head)
    return None


@lru_cache(maxsize=4096)
def _glosses(text: str) -> tuple[str, ...] | None:
    """English for each part of `text`, longest parts first, or None if some of it is unknown."""
    if not text:
        return ()
    for split in range(len(text), 0, -1):
        if (gloss := _gloss(text[:split])) and (rest := _glosses(text[split:])) is not None:
            return (gloss, *rest)
    return None


def _gloss(part: str) -> str | None:
    concept = _thing(part, "ja", None)
    return _modifiers().get(kana_key(part)) or (concept.name if concept else None)


def _joined(parts: list[str]) -> str:
    """Says each word once, at its last place: "cheddar cheese" and "cheese sauce" share one."""
    words = " ".join(parts).split()
    return " ".join(reversed(dict.fromkeys(reversed(words))))


@cache
def _modifiers() -> dict[str, str]:
    rows = read_table("modifiers")
    return {kana_key(word): row["name"] for row in rows for word in split_cell(row["japanese"])}
