"""Divides a recipe's lines into its introduction, ingredients, steps and notes."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line, Role
from stepshot.recipes.prose import has_amount, is_sentence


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
    """Parts without a heading are told by their shape, except those that the recipe has `elsewhere`."""
    lines = [line for line in _with_recipemd_headings(lines) if line.kind is not Kind.RULE]
    if Role.STEPS not in elsewhere:
        lines = _with_steps_heading(lines, may_list_ingredients=Role.INGREDIENTS not in elsewhere)
    if Role.INGREDIENTS not in elsewhere:
        lines = _with_ingredients_heading(lines)
    parts = [piece for part in _parts(lines) for piece in _without_leading_ingredients(part)]
    return [part for part in parts if part.role is not Role.DROPPED]


def _implied(role: Role) -> Line:
    """The heading that the writer left out. At level 0, all later headings fall under it."""
    return Line(Kind.HEADING, role=role)


def _first(lines: list[Line], test: Callable[[Line], bool], start: int = 0) -> int | None:
    return next((index for index in range(start, len(lines)) if test(lines[index])), None)


def _with_recipemd_headings(lines: list[Line]) -> list[Line]:
    """RecipeMD has no headings: one rule opens the ingredients and a second the instructions."""
    rules = [index for index, line in enumerate(lines) if line.kind is Kind.RULE]
    if not rules:
        return lines
    first, second = [*rules, len(lines)][:2]
    head, middle, tail = lines[:first], lines[first + 1 : second], lines[second + 1 :]
    if any(line.role in (Role.INGREDIENTS, Role.STEPS) or line.kind is Kind.NUMBERED for line in head):
        return lines
    if any(line.role is Role.STEPS or (line.kind is Kind.PLAIN and not line.depth) for line in middle):
        return lines
    if not _lists_ingredients([line for line in middle if line.is_item and line.depth <= 1]):
        return lines
    # Its tags and yields are emphasised paragraphs, and a bold one has been taken for a heading.
    head = [Line(Kind.PLAIN, f"Yield: {line.text}") if _is_yield(line) else line for line in head]
    return [*head, _implied(Role.INGREDIENTS), *middle, _implied(Role.STEPS), *tail]


def _is_yield(line: Line) -> bool:
    return line.level == TYPED_LEVEL and has_amount(line.text)


def _lists_ingredients(items: list[Line]) -> bool:
    if any(item.kind is Kind.NUMBERED for item in items):
        return 2 * sum(has_amount(item.text) for item in items) >= len(items)
    return 2 * sum(is_sentence(item.text) for item in items) <= len(items)


def _with_steps_heading(lines: list[Line], may_list_ingredients: bool) -> list[Line]:
    if any(line.role is Role.STEPS for line in lines):
        return lines
    start = _first_numbered_step(lines)
    if start is None:
        start = _first_unnumbered_step(lines, may_list_ingredients)
    if start is None:
        return lines
    if start and lines[start - 1].kind is Kind.HEADING and not lines[start - 1].role:
        start -= 1
        if _first(lines, lambda line: line.kind is Kind.HEADING and not line.role, start + 1) is None:
            # A lone heading above the steps names them, in words or a language that is not listed.
            return [*lines[:start], _implied(Role.STEPS), *lines[start + 1 :]]
    return [*lines[:start], _implied(Role.STEPS), *lines[start:]]


def _first_numbered_step(lines: list[Line]) -> int | None:
    role = None
    for index, line in enumerate(lines):
        if line.kind is Kind.HEADING:
            role = line.role
        if line.kind is Kind.NUMBERED and role not in (Role.NOTES, Role.DROPPED):
            run = takewhile(lambda other: other.kind is Kind.NUMBERED, lines[index:])
            if not line.text or not _lists_ingredients(list(run)) or is_sentence(line.text):
                return index
    return None


def _first_unnumbered_step(lines: list[Line], may_list_ingredients: bool) -> int | None:
    """The first sentence after the ingredients or, where none are listed, the first line that has a body."""
    listed = _first(lines, lambda line: line.role is Role.INGREDIENTS)
    if listed is None and may_list_ingredients:
        listed = _first_ingredient(lines)
    if listed is None:
        heading = _first(lines, lambda line: line.kind is Kind.HEADING and not line.role)
        return heading if heading is not None else _first(lines, lambda line: line.kind is not Kind.NOTE)
    entry = _first(lines, lambda line: line.kind is not Kind.HEADING and not is_sentence(line.text), listed)
    for index in range((listed if entry is None else entry) + 1, len(lines)):
        line = lines[index]
        if line.role in (Role.NOTES, Role.DROPPED):
            break
        opens_list = line.kind is Kind.BULLET and lines[index - 1].kind is Kind.HEADING
        is_paragraph = line.kind is Kind.PLAIN and (not line.depth or not line.text[0].islower())
        if (is_paragraph or opens_list) and is_sentence(line.text):
            return index
    return None


def _first_ingredient(lines: list[Line]) -> int | None:
    """Where a run of short entries begins, some with amounts, before any sentence in a list."""
    start = None
    for index, line in enumerate(lines):
        if line.kind is Kind.HEADING or line.kind is Kind.NOTE:
            start = None
        elif is_sentence(line.text):
            if line.is_item:
                return None
            start = None
        else:
            start = index if start is None else start
            if has_amount(line.text):
                return start
    return None


def _with_ingredients_heading(lines: list[Line]) -> list[Line]:
    if any(line.role is Role.INGREDIENTS for line in lines):
        return lines
    intro = list(takewhile(lambda line: line.role in (None, Role.INTRO), lines))
    start = _first_ingredient(intro)
    if start is None:
        start = _first(intro, lambda line: line.kind is Kind.BULLET and not is_sentence(line.text))
    if start is None:
        return lines
    if start and lines[start - 1].kind is Kind.HEADING:
        start -= 1
    return [*lines[:start], _implied(Role.INGREDIENTS), *lines[start:]]


def _parts(lines: list[Line]) -> Iterator[Part]:
    above: list[Line] = []  # the headings in force, outermost first
    role = Role.INTRO
    for heading, body in _under_headings(lines):
        if heading:
            above = [*(outer for outer in above if _contains(outer, heading)), heading]
        named = next((outer for outer in reversed(above) if outer.role), None)
        role = named.role if named and named.role else _role_from_content(body, previous=role)
        # Steps under "Tip:" carry on after the tip.
        resumes = role is Role.NOTES and heading and _interrupts_steps(above, body)
        label = next((outer.text for outer in reversed(above) if not outer.role), None)
        if resumes:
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


def _interrupts_steps(above: list[Line], body: list[Line]) -> bool:
    inside_steps = (
        len(above) > 1 and above[-1].role is Role.NOTES and any(up.role is Role.STEPS for up in above)
    )
    return inside_steps and bool(_first(body, lambda line: line.kind is Kind.NUMBERED))


def _role_from_content(body: list[Line], previous: Role) -> Role:
    """The role of a part whose heading, such as "Story" or "Topping", stands beside the named ones."""
    items = [line for line in body if line.is_item]
    if previous is Role.INTRO or not body:
        return previous
    if items and _lists_ingredients(items) and (previous is Role.INGREDIENTS or has_amount(items[0].text)):
        return Role.INGREDIENTS
    if any(item.kind is Kind.NUMBERED for item in items) or previous is Role.INGREDIENTS:
        return Role.STEPS if items or all(is_sentence(line.text) for line in body) else Role.NOTES
    return Role.NOTES


def _without_leading_ingredients(part: Part) -> list[Part]:
    """Splits a component, such as a sauce, that lists its own ingredients above its own steps."""
    listed = list(takewhile(lambda line: line.kind is Kind.BULLET and not is_sentence(line.text), part.lines))
    if part.role is Role.STEPS and part.label and listed and has_amount(listed[0].text) and part.is_numbered:
        return [
            Part(Role.INGREDIENTS, part.label, listed),
            Part(Role.STEPS, part.label, part.lines[len(listed) :]),
        ]
    return [part]
