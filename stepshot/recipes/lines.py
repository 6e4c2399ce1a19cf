"""A written recipe as a list of lines, which is what Markdown, typed text and web pages have in common."""

from dataclasses import dataclass
from enum import Enum, auto

# Typed headings such as 【材料】 or "For the sauce:" rank below Markdown's six levels.
TYPED_LEVEL = 7


class Kind(Enum):
    HEADING = auto()
    NUMBERED = auto()
    BULLET = auto()
    PLAIN = auto()
    NOTE = auto()
    RULE = auto()


class Role(Enum):
    INTRO = auto()
    INGREDIENTS = auto()
    STEPS = auto()
    NOTES = auto()
    DROPPED = auto()


@dataclass(frozen=True)
class Line:
    kind: Kind
    text: str = ""
    level: int = 0  # of a heading
    role: Role | None = None  # of a heading that names a part of the recipe
    depth: int = 0  # how many lists it stands in
    opens: bool = True  # False if it follows another line of its paragraph

    @property
    def is_item(self) -> bool:
        return self.kind in (Kind.NUMBERED, Kind.BULLET)

    @property
    def is_nested(self) -> bool:
        """Whether it stands inside another line's list item."""
        return self.depth > (1 if self.is_item else 0)

    @property
    def hangs(self) -> bool:
        """Whether it belongs to the paragraph or list item above it."""
        return self.is_nested or not (self.is_item or self.opens)
