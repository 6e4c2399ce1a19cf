"""The concepts of cooking, and finding one by any of its spellings."""

import re
from dataclasses import dataclass
from functools import cache

from stepshot.language.lexicon.spelling import (
    english_key,
    infinitives,
    japanese_keys,
    kana_key,
    singulars,
)
from stepshot.language.lexicon.tables import read_table, split_cell
from stepshot.language.model import Tag

# In the order in which they claim a word that several know, such as "oil" or "whisk".
_TABLES: dict[Tag, str] = {
    "F": "foods",
    "T": "tools",
    "Ac": "actions",
    "Af": "changes",
    "Sf": "food_states",
    "St": "tool_states",
}
_LONGEST_WORD = 60  # characters; nothing longer is in the lexicon
_SAFE_READING = 4  # kana; shorter readings are shared by unrelated kanji, like 下記 and 柿
_KANJI = re.compile(r"[一-鿿々]")


@dataclass(frozen=True)
class Concept:
    name: str  # everyday English, lower case
    tag: Tag
    category: str
    english: tuple[str, ...]  # the name first
    japanese: tuple[str, ...]


def concepts(tag: Tag) -> list[Concept]:
    """Every concept with this tag; durations and quantities have none."""
    return list(_concepts(tag))


def lookup(word: str, language: str, tag: Tag | None = None) -> Concept | None:
    """The concept that `word` spells. English may be inflected; Japanese is in dictionary form."""
    if language not in ("en", "ja") or not 0 < len(word) <= _LONGEST_WORD:
        return None
    tags = [tag] if tag else list(_TABLES)
    if language == "en":
        found = (_english(english_key(word), each) for each in tags)
        return next(filter(None, found), None)
    written = (_japanese_index(each)[0].get(kana_key(word)) for each in tags)
    respelled = (_japanese_respelled(word, each) for each in tags)
    return next(filter(None, written), None) or next(filter(None, respelled), None)


def _english(key: str, tag: Tag) -> Concept | None:
    index = _english_index(tag)
    forms = infinitives(key) if tag in ("Ac", "Af") else singulars(key)
    return next((index[form] for form in forms if form in index), None)


def _japanese_respelled(word: str, tag: Tag) -> Concept | None:
    _, by_normalised, by_reading = _japanese_index(tag)
    keys = japanese_keys(word)
    if not _KANJI.search(word):
        return by_normalised.get(keys.normalised) or by_reading.get(keys.written)
    by_sound = by_reading.get(keys.reading) if len(keys.reading) >= _SAFE_READING else None
    return by_normalised.get(keys.normalised) or by_sound


@cache
def _concepts(tag: Tag) -> tuple[Concept, ...]:
    rows = read_table(_TABLES[tag]) if tag in _TABLES else []
    return tuple(
        Concept(
            row["name"],
            tag,
            row["category"],
            (row["name"], *split_cell(row["english"])),
            split_cell(row["japanese"]),
        )
        for row in rows
    )


@cache
def _english_index(tag: Tag) -> dict[str, Concept]:
    return {english_key(word): concept for concept in _concepts(tag) for word in concept.english}


@cache
def _japanese_index(tag: Tag) -> tuple[dict[str, Concept], dict[str, Concept], dict[str, Concept]]:
    """Concepts as written, by normalised form and by reading."""
    spelled = [(japanese_keys(word), concept) for concept in _concepts(tag) for word in concept.japanese]
    return (
        {keys.written: concept for keys, concept in spelled},
        {keys.normalised: concept for keys, concept in reversed(spelled)},
        {keys.reading: concept for keys, concept in reversed(spelled) if len(keys.reading) > 1},
    )
