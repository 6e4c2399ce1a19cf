"""Divides a recipe's lines into its introduction, ingredients, steps and notes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from stepshot.recipes.headings import names_stage
from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line, Role
from stepshot.recipes.prose import ends_in_verb, has_amount, is_japanese, is_sentence
from stepshot.recipes.shapes import lists_ingredients, with_implied_headings


@dataclass(frozen=True)
class Part:
    """The lines between two headings."""

    role: Role
    label: str | None  # the heading, unless it only names the role
    lines: list[Line] = field(default_factory=list)

    @property
    def is_numbered(self) -> bool:
        return any(line.kind is Kind.NUMBERED for line in self.lines)


def split_parts(lines: list[Line], elsewhere: Collection[Role] = ()) -> list[Part]:
    found = _parts(with_implied_headings(lines, elsewhere))
    parts = [piece for part in found for piece in _without_leading_ingredients(part)]
    return [part for part in parts if part.role is not Role.DROPPED]


def _parts(lines: list[Line]) -> Iterator[Part]:
    above: list[Line] = []  # the headings in force, outermost first
    role = Role.INTRO
    for heading, body in _under_headings(lines):
        if heading:
            above = [*(outer for outer in above if _contains(outer, heading)), heading]
        label = next((outer.text for outer in reversed(above) if not outer.role), None)
        named = next((outer.role for outer in reversed(above) if outer.role), None)
        role = named or _role_from_content(label or "", body, previous=role)
        if role is Role.INGREDIENTS and heading and not heading.role and _are_instructions(body):
            role = Role.STEPS if body[0].kind is Kind.NUMBERED else Role.NOTES
        elif _interrupts_steps(above, body):
            above.pop()
            remark = list(takewhile(lambda line: line.kind is not Kind.NUMBERED, body))
            yield Part(Role.NOTES, None, remark)
            role, body = Role.STEPS, body[len(remark) :]
        yield Part(role, label, body)


def _under_headings(lines: list[Line]) -> list[tuple[Line | None, list[Line]]]:
    chunks: list[tuple[Line | None, list[Line]]] = [(None, [])]
    for line in lines:
        if line.kind is Kind.HEADING:
            chunks.append((line, []))
        else:
            chunks[-1][1].append(line)
    return chunks


def _contains(outer: Line, inner: Line) -> bool:
    if inner.level == outer.level == TYPED_LEVEL:
        return outer.role is not None and (
            not inner.role or (outer.role, inner.role) == (Role.STEPS, Role.NOTES)
        )
    return outer.level < inner.level


def _are_instructions(body: list[Line]) -> bool:
    """As under "下準備", which often stands between the ingredients and the method."""
    return bool(body) and all(
        is_sentence(line.text) and (line.kind is Kind.NUMBERED or is_japanese(line.text)) for line in body
    )


def _interrupts_steps(above: list[Line], body: list[Line]) -> bool:
    """Whether this is a tip in the middle of the method, after which the numbers go on."""
    is_tip = bool(above) and above[-1].role is Role.NOTES and any(outer.role is Role.STEPS for outer in above)
    kinds = [line.kind for line in body]
    return is_tip and Kind.NUMBERED in kinds and kinds[0] is not Kind.NUMBERED


def _role_from_content(label: str, body: list[Line], previous: Role) -> Role:
    """The role of a part whose heading, such as "Story" or "Topping", stands beside the named ones."""
    items = [line for line in body if line.is_item]
    is_list = bool(items) and lists_ingredients(items)
    if label and not is_list and any(item.kind is Kind.NUMBERED for item in items):
        return Role.STEPS
    if previous is Role.INTRO or not body:
        return previous
    if is_list and (previous is Role.INGREDIENTS or has_amount(items[0].text)):
        return Role.INGREDIENTS
    return Role.STEPS if names_stage(label) or ends_in_verb(label) else Role.NOTES


def _without_leading_ingredients(part: Part) -> list[Part]:
    """Splits a component, such as a sauce, that lists its own ingredients above its own steps."""
    listed = list(takewhile(lambda line: line.kind is Kind.BULLET and not is_sentence(line.text), part.lines))
    if part.role is Role.STEPS and part.label and listed and has_amount(listed[0].text) and part.is_numbered:
        return [
            Part(Role.INGREDIENTS, part.label, listed),
            Part(Role.STEPS, part.label, part.lines[len(listed) :]),
        ]
    return [part]
