"""What an English sentence tells the cook to do, in the lexicon's terms."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from stepshot.language.entities.english_rules import lexicon_spans
from stepshot.language.lexicon.concepts import Concept, lookup

_WORD = re.compile(r"\d+(?:[./]\d+)?|[^\W\d_]+(?:'[a-z]+)?")
# In "cut into slices" and "stir the mixture" no ingredient is named.
_NO_INGREDIENT = re.compile("mixture|ingredient|contents|food|dish|garnish|powder|paste|liquid")


@dataclass(frozen=True)
class Clause:
    """Each is a concept's name."""

    action: str
    foods: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence.lower())


def clauses_of(sentence: str) -> list[Clause]:
    """An action takes the foods and tools up to the next. One without a food borrows its neighbour's."""
    words = words_of(sentence)
    found = [lookup(" ".join(words[start:end]), "en", tag) for start, end, tag in lexicon_spans(words)]
    concepts = [concept for concept in found if concept]
    starts = [place for place, concept in enumerate(concepts) if concept.tag == "Ac"]
    clauses = [_clause(*concepts[start:end]) for start, end in pairwise([*starts, len(concepts)])]

    def nearest_foods(place: int) -> tuple[str, ...]:
        return next((each.foods for each in clauses[place:] + clauses[:place][::-1] if each.foods), ())

    return [replace(clause, foods=nearest_foods(place)) for place, clause in enumerate(clauses)]


def pairs_of(sentence: str) -> set[tuple[str, str]]:
    """Its (action, food) pairs."""
    return {(clause.action, food) for clause in clauses_of(sentence) for food in clause.foods}


def _clause(action: Concept, *things: Concept) -> Clause:
    foods = [thing.name for thing in things if _is_ingredient(thing)]
    tools = [thing.name for thing in things if thing.tag == "T"]
    return Clause(action.name, tuple(dict.fromkeys(foods)), tuple(tools))


def _is_ingredient(thing: Concept) -> bool:
    return thing.tag == "F" and thing.category != "part" and not _NO_INGREDIENT.fullmatch(thing.name)
