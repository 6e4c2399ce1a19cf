"""What the text side finds. Steps and phrases count from 1; offsets index the step's text as written."""

from dataclasses import dataclass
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
