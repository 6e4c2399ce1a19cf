"""What the text side finds. Steps and phrases count from 1; offsets index the step's text as written."""

from dataclasses import dataclass, field
from typing import Literal

Tag = Literal["F", "T", "Ac", "Af", "Sf", "St", "D", "Q"]


@dataclass(frozen=True)
class Entity:
    """A recipe named entity (Mori et al. 2014)."""

    step: int
    start: int
    end: int
    tag: Tag
    text: str
    lemma: str  # dictionary form, in the recipe's language
    concept: str | None  # the English name that all its spellings fold to


@dataclass(frozen=True)
class Phrase:
    """One action of the cook, readable on its own. Every step has at least one."""

    step: int
    phrase: int
    start: int
    end: int
    text: str
    action: str | None


@dataclass(frozen=True)
class Instruction:
    """One line of the cooking program (Malmaud et al. 2014), flat so that it is one row of a table.

    Each phrase has exactly one instruction that is not `implied`. Implied ones (a new bowl, the move to
    the oven) come just before it and carry its `step` and `phrase`.
    """

    index: int  # position in the program, from 1
    step: int
    phrase: int
    implied: bool
    action: str  # class in the action ontology: Heat, Mix, Move, Cut, ...; Note if there is no action
    verb: str | None = None  # English base form
    foods: list[str] = field(default_factory=list)  # in the recipe's language, omitted ones filled in
    tools: list[str] = field(default_factory=list)
    food_names: list[str] = field(default_factory=list)  # in English, the stated ones first
    tool_names: list[str] = field(default_factory=list)
    omitted_food_names: list[str] = field(default_factory=list)  # those of food_names that were filled in
    ingredients: list[str] = field(default_factory=list)  # base ingredients, mixtures expanded
    location: str | None = None  # where the food is afterwards, in English
    method: str | None = None  # how the class is carried out: fry for Heat, whisk for Mix
    time: str | None = None  # as written, like the four below
    temperature: str | None = None
    quantity: str | None = None
    condition: str | None = None  # "until golden", "if it looks dry"
    alternatives: list[str] = field(default_factory=list)  # "sour cream or buttermilk"
    after: list[int] = field(default_factory=list)  # instructions that must come first: the flow graph
    english: str | None = None  # a short English imperative with omitted arguments filled in
