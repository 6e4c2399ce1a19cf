"""Finds the recipe named entities of each step."""

import threading
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from stepshot.language.entities.english import lexicon_mentions
from stepshot.language.entities.ingredients import japanese_ingredients
from stepshot.language.entities.japanese.mentions import japanese_mentions
from stepshot.language.entities.mention import Mention
from stepshot.language.model import Entity
from stepshot.recipes.model import Recipe

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

English = Literal["trained", "lexicon"]

_LOCK = threading.RLock()  # one load however many threads ask, and one thread at a time in Sudachi


def find_entities(recipe: Recipe, english: English = "trained") -> list[Entity]:
    """In reading order, never overlapping. Languages other than English and Japanese have none."""
    if recipe.language not in ("en", "ja"):
        return []
    return [
        Entity(number, start, end, tag, step.text[start:end], lemma, concept)
        for number, step in enumerate(recipe.steps, 1)
        for start, end, tag, lemma, concept in _mentions(step.text, recipe, english)
    ]


def load_pipeline(language: str, english: English = "trained") -> "Language":
    """The spaCy pipeline for "en" or "ja", loaded once. Safe to call from any thread."""
    with _LOCK:
        return _load_japanese() if language == "ja" else _load_english(english)


def analyse(text: str, language: str, english: English = "trained") -> "Doc":
    """The parsed text, shared between callers: read it, never change it."""
    with _LOCK:
        return _parse(load_pipeline(language, english), text)


def _mentions(text: str, recipe: Recipe, english: English) -> list[Mention]:
    doc = analyse(text, recipe.language, english)
    if recipe.language == "en":
        return lexicon_mentions(doc)
    return japanese_mentions(doc, japanese_ingredients(line.text for line in recipe.ingredients))


@lru_cache(maxsize=256)
def _parse(pipeline: "Language", text: str) -> "Doc":
    return pipeline(text)


@cache
def _load_japanese() -> "Language":
    import spacy

    return spacy.load("ja_ginza", exclude=["ner", "compound_splitter", "bunsetu_recognizer"])


@cache
def _load_english(english: English) -> "Language":
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    return pipeline
