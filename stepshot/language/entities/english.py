"""English entities, from the trained pipeline or the lexicon, with their dictionary forms and names."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, get_args

from stepshot.language.entities.english_rules import lexicon_spans
from stepshot.language.entities.measures import find_measures
from stepshot.language.entities.mention import Mention, without_overlaps
from stepshot.language.lexicon.concepts import Concept, lookup
from stepshot.language.lexicon.naming import english_name
from stepshot.language.lexicon.spelling import english_key, infinitives, singulars
from stepshot.language.model import Tag
from stepshot.language.wordset import wordset

if TYPE_CHECKING:
    from spacy.tokens import Doc

_TAGS: dict[str, Tag] = {tag: tag for tag in get_args(Tag)}
_PRONOUNS = wordset("it them they this these that those each one both all everything")
# In "continue stirring" and "leave to cool" the second verb is what is seen.
_LEADING_VERBS = wordset("continue keep start begin finish allow let leave bring come comes turn")
_PLURAL = re.compile(r"(?<=\w\w[^sui'])s$|(?<=[cs]h)es$")


def trained_mentions(doc: "Doc", listed: Sequence[str]) -> list[Mention]:
    """`listed` names the ingredients that the lexicon lacks."""
    spans = (span for span in doc.ents if span.label_ in _TAGS)
    tagged = (_named(span.text, span.start_char, _TAGS[span.label_]) for span in spans)
    # The corpus ends "350 degrees F" now before the F and now after it, and so does the tagger.
    temperatures = (each for each in find_measures(doc.text, "en") if "degree" in each.lemma.lower())
    return without_overlaps([*temperatures, *tagged, *_listed_mentions(doc.text, listed)])


def lexicon_mentions(doc: "Doc", listed: Sequence[str]) -> list[Mention]:
    tokens = [token for token in doc if not token.is_space]
    spans = lexicon_spans([token.lower_ for token in tokens])
    known = (_named(doc[tokens[a].i : tokens[b - 1].i + 1].text, tokens[a].idx, tag) for a, b, tag in spans)
    return without_overlaps([*find_measures(doc.text, "en"), *known, *_listed_mentions(doc.text, listed)])


def _listed_mentions(text: str, listed: Sequence[str]) -> Iterator[Mention]:
    for name in listed:
        for match in re.finditer(rf"\b{re.escape(_PLURAL.sub('', name))}(?:e?s)?\b", text, re.IGNORECASE):
            yield _named(match[0], match.start(), "F")


def _named(text: str, start: int, tag: Tag) -> Mention:
    key = english_key(text)
    concept: str | None
    if tag in ("F", "T"):
        lemma = _singular(key, tag)
        concept = None if key in _PRONOUNS else english_name(lemma, tag)
    elif tag in ("Ac", "Af"):
        lemma = _infinitive(key)
        concept = _main_verb(lemma)
    else:
        state = lookup(key, "en", tag)
        lemma, concept = key, state.name if state else None
    return Mention(start, start + len(text), tag, lemma, concept or None)


def _singular(noun: str, tag: Tag) -> str:
    words = noun.split()
    for split in range(len(words)):
        ending = " ".join(words[split:])
        if thing := lookup(ending, "en", tag):
            return " ".join([*words[:split], _as_listed(singulars(ending), thing.english)])
    return _PLURAL.sub("", noun)


def _action(verb: str) -> Concept | None:
    return lookup(verb, "en", "Ac") or lookup(verb, "en", "Af")


def _infinitive(verb: str) -> str:
    if action := _action(verb):
        return _as_listed(infinitives(verb), action.english)
    first, space, rest = verb.partition(" ")
    return _infinitive(first) + space + rest if rest else verb


def _as_listed(forms: Sequence[str], spellings: Sequence[str]) -> str:
    """The spelling that is one of these forms, with its hyphen but without accents."""
    by_key = {english_key(spelling): spelling for spelling in reversed(spellings)}
    form = next(form for form in forms if form in by_key)
    return by_key[form] if by_key[form].isascii() else form


def _main_verb(phrase: str) -> str:
    first, *others = phrase.split() or [""]
    if first in _LEADING_VERBS and (later := [word for word in others if _action(word)]):
        return _infinitive(later[0])
    return phrase if lookup(phrase, "en", "Ac") else first
