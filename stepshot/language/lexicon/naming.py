"""English names for foods and tools, also for compounds that the lexicon lacks."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from stepshot.language.lexicon.concepts import Concept, lookup
from stepshot.language.lexicon.loanwords import KATAKANA, borrowed
from stepshot.language.lexicon.spelling import english_key, kana_key
from stepshot.language.lexicon.tables import read_table, split_cell
from stepshot.language.model import Tag

_LONGEST_COMPOUND = 24  # characters
# Endings that leave the thing what it is: きのこ類, ツナ缶, ポン酢等.
_SILENT_ENDING = re.compile(
    r"(?<=.)(?:(?<!種)類|等|缶詰?|の素|水煮|ホール|チューブ|スティック|ブロック|キューブ|リング|スライス)$"
)
# One kanji is a word; two kana are as often the inside of another word, like パイ in スパイラル.
_SHORT_KANA = re.compile(r"[ぁ-んァ-ヴー]{1,2}")
_VAGUE_ENDING = re.compile(rf"{_SHORT_KANA.pattern}|[器手台型具端]")  # 浄水器 is no bowl
_ONE_KANA = re.compile(r"[ぁ-んァ-ヴー]")
# After a food these are a word of their own, as in a list without commas: 酒みりん醤油.
_NEVER_AFTER_FOOD = ("vegetable", "seasoning", "heat source", "wrap")


class Name(NamedTuple):
    english: str
    head: Concept  # what kind of thing it is: the sauce of "mushroom sauce"


def english_name(phrase: str, tag: Tag) -> str:
    """Folds the last words that the lexicon knows: "baby aubergines" gives "baby eggplant"."""
    words = english_key(phrase).split()
    for split in range(len(words)):
        if head := lookup(" ".join(words[split:]), "en", tag):
            return _joined([*words[:split], head.name])
    return " ".join(words)


@lru_cache(maxsize=4096)
def japanese_name(word: str) -> Name | None:
    """Names a word all of whose parts are known: 冷凍ほうれん草 gives "frozen spinach"."""
    word = unicodedata.normalize("NFKC", word)
    if len(word) > _LONGEST_COMPOUND:
        return None
    if whole := _thing(word):
        return Name(whole.name, whole)
    if ending := _SILENT_ENDING.search(word):
        return japanese_name(word[: ending.start()])
    readings = (_compound(word[:split], word[split:]) for split in range(1, len(word)))
    parts, head = min(filter(None, readings), key=lambda reading: len(reading[0]), default=((), None))
    return Name(_joined([*parts, head.name]), head) if head else None


@lru_cache(maxsize=4096)
def guess_japanese_name(word: str) -> Name | None:
    """Names a noun by the sound of its katakana, or else by its ending alone."""
    word = unicodedata.normalize("NFKC", word)[-_LONGEST_COMPOUND:]
    for split in range(len(word)):
        if head := borrowed(word[split:]):
            before = _glosses(word[:split])
            if before is not None:
                return Name(_joined([*before, head.name]), head)
    endings = (word[split:] for split in range(1, len(word)))
    names = (japanese_name(ending) for ending in endings if not _VAGUE_ENDING.fullmatch(ending))
    return next(filter(None, names), None)


def _thing(word: str) -> Concept | None:
    if _ONE_KANA.fullmatch(word):
        return None
    found = lookup(word, "ja")
    return found if found and found.tag in ("F", "T") else None


def _part(text: str) -> Concept | None:
    """Inside a compound, two kana count only as the lexicon writes them: から is seldom 殻."""
    found = _thing(text)
    if found and _SHORT_KANA.fullmatch(text) and kana_key(text) not in map(kana_key, found.japanese):
        return None
    return found


def _compound(before: str, ending: str) -> tuple[tuple[str, ...], Concept] | None:
    head = _part(ending)
    glosses = _glosses(before) if head else None
    if not head or not glosses:
        return None
    animal = lookup(glosses[0], "en", "F")
    if head.name == "meat" and animal and animal.category == "meat":  # 牛薄切り肉 is sliced beef
        return tuple(gloss for gloss in glosses[1:] if gloss != "meat"), animal
    food = None if glosses[-1] in _modifiers().values() else lookup(glosses[-1], "en", "F")
    if food is None:
        return glosses, head
    if head.category in _NEVER_AFTER_FOOD and not KATAKANA.fullmatch(before + ending):
        return None
    if ending == "ボール":  # a bowl on its own, but a ball of whatever food comes before it
        return glosses, lookup("ball", "en") or head
    return glosses, head


@lru_cache(maxsize=4096)
def _glosses(text: str, is_first: bool = True) -> tuple[str, ...] | None:
    """English for each part of `text`, longest parts first, or None if some of it is unknown."""
    if not text:
        return ()
    for split in range(len(text), 0, -1):
        gloss = _gloss(text[:split]) if is_first or not _SHORT_KANA.fullmatch(text[:split]) else None
        if gloss and (rest := _glosses(text[split:], is_first=False)) is not None:
            return (gloss, *rest)
    return None


def _gloss(part: str) -> str | None:
    concept = _part(part)
    return _modifiers().get(kana_key(part)) or (concept.name if concept else None)


def _joined(parts: list[str]) -> str:
    """Says each word once: チェダー and チーズソース give "cheddar cheese sauce"."""
    words = " ".join(parts).split()
    return " ".join(word for place, word in enumerate(words) if word not in words[place + 1 :])


@cache
def _modifiers() -> dict[str, str]:
    rows = read_table("modifiers")
    return {kana_key(word): row["name"] for row in rows for word in split_cell(row["japanese"])}
