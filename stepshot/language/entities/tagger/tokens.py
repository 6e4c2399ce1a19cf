"""Splits English into tokens. spaCy's own rules keep "350F." and "180C/350F" in one piece."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

_LETTERS = r"(?:[^\W\d]|[\u0300-\u036f])+"  # with accents that were saved as characters of their own
_TOKEN = re.compile(rf"(\d+(?:[./,]\d+)*|{_LETTERS}(?:['’]{_LETTERS})?|\s+|\S)( ?)")


def split_words(text: str) -> list[re.Match[str]]:
    """Group 1 of each match is the token; joined, the matches give back the text."""
    return list(_TOKEN.finditer(text))


def sentence_ranges(words: Sequence[str]) -> list[tuple[int, int]]:
    ends = {place for place, word in enumerate(words, 1) if word in (".", "!", "?")}
    return list(pairwise(sorted({0, len(words)} | ends)))


def labelled_ranges(labels: Sequence[str]) -> list[tuple[int, int, str]]:
    """B-F I-F O gives (0, 2, "F")."""
    ranges: list[tuple[int, int, str]] = []
    for place, label in enumerate(labels):
        if label.startswith("I-") and ranges and ranges[-1][1:] == (place, label[2:]):
            ranges[-1] = (ranges[-1][0], place + 1, label[2:])
        elif label != "O":
            ranges.append((place, place + 1, label[2:]))
    return ranges


@dataclass(frozen=True)
class RecipeTokenizer:
    vocab: "Vocab"

    def __call__(self, text: str) -> "Doc":
        from spacy.tokens import Doc

        matches = split_words(text)
        return Doc(self.vocab, words=[m[1] for m in matches], spaces=[bool(m[2]) for m in matches])

    def to_disk(self, path: Path, exclude: object = ()) -> None:
        """spaCy asks every tokenizer to save and load itself; this one has no state."""

    def from_disk(self, path: Path, exclude: object = ()) -> "RecipeTokenizer":
        return self
