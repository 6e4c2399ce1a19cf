"""What one clause says, in either language, before anything is looked up in the kitchen."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "food",
    "tool",
    "it",  # a pronoun, or a part ("the edges") of whatever is being worked on
    "all",  # "everything", "the remaining ingredients"
    "step",  # what an earlier step made: ①, "from step 2"
    "group",  # a marked group of the ingredient list: ★, A
    "heat",  # the burner, as in "reduce the heat"
]
FOOD_KINDS: tuple[Kind, ...] = ("food", "it", "all", "step", "group")
Role = Literal["object", "with", "goal", "source", "except"]
FILLED_ROLES: tuple[Role, ...] = ("object", "with", "goal", "source")


@dataclass(frozen=True)
class Mention:
    """One argument of a verb."""

    kind: Kind
    role: Role
    text: str  # the noun, in the recipe's language; the number of a step; the mark of a group
    name: str | None = None  # in English
    preposition: str | None = None
    modifiers: tuple[str, ...] = ()  # English words before the noun: the, another, remaining, chopped
    amount: float | None = None
    unit: str | None = None  # None for a count, "share" for a part of whatever there is
    part: str | None = None  # "seeds" in "the seeds of the tomato"
    alternative: bool = False  # the second of "sour cream or buttermilk"


@dataclass(frozen=True)
class Frame:
    """A verb with its stated arguments. Offsets index the step's text."""

    step: int
    start: int
    end: int
    verb_start: int
    caption: str
    word: str  # the verb's dictionary form, in the recipe's language
    verb: str | None  # in English
    joined: bool = False  # it continues the sentence of the frame before
    accompanies: bool = False  # it happens during the action before: the stirring of "cook and stir"
    makes: str | None = None  # "batter" in "for the batter, mix"
    particle: str | None = None  # "in" of "stir in"
    mentions: tuple[Mention, ...] = ()
    result: str | None = None  # "into thin slices", in English
    time: str | None = None
    temperature: str | None = None
    quantity: str | None = None
    condition: str | None = None
    alternatives: tuple[str, ...] = ()

    def stated(self, role: Role, *kinds: Kind) -> list[Mention]:
        return [m for m in self.mentions if m.role == role and (not kinds or m.kind in kinds)]
