"""Reads a recipe that was written for people: Markdown, RecipeMD, or text as typed or pasted."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stepshot.errors import BadInput
from stepshot.recipes.front_matter import field_parts, field_text, split_front_matter
from stepshot.recipes.headings import is_fact, servings_stated, servings_within
from stepshot.recipes.ingredients import read_ingredients
from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line, Role
from stepshot.recipes.markdown import markdown_lines
from stepshot.recipes.model import Recipe
from stepshot.recipes.paragraphs import paragraphs, unwrapped
from stepshot.recipes.parts import Part, split_parts
from stepshot.recipes.prose import ends_in_verb, has_amount, titled
from stepshot.recipes.steps import read_method
from stepshot.recipes.typed import with_typed_marks

# Fifty pages of text. The longest real recipes have some 300 lines.
MAX_LINES = 3000
MAX_CHARACTERS = 100_000
_EMBEDDED_PICTURE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_LONGEST_TITLE_WORDS = 14
_TITLE_LABEL = re.compile(r"^(?:title|recipe(?: name)?|タイトル|料理名|レシピ名?)\s?[:：]\s?", re.IGNORECASE)
_LEADING_SYMBOLS = re.compile(r"^[\W_]+")


def read_written(text: str, path: Path) -> Recipe:
    text = _EMBEDDED_PICTURE.sub("picture", text)
    if text.count("\n") >= MAX_LINES or len(text) > MAX_CHARACTERS:
        limit = f"{MAX_LINES} lines or {MAX_CHARACTERS} characters"
        raise BadInput(path, f"is over the limit of {limit}; keep one recipe in a file")
    if text.startswith("{\\rtf"):
        raise BadInput(path, "is rich text (RTF); save it as plain text")
    fields, body = split_front_matter(text, path)
    lines = with_typed_marks(markdown_lines(body))
    recipe = recipe_from_lines(lines, field_text(fields, "title", "name", "タイトル"), field_parts(fields))
    return replace(
        recipe,
        description=recipe.description or field_text(fields, "description", "summary"),
        servings=field_text(fields, "servings", "serves", "yield", "yields", "portions") or recipe.servings,
    )


def recipe_from_lines(lines: list[Line], title: str | None, given: Sequence[Part] = ()) -> Recipe:
    """The recipe, with its language undecided and its title empty if it has none."""
    title, lines = _take_title(lines, title)
    servings, facts, lines = _take_facts(lines)
    parts = [*given, *split_parts(lines, elsewhere={part.role for part in given})]
    listed = [read_ingredients(part) for part in _in_role(parts, Role.INGREDIENTS)]
    method = read_method(_in_role(parts, Role.STEPS))
    return Recipe(
        title=title,
        language="und",
        steps=method.steps,
        ingredients=[ingredient for ingredients, _ in listed for ingredient in ingredients],
        description="\n\n".join(_prose(_in_role(parts, Role.INTRO))) or None,
        servings=servings,
        notes=[
            *facts,
            *(note for _, notes in listed for note in notes),
            *method.notes,
            *_prose(_in_role(parts, Role.NOTES)),
        ],
    )


def _in_role(parts: list[Part], role: Role) -> list[Part]:
    return [part for part in parts if part.role is role]


def _prose(parts: list[Part]) -> list[str]:
    return [
        titled(part.label or "", text) if index == 0 else text
        for part in parts
        for index, text in enumerate(paragraphs(unwrapped(part.lines)))
    ]


def _take_title(lines: list[Line], known: str | None) -> tuple[str, list[Line]]:
    while lines and lines[0].kind is Kind.RULE:
        lines = lines[1:]
    for index, line in enumerate(lines):
        if line.level == 1 and line.kind is Kind.HEADING and (not line.role or _is_how_to(line)):
            return known or line.text, lines[:index] + lines[index + 1 :]
        if line.role or line.is_item:
            break
    if lines and (lines[0].text == known or (not known and _reads_as_title(lines))):
        rest = lines[2:] if lines[1:] and lines[1].kind is Kind.RULE and lines[0].level == 0 else lines[1:]
        return _TITLE_LABEL.sub("", lines[0].text), rest
    return known or "", lines


def _is_how_to(line: Line) -> bool:
    """At the top, "How to make an omelette" is the title. Anywhere else it heads the steps."""
    return line.role is Role.STEPS and line.text.lower().startswith("how to") and len(line.text.split()) > 3


def _reads_as_title(lines: list[Line]) -> bool:
    first = lines[0]
    if first.role:
        return _is_how_to(first)
    if first.kind is Kind.HEADING:
        has_peers = any(line.level == first.level and not line.role for line in lines[1:])
        return first.level == TYPED_LEVEL or not has_peers or lines[1].kind is Kind.HEADING
    if first.kind is Kind.BULLET:  # as in "■肉じゃが"
        return len(lines) > 1 and lines[1].role is not None
    if first.kind is not Kind.PLAIN or len(first.text.split()) > _LONGEST_TITLE_WORDS or len(lines) == 1:
        return False
    stands_alone = lines[1].opens
    if first.text.endswith((".", "。")) or ends_in_verb(first.text):
        return lines[1].role is Role.INGREDIENTS or lines[1].kind is Kind.NUMBERED
    return stands_alone or not has_amount(first.text)


def _take_facts(lines: list[Line]) -> tuple[str | None, list[str], list[Line]]:
    """The yield, and lines such as "Prep time: 10 min", from anywhere outside the numbered steps."""
    servings = None
    facts: list[str] = []
    rest: list[Line] = []
    for line in lines:
        is_free = line.kind in (Kind.PLAIN, Kind.BULLET) and not line.is_nested
        if is_free and not servings and (stated := servings_stated(line.text)):
            servings = stated
        elif is_free and is_fact(line.text):
            facts.append(_LEADING_SYMBOLS.sub("", line.text))
        else:
            rest.append(line)
            if line.role is Role.INGREDIENTS:
                servings = servings or servings_within(line.text)
    return servings, facts, rest
