"""Varies the training sentences, which are few, British and carefully punctuated."""

import random
from functools import cache

from stepshot.language.entities.tagger.corpus import Sentence
from stepshot.language.entities.tagger.tokens import labelled_ranges, split_words
from stepshot.language.lexicon.concepts import concepts, lookup
from stepshot.language.model import Tag

_SWAP_SHARE = 0.15
_UNPUNCTUATED_SHARE = 0.1
_TERSE_SHARE = 0.1
_DEGREES_SHARE = 0.4
_AMOUNT_SHARE = 0.3
_NUMBERED_SHARE = 0.01
_KEPT = ("part", "heat source", "mixture")  # no other thing fits where "the top" or "the heat" stands
_ARTICLES = ("the", "a", "an")
_DEGREES = (["degrees", "F"], ["degrees", "C"], ["degrees"], ["°", "F"], ["°", "C"], ["°"])
_NUMBERS = ("1", "2", "1/2", "1 1/2", "3 - 4", "2 to 3", "½", "100", "0.5", "two")
_UNITS = ("cup", "cups", "tbsp", "tsp", "tablespoons", "teaspoon", "oz", "ounces", "lb", "g", "ml", "l")


def varied(sentence: Sentence, rng: random.Random) -> Sentence:
    pairs = list(zip(*sentence, strict=True))
    for start, end, tag in reversed(labelled_ranges(sentence.labels)):
        if words := _replacement(sentence.words[start:end], tag, rng):
            pairs[start:end] = [(word, f"{'I' if place else 'B'}-{tag}") for place, word in enumerate(words)]
    for dropped, share in (((",", ".", ";"), _UNPUNCTUATED_SHARE), (_ARTICLES, _TERSE_SHARE)):
        if rng.random() < share:
            pairs = [(word, label) for word, label in pairs if label != "O" or word not in dropped] or pairs
    if rng.random() < _NUMBERED_SHARE:
        pairs[:0] = [(str(rng.randint(1, 12)), "O"), (")", "O")]
    return Sentence([word for word, _ in pairs], [label for _, label in pairs])


def _replacement(words: list[str], tag: str, rng: random.Random) -> list[str] | None:
    if tag == "St" and words[-1] in ("C", "F") and words[0].isdigit() and rng.random() < _DEGREES_SHARE:
        return [words[0], *rng.choice(_DEGREES)]
    if tag == "Q" and len(words) > 1 and words[0][0].isdigit() and rng.random() < _AMOUNT_SHARE:
        return [*rng.choice(_NUMBERS).split(), rng.choice(_UNITS)]
    thing = lookup(" ".join(words), "en") if tag in ("F", "T") and rng.random() < _SWAP_SHARE else None
    return (
        rng.choice(_names(thing.tag)) if thing and thing.tag == tag and thing.category not in _KEPT else None
    )


@cache
def _names(tag: Tag) -> list[list[str]]:
    spellings = (word for concept in concepts(tag) for word in concept.english)
    return [[token[1] for token in split_words(spelling)] for spelling in spellings]
