"""Reads r-NE corpora in CoNLL format, as plain text with labelled character ranges."""

from pathlib import Path
from typing import NamedTuple

from stepshot.language.entities.tagger.tokens import sentence_ranges, split_words


class Annotated(NamedTuple):
    text: str
    spans: list[tuple[int, int, str]]


class Sentence(NamedTuple):
    words: list[str]
    labels: list[str]  # O, B-tag or I-tag


def read_conll(path: Path) -> list[Annotated]:
    """One item per recipe."""
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    rows = ([line.split() for line in block.splitlines()] for block in blocks)
    return [join_words([(row[0], row[-1]) for row in block], " ") for block in rows]


def join_words(words: list[tuple[str, str]], separator: str) -> Annotated:
    text = ""
    spans: list[tuple[int, int, str]] = []
    for word, label in words:
        if label.startswith("I-") and spans:
            spans[-1] = (spans[-1][0], len(text) + len(word), spans[-1][2])
        elif label != "O":
            spans.append((len(text), len(text) + len(word), label[2:]))
        text += word + separator
    return Annotated(text.rstrip(), spans)


def sentences(recipe: Annotated) -> list[Sentence]:
    """Tokenized as the pipeline does it."""
    label_at = {place: f"I-{tag}" for start, end, tag in recipe.spans for place in range(start, end)}
    label_at |= {start: f"B-{tag}" for start, _, tag in recipe.spans}
    tokens = split_words(recipe.text)
    words = [token[1] for token in tokens]
    labels = [label_at.get(token.start(), "O") for token in tokens]
    return [
        Sentence(words[start:end], [labels[start].replace("I-", "B-"), *labels[start + 1 : end]])
        for start, end in sentence_ranges(words)
    ]
