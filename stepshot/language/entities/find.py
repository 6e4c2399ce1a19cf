"""Finds the recipe named entities of each step."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Literal

from stepshot.language.entities.english import lexicon_mentions, trained_mentions
from stepshot.language.entities.ingredients import english_ingredients, japanese_ingredients
from stepshot.language.entities.japanese.mentions import japanese_mentions
from stepshot.language.entities.mention import Mention
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.model import Entity
from stepshot.recipes.model import Recipe

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

English = Literal["trained", "lexicon"]

# Sudachi's tokens (tag, lemma, inflection) and the word vectors are all that is read. The neural
# components would take 200 ms a recipe, and the table of strings a second to load.
_UNUSED_IN_GINZA = [
    *("tok2vec", "parser", "attribute_ruler", "ner", "morphologizer"),
    *("compound_splitter", "bunsetu_recognizer", "strings"),
]
_LOCK = threading.RLock()  # one load however many threads ask, and one thread at a time in Sudachi


def find_entities(recipe: Recipe, english: English = "trained") -> list[Entity]:
    """In reading order, never overlapping. Languages other than English and Japanese have none."""
    if recipe.language not in ("en", "ja"):
        return []
    mentions_in = _finder(recipe, english)
    return [
        Entity(number, start, end, tag, step.text[start:end], lemma, concept)
        for number, step in enumerate(recipe.steps, 1)
        for start, end, tag, lemma, concept in mentions_in(analyse(step.text, recipe.language, english))
    ]


def load_pipeline(language: str, english: English = "trained") -> "Language":
    """The spaCy pipeline for "en" or "ja", loaded once. Safe to call from any thread."""
    with _LOCK:
        return _load_japanese() if language == "ja" else _load_english(english)


def analyse(text: str, language: str, english: English = "trained") -> "Doc":
    """The parsed text, shared between callers: read it, never change it."""
    with _LOCK:
        return _parse(load_pipeline(language, english), text)


def _finder(recipe: Recipe, english: English) -> Callable[["Doc"], list[Mention]]:
    lines = [ingredient.text for ingredient in recipe.ingredients]
    if recipe.language == "ja":
        return partial(japanese_mentions, listed=japanese_ingredients(lines))
    finder = trained_mentions if english == "trained" else lexicon_mentions
    return partial(finder, listed=english_ingredients(lines))


@lru_cache(maxsize=256)
def _parse(pipeline: "Language", text: str) -> "Doc":
    return pipeline(text)


@cache
def _load_japanese() -> "Language":
    import spacy

    lookup("水", "ja", "F")  # indexes the foods now, while the caller is waiting for the model anyway
    return spacy.load("ja_ginza", exclude=_UNUSED_IN_GINZA)


@cache
def _load_english(english: English) -> "Language":
    from stepshot.language.entities.tagger.pipeline import plain_pipeline, trained_pipeline

    return trained_pipeline() if english == "trained" else plain_pipeline()
