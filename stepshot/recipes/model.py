"""A recipe, whatever format it was read from. All text is plain: no markup, no list numbers."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Ingredient:
    text: str
    group: str | None = None


@dataclass(frozen=True)
class Step:
    text: str
    section: str | None = None


@dataclass(frozen=True)
class Recipe:
    title: str
    language: str  # ISO 639-1, or "und" where it cannot be told
    steps: list[Step]
    ingredients: list[Ingredient] = field(default_factory=list)
    description: str | None = None
    servings: str | None = None
    notes: list[str] = field(default_factory=list)
