"""Reads a schema.org Recipe, as saved from a page or exported by a recipe manager."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stepshot.errors import BadInput
from stepshot.recipes.ingredients import grouped
from stepshot.recipes.lines import Kind, Line, Role
from stepshot.recipes.model import Recipe, Step
from stepshot.recipes.parts import split_parts
from stepshot.recipes.prose import tidy, titled, without_tags
from stepshot.recipes.steps import Method, read_method
from stepshot.recipes.typed import with_typed_marks

_LINE_BREAK = re.compile(r"\n|<br\s?/?>|</(?:p|li|div|h\d)>")
_OWN_NUMBER = re.compile(r"(?:(?:step|手順|作り方)\s?\d+[.:]?|\d+[.)．](?!\d)|\d+$)\s?", re.IGNORECASE)


def read_json(text: str, path: Path) -> Recipe:
    try:
        found = list(_recipes(json.loads(text, strict=False)))
    except json.JSONDecodeError as error:
        raise BadInput(path, f"is not valid JSON: {error.msg} on line {error.lineno}") from None
    if not found:
        raise BadInput(path, "holds no schema.org Recipe with recipeInstructions")
    if len(found) > 1:
        raise BadInput(path, f"holds {len(found)} recipes; keep one recipe in a file")
    return recipe_from_schema(found[0])


def recipe_from_schema(data: dict[str, Any]) -> Recipe:
    listed = _as_list(data.get("recipeIngredient") or data.get("ingredients"))
    instructions = _as_list(data.get("recipeInstructions"))
    method = Method()
    if len(instructions) == 1 and not _is_a(instructions[0], "HowToSection", "ItemList", "HowToStep"):
        method = _method_in_text(_raw_text(instructions[0]))
    else:
        method.steps.extend(_steps(instructions, None, method.notes))
    return Recipe(
        title=_text(data.get("name") or data.get("headline")),
        language="und",
        steps=method.steps,
        ingredients=grouped([line for entry in listed for line in _ingredient_lines(entry, len(listed))]),
        description=_text(data.get("description")) or None,
        servings=max(map(_text, _as_list(data.get("recipeYield"))), key=len, default="") or None,
        notes=method.notes,
    )


def _recipes(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and "recipeInstructions" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _recipes(child)


def _steps(nodes: list[Any], section: str | None, notes: list[str]) -> Iterator[Step]:
    for node in nodes:
        if isinstance(node, list):
            yield from _steps(node, section, notes)
        elif _is_a(node, "HowToTip"):
            notes.append(_text(node))
        elif _is_a(node, "HowToSection", "ItemList"):
            yield from _steps(
                _as_list(node.get("itemListElement")), _text(node.get("name")) or section, notes
            )
        elif text := _step_text(node):
            if isinstance(node, str) and text.endswith(":") and len(text.split()) <= 5:
                section = text[:-1]
            else:
                yield Step(text, section)


def _step_text(node: Any) -> str:
    """A step's name is left out when it has a text, since it is nearly always a summary or a copy of that."""
    if isinstance(node, dict) and not node.get("text") and "itemListElement" in node:
        return titled(_text(node.get("name")), " ".join(map(_text, _as_list(node["itemListElement"]))))
    text = _text(node)
    number = _OWN_NUMBER.match(text)
    return text[number.end() :] if number else text


def _method_in_text(text: str) -> Method:
    lines = [Line(Kind.PLAIN, line) for line in _lines(text)]
    parts = split_parts([Line(Kind.HEADING, role=Role.STEPS), *with_typed_marks(lines)])
    method = read_method([part for part in parts if part.role is Role.STEPS])
    notes = [line.text for part in parts if part.role is Role.NOTES for line in part.lines]
    return Method(method.steps, method.notes + notes)


def _ingredient_lines(entry: Any, entries: int) -> list[str]:
    if isinstance(entry, dict):  # a PropertyValue
        return [tidy(" ".join(_text(entry.get(key)) for key in ("value", "unitText", "name")))]
    return _lines(_raw_text(entry)) if entries == 1 else [_text(entry)]


def _is_a(node: Any, *types: str) -> bool:
    return isinstance(node, dict) and any(kind in types for kind in _as_list(node.get("@type")))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _raw_text(node: Any) -> str:
    if isinstance(node, list):
        return "\n".join(map(_raw_text, node))
    if isinstance(node, dict):
        return _raw_text(
            next(filter(None, map(node.get, ("text", "@value", "description", "name", "item"))), None)
        )
    return "" if node is None else str(node)


def _lines(text: str) -> list[str]:
    # Blog software escapes its text once for HTML, and often again for the JSON inside it.
    lines = _LINE_BREAK.split(html.unescape(html.unescape(text)))
    return [line for line in (tidy(without_tags(line)) for line in lines) if line]


def _text(node: Any) -> str:
    return " ".join(_lines(_raw_text(node)))
