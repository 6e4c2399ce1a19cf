"""Undoes what copying from a web page does to a recipe."""

import re
from dataclasses import replace

from stepshot.recipes.lines import Kind, Line, Role

# The page's buttons and placeholders.
_FURNITURE = re.compile(
    r"(?:(?:(?:jump to|print|pin|save|rate) (?:the |this )?(?:recipe|video)|advertisement|\dx|写真|広告) ?)+"
    r"|cook mode(?: prevent your screen.*)?",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[\d½⅓⅔¼¾⅛][\d½⅓⅔¼¾⅛/. ]{0,6}")


def without_page_traces(lines: list[Line]) -> list[Line]:
    """Drops the page's furniture, and joins "2" to the "tablespoons oil" that stood beside it."""
    kept: list[Line] = []
    role, lost_opening = None, False
    for line in lines:
        role = line.role or role
        if line.kind is Kind.PLAIN and _FURNITURE.fullmatch(line.text):
            lost_opening |= line.opens
            continue
        line, lost_opening = replace(line, opens=line.opens or lost_opening), False
        is_entry = role is Role.INGREDIENTS and line.kind is Kind.PLAIN and line.text[:1].islower()
        if is_entry and _FIGURE.fullmatch(kept[-1].text):
            kept[-1] = replace(kept[-1], text=f"{kept[-1].text} {line.text}")
        else:
            kept.append(line)
    return kept
