"""English entities from the lexicon alone, with no trained model."""

from collections.abc import Iterator, Sequence

from stepshot.language.lexicon.concepts import lookup
from stepshot.language.model import Tag

_LONGEST_ENTRY = 4  # words
_TAGS: tuple[Tag, ...] = ("F", "T", "St", "Sf", "Ac", "Af")
_BEFORE_VERB = {"", ".", ";", ":", "!", "then", "to", "now", "first", "next", "just", "not", "you"}
_JOINERS = {",", "and", "or"}
_DETERMINERS = {"a", "an", "the", "each", "some", "your", "it", "them", "both", "all"}
_BEFORE_RESULT = {"until", "till", "is", "are", "has", "have"}


def lexicon_spans(words: Sequence[str]) -> Iterator[tuple[int, int, Tag]]:
    """The longest entries of the lexicon, left to right, as ranges of lower-case `words`."""
    start = 0
    while start < len(words):
        end, tags = longest_entry(words, start)
        before = words[start - 1] if start else ""
        after = words[end] if end < len(words) else ""
        if tags and (tag := _choose(tags, words[start], before, after)):
            yield start, end, tag
        start = end


def longest_entry(words: Sequence[str], start: int) -> tuple[int, list[Tag]]:
    """Where the longest entry that begins at `start` ends, and the tags it may have."""
    for end in range(min(start + _LONGEST_ENTRY, len(words)), start, -1):
        phrase = " ".join(words[start:end])
        if words[start] != "-" != words[end - 1] and (
            tags := [tag for tag in _TAGS if lookup(phrase, "en", tag)]
        ):
            return end, tags
    return start + 1, []


def _choose(tags: list[Tag], word: str, before: str, after: str) -> Tag | None:
    """Tells "oil the pan" from "the oil" by the neighbouring words."""
    if before in _BEFORE_RESULT and tags[0] not in ("F", "T"):
        return "Sf" if "Sf" in tags else "Af" if "Af" in tags else tags[0]
    if "Ac" not in tags:
        return tags[0]
    if tags[0] == "Ac":
        return None if before in _DETERMINERS - {"it", "them"} and not word.endswith("ed") else "Ac"
    opens_clause = before in _BEFORE_VERB or before.endswith("ly")
    joins_clause = before in _JOINERS and (after in _DETERMINERS or tags[0] != "F")
    return "Ac" if opens_clause or joins_clause or word.endswith("ed") else tags[0]
