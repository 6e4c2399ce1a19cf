"""The actions, foods and vessels that a draft can speak of, and what each looks like."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from stepshot.draft.gist import Clause
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.tables import split_cell

DATA = Path(__file__).with_name("data")
ANY_FOOD = "*"
# Where the lexicon's first spelling is too narrow for all that looks so.
_JAPANESE = {"batter": "生地", "bell pepper": "ピーマン", "hot sauce": "ホットソース", "tea": "お茶"}


@dataclass(frozen=True)
class Food:
    name: str  # the lexicon's
    category: str
    english: str  # as a recipe has it: "potatoes"
    japanese: str

    def is_among(self, kinds: tuple[str, ...]) -> bool:
        return any(kind in (ANY_FOOD, self.name, self.category) for kind in kinds)


@dataclass(frozen=True)
class Vessel:
    name: str
    covers: tuple[str, ...]  # the lexicon's other names for much the same
    foods: tuple[str, ...]  # the names and categories of those that go in it
    english: str
    japanese: str
    looks: str


@dataclass(frozen=True)
class Action:
    name: str
    verbs: tuple[str, ...]  # the lexicon's actions that a picture cannot tell from it
    foods: tuple[str, ...]  # the names and categories of those that it can be done to
    vessels: tuple[str, ...]
    english: str  # a pattern, whose part in brackets is left out if there is no vessel
    japanese: str
    looks: tuple[str, ...]

    def suits(self, food: Food) -> bool:
        return food.is_among(self.foods)


@dataclass(frozen=True)
class Gist:
    """One thing that the cook does."""

    action: Action
    foods: tuple[Food, ...]
    vessel: Vessel | None = None


@cache
def actions() -> tuple[Action, ...]:
    """Of two that could be meant by a clause, the earlier is the more particular."""
    return tuple(Action(**row) for row in _table("actions.tsv", lists=("verbs", "foods", "vessels", "looks")))


@cache
def vessels() -> tuple[Vessel, ...]:
    return tuple(Vessel(**row) for row in _table("vessels.tsv", lists=("covers", "foods")))


@cache
def foods() -> tuple[Food, ...]:
    return tuple(food for family in lookalikes() for food in family)


@cache
def lookalikes() -> tuple[tuple[Food, ...], ...]:
    """The foods, in families that a camera can hardly tell apart."""
    return tuple(tuple(map(_food, split_cell(line))) for line in _lines("foods.txt"))


def chores() -> list[str]:
    """What unedited footage shows when nobody is cooking."""
    return _lines("chores.txt")


def not_foods() -> list[str]:
    """Things that would otherwise be taken for the food that they most resemble."""
    return _lines("not_foods.txt")


def food_named(name: str) -> Food:
    """Any of the lexicon's foods."""
    return next((food for food in foods() if food.name == name), None) or _food(name)


def gist_of(clause: Clause) -> Gist | None:
    """None if it names no food, or an action that is not in the repertoire."""
    named = [food_named(name) for name in clause.foods]
    meant = [action for action in actions() if clause.action in action.verbs]
    for food in named:
        if suited := [action for action in meant if action.suits(food)]:
            action = next((each for each in suited if _vessel(each, clause)), suited[0])
            vessel = _vessel(action, clause)
            others = [each for each in named if each != food and not (vessel and _is(vessel, each.name))]
            return Gist(action, (food, *filter(action.suits, others)), vessel)
    return None


def _vessel(action: Action, clause: Clause) -> Vessel | None:
    """Bread and flour are foods that other foods go on or in."""
    possible = [vessel for vessel in vessels() if vessel.name in action.vessels]
    named = clause.tools + clause.foods[1:]
    return next((vessel for name in named for vessel in possible if _is(vessel, name)), None)


def _is(vessel: Vessel, name: str) -> bool:
    return name == vessel.name or name in vessel.covers


def _food(written: str) -> Food:
    concept = lookup(written, "en", "F")
    assert concept, written
    return Food(concept.name, concept.category, written, _JAPANESE.get(concept.name, concept.japanese[0]))


def _table(name: str, lists: tuple[str, ...]) -> list[dict[str, Any]]:
    rows = csv.DictReader(_lines(name), delimiter="\t")
    return [row | {column: split_cell(row[column]) for column in lists} for row in rows]


def _lines(name: str) -> list[str]:
    return (DATA / name).read_text("utf-8").splitlines()
