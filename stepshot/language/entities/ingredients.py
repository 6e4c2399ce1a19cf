"""Learns from the ingredient list the foods that the lexicon lacks."""

import re
from collections.abc import Iterable

from stepshot.language.entities.english_rules import lexicon_spans
from stepshot.language.entities.measures import find_measures
from stepshot.language.lexicon.naming import guess_japanese_name, japanese_name
from stepshot.language.lexicon.spelling import english_key

_JAPANESE_WORD = re.compile(r"[ぁ-んァ-ヴー一-鿿々ｦ-ﾟ]+")
_JAPANESE_FILLER = re.compile(
    r"お?好み[でのに]?|適宜|あれば|または|など|[大小](?:さじ|匙)|[大中小]$|\w+用(?!\w)"
)
_ENGLISH_AFTERTHOUGHT = re.compile(r"[,(]|\b(?:for|to|or|such as)\b")
_ENGLISH_FILLER = {"of", "a", "an", "the", "some", "optional", "and", "fresh", "more", "extra", "other"}


def japanese_ingredients(lines: Iterable[str]) -> dict[str, str | None]:
    """Each unknown name with an English one where the line gives it away, as ホキ（白身魚） does."""
    listed: dict[str, str | None] = {}
    for line in lines:
        words = _JAPANESE_WORD.findall(_JAPANESE_FILLER.sub(" ", _without_measures(line, "ja")))
        if words and len(words[0]) > 1 and not any(map(japanese_name, words[0].split("の"))):
            names = (guess_japanese_name(words[0]), *map(japanese_name, words[1:]))
            listed[words[0]] = next((name.english for name in names if name and name.head.tag == "F"), None)
    return {word: name for word, name in listed.items() if not japanese_name(word)}


def english_ingredients(lines: Iterable[str]) -> list[str]:
    """The names on lines where the lexicon finds no food."""
    names = []
    for line in lines:
        item = _ENGLISH_AFTERTHOUGHT.split(_without_measures(line, "en").lower())[0]
        words = re.findall(r"[a-z']+", english_key(item))
        spans = list(lexicon_spans(words))
        known = {place for start, end, _ in spans for place in range(start, end)}
        rest = [
            word for place, word in enumerate(words) if place not in known and word not in _ENGLISH_FILLER
        ]
        if rest and all(tag != "F" for _, _, tag in spans) and len(rest[-1]) > 2:
            names.append(" ".join(rest))
    return names


def _without_measures(line: str, language: str) -> str:
    letters = list(line)
    for measure in find_measures(line, language):
        letters[measure.start : measure.end] = " " * (measure.end - measure.start)
    return "".join(letters)
