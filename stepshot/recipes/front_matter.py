"""The YAML or TOML block that site generators put above a Markdown recipe."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from stepshot.errors import BadInput
from stepshot.recipes.headings import role_named
from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line, Role
from stepshot.recipes.parts import Part
from stepshot.recipes.prose import tidy

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"'#])(.*?)\n\1[ \t]*(?:\n|$)", re.DOTALL)
# YAML's aliases let a short block stand for an endless list.
_MOST_ENTRIES = 2000


def split_front_matter(text: str, path: Path) -> tuple[dict[str, Any], str]:
    """The block's fields under lower-case keys, and the text after it."""
    block = _BLOCK.match(text)
    fields = block and (_yaml if block[1] == "---" else _toml)(block[2], path)
    if not block or not isinstance(fields, dict):
        return {}, text
    return {str(key).lower(): value for key, value in fields.items()}, text[block.end() :]


def field_text(fields: dict[str, Any], *keys: str) -> str | None:
    values = (fields.get(key) for key in keys)
    return next((tidy(str(value)) for value in values if value and isinstance(value, str | int)), None)


def field_parts(fields: dict[str, Any]) -> list[Part]:
    """The lists in fields such as `ingredients`, `directions` and `notes`."""
    parts = []
    for key, value in fields.items():
        role = Role.NOTES if key == "memo" else role_named(key)
        if role in (Role.INGREDIENTS, Role.STEPS, Role.NOTES):
            parts.append(Part(role, None))
            for line in islice(_entries(value, levels=5), _MOST_ENTRIES):
                if line.kind is Kind.HEADING:
                    parts.append(Part(role, line.text))
                elif line.text:
                    parts[-1].lines.append(line)
    return [part for part in parts if part.lines]


def _entries(value: Any, levels: int) -> Iterator[Line]:
    if not levels:
        yield Line(Kind.BULLET, depth=1)
    elif isinstance(value, list):
        for entry in value:
            yield from _entries(entry, levels - 1)
    elif isinstance(value, dict) and (name := field_text(value, "name", "item", "text")):
        amount = [field_text(value, "amount", "quantity"), field_text(value, "unit")]
        yield Line(Kind.BULLET, " ".join(filter(None, [*amount, name])), depth=1)
    elif isinstance(value, dict):
        for key, entry in value.items():
            if isinstance(entry, list | dict):
                yield Line(Kind.HEADING, tidy(key), level=TYPED_LEVEL)
                yield from _entries(entry, levels - 1)
            else:
                yield Line(Kind.BULLET, tidy(f"{key} {entry}"), depth=1)
    else:
        for text in str(value).split("\n"):
            yield Line(Kind.BULLET, tidy(text), depth=1)


def _yaml(block: str, path: Path) -> Any:
    import yaml

    try:
        return yaml.load(block, yaml.BaseLoader)  # Strings only: "1/2" and "no" stay as typed.
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" on line {mark.line + 2}" if mark else ""
        raise BadInput(path, f"its front matter is not valid YAML{where}; put the value in quotes") from None


def _toml(block: str, path: Path) -> Any:
    import tomllib

    try:
        return tomllib.loads(block)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(path, f"its front matter is not valid TOML: {error}") from None
