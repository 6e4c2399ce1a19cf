"""The recipes that meet a question's conditions, with the phrases that show it."""

from collections.abc import Mapping

from stepshot.errors import StepshotError
from stepshot.language.lexicon.concepts import lookup
from stepshot.search.facts import FOOD_GROUPS, Fact
from stepshot.search.questions import ADVICE, Condition, Term


def answer(conditions: list[Condition], facts: Mapping[str, list[Fact]]) -> dict[str, list[Fact]]:
    """By recipe. One that answers only by what it lacks has no facts to show."""
    _refuse_unknown_words(conditions, facts)
    found = {}
    for recipe_id, of_recipe in facts.items():
        matches = [(each, [fact for fact in of_recipe if _meets(fact, each)]) for each in conditions]
        if all(bool(met) != condition.negated for condition, met in matches):
            # Each frying is an answer of its own, whereas one mention of eggs says all.
            shown = [fact for each, met in matches for fact in (met if _asks_method(each) else met[:1])]
            found[recipe_id] = [fact for fact in of_recipe if fact in shown]
    return found


def _meets(fact: Fact, condition: Condition) -> bool:
    names = {"Ac": fact.methods, "T": fact.tools, "F": fact.foods}
    return any(
        all(any(name in names[tag] for tag, name in term) for term in pattern)
        for pattern in condition.patterns
    )


def _terms(condition: Condition) -> list[Term]:
    return [term for pattern in condition.patterns for term in pattern]


def _asks_method(condition: Condition) -> bool:
    return any(all(tag == "Ac" for tag, _ in term) for term in _terms(condition))


def _refuse_unknown_words(conditions: list[Condition], facts: Mapping[str, list[Fact]]) -> None:
    """To ignore "quick", or to say that every recipe is free of "ovne", would be a wrong answer."""
    asked = {name for each in conditions for term in _terms(each) for tag, name in term if tag == "F"}
    for name in sorted(asked - FOOD_GROUPS):
        is_known = any(lookup(word, "en", "F") for word in (name, name.split()[-1]))
        if not is_known and not any(name in fact.foods for each in facts.values() for fact in each):
            raise StepshotError(f'"{name}" is no method, tool or food of these recipes; {ADVICE}')
