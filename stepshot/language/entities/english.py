"""Gives the spans of an English pipeline their dictionary forms and names."""

from typing import TYPE_CHECKING, cast

from stepshot.language.entities.english_rules import lexicon_spans
from stepshot.language.entities.measures import find_measures
from stepshot.language.entities.mention import Mention, without_overlaps
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.naming import english_name
from stepshot.language.lexicon.spelling import english_key, infinitives, singulars
from stepshot.language.model import Tag

if TYPE_CHECKING:
    from spacy.tokens import Doc


def lexicon_mentions(doc: "Doc") -> list[Mention]:
    spans = lexicon_spans([token.lower_ for token in doc])
    words = (_named(doc[a:b].text, doc[a].idx, tag) for a, b, tag in spans)
    return without_overlaps([*find_measures(doc.text, "en"), *words])


def trained_mentions(doc: "Doc") -> list[Mention]:
    return [_named(span.text, span.start_char, cast(Tag, span.label_)) for span in doc.ents]


def _named(text: str, start: int, tag: Tag) -> Mention:
    key = english_key(text)
    lemma, concept = key, None
    if tag in ("F", "T"):
        concept = english_name(key, tag)
    elif found := lookup(key, "en", tag):
        concept = found.name
        lemma = next((f for f in infinitives(key) + singulars(key) if f in found.english), key)
    return Mention(start, start + len(text), tag, lemma, concept)
