"""Supplies the headings that a recipe leaves out, from the shape of its lines."""

from collections.abc import Callable, Collection
from itertools import takewhile

from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line, Role
from stepshot.recipes.prose import has_amount, is_closed, is_sentence

# Enough to tell what kind of list it is.
_TELLING_LINES = 20


def with_implied_headings(lines: list[Line], elsewhere: Collection[Role]) -> list[Line]:
    """Looks for the steps and the ingredients, unless the recipe has them `elsewhere`."""
    lines = [line for line in _with_recipemd_headings(lines) if line.kind is not Kind.RULE]
    if Role.STEPS not in elsewhere:
        lines = _with_steps_heading(lines, may_list_ingredients=Role.INGREDIENTS not in elsewhere)
    return lines if Role.INGREDIENTS in elsewhere else _with_ingredients_heading(lines)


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
    if not lists_ingredients([line for line in middle if line.is_item and line.depth <= 1]):
        return lines
    # Its tags and yields are emphasised paragraphs, and a bold one has been taken for a heading.
    head = [Line(Kind.PLAIN, f"Yield: {line.text}") if _is_yield(line) else line for line in head]
    return [*head, _implied(Role.INGREDIENTS), *middle, _implied(Role.STEPS), *tail]


def _is_yield(line: Line) -> bool:
    return line.level == TYPED_LEVEL and has_amount(line.text)


def lists_ingredients(items: list[Line]) -> bool:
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
    headings = [index for index, line in enumerate(lines) if _is_unnamed_heading(line)]
    own = max((index for index in headings if index < start), default=None)
    if own is not None and headings[-1] > start and all(line.is_item for line in lines[own + 1 : start]):
        is_component = own + 1 == start or _is_mixed(
            lines[min(index for index in headings if index > start) :]
        )
        start = own if is_component else start
    elif own == start - 1:
        # A lone heading above the steps names them, in words or a language that is not listed.
        return [*lines[:own], _implied(Role.STEPS), *lines[start:]]
    return [*lines[:start], _implied(Role.STEPS), *lines[start:]]


def _is_unnamed_heading(line: Line) -> bool:
    return line.kind is Kind.HEADING and not line.role


def _is_mixed(headed: list[Line]) -> bool:
    """Whether the first part has both a list and numbered steps, as a component of a dish does."""
    kinds = {line.kind for line in takewhile(lambda line: line.kind is not Kind.HEADING, headed[1:])}
    return {Kind.BULLET, Kind.NUMBERED} <= kinds


def _run(lines: list[Line], start: int) -> list[Line]:
    """The line and the rest of its list or paragraph."""
    first, *rest = lines[start : start + _TELLING_LINES]
    return [
        first,
        *takewhile(lambda line: line.kind is first.kind and (line.is_item or not line.opens), rest),
    ]


def _first_numbered_step(lines: list[Line]) -> int | None:
    role = None
    for index, line in enumerate(lines):
        role = line.role if line.kind is Kind.HEADING else role
        if line.kind is not Kind.NUMBERED or role in (Role.NOTES, Role.DROPPED):
            continue
        if not line.text or is_sentence(line.text):
            return index
        before = lines[index - 1] if index else Line(Kind.RULE)
        opens_list = before.kind is not Kind.NUMBERED and before.role is not Role.INGREDIENTS
        if opens_list and not lists_ingredients(_run(lines, index)):
            return index
    return None


def _first_unnumbered_step(lines: list[Line], may_list_ingredients: bool) -> int | None:
    """The first sentence after the ingredients or, where none are listed, the first line that has a body."""
    if (named := _first(lines, lambda line: line.role is Role.INGREDIENTS)) is not None:
        return _first_step_after_list(lines, named)
    listed = _first_ingredient(lines) if may_list_ingredients else None
    if listed is not None:
        start = _first_step_after_list(lines, listed)
        if start is not None or 2 * sum(has_amount(line.text) for line in lines) >= len(lines):
            return start
    heading = _first(lines, _is_unnamed_heading)
    return heading if heading is not None else _first(lines, lambda line: line.kind is not Kind.NOTE)


def _first_step_after_list(lines: list[Line], listed: int) -> int | None:
    entry = _first(lines, lambda line: line.kind is not Kind.HEADING and not is_sentence(line.text), listed)
    for index in range((listed if entry is None else entry) + 1, len(lines)):
        if lines[index].role in (Role.NOTES, Role.DROPPED):
            break
        if _opens_method(lines[index - 1], _run(lines, index)):
            return index
    return None


def _opens_method(before: Line, run: list[Line]) -> bool:
    line = run[0]
    sentences = [is_sentence(other.text) for other in run]
    if line.kind is Kind.BULLET:
        return all(sentences) and (len(run) > 1 or before.kind is Kind.HEADING)
    if line.kind is not Kind.PLAIN or _lists_amounts(run):
        return False
    if not line.opens:
        return is_closed(line.text) and all(sentences[:2]) and not (line.depth and line.text[0].islower())
    ends_list = before.kind is Kind.BULLET or not before.opens
    return not line.depth and (sentences[0] or (ends_list and len(line.text.split()) > 1))


def _lists_amounts(run: list[Line]) -> bool:
    return 3 * sum(has_amount(line.text) for line in run) >= len(run)


def _first_ingredient(lines: list[Line]) -> int | None:
    """Where a run of entries begins, before any list of sentences."""
    start = None
    for index, line in enumerate(lines):
        if line.role not in (None, Role.INTRO):
            break
        if _opens_ingredients(lines, index):
            return index
        if line.is_item and is_sentence(line.text):
            break
        if line.kind in (Kind.HEADING, Kind.NOTE) or is_sentence(line.text) or is_closed(line.text):
            start = None
        elif has_amount(line.text):
            return index if start is None else start
        elif start is None:
            start = index
    return None


def _opens_ingredients(lines: list[Line], index: int) -> bool:
    """Whether a list starts here that gives amounts, or has no sentences although the text after it has."""
    line, run = lines[index], _run(lines, index)
    is_inside = not line.opens or (line.is_item and index > 0 and lines[index - 1].is_item)
    if is_inside or len(run) < 2 or is_closed(line.text):
        return False
    after = lines[index + len(run) :][:_TELLING_LINES]
    method_follows = sum(other.kind is Kind.NUMBERED or is_closed(other.text) for other in after) > 1
    is_bare = line.kind is not Kind.NUMBERED and not any(is_closed(other.text) for other in run)
    return (len(run) > 2 and _lists_amounts(run)) or (is_bare and method_follows)


def _with_ingredients_heading(lines: list[Line]) -> list[Line]:
    if any(line.role is Role.INGREDIENTS for line in lines):
        return lines
    intro = list(takewhile(lambda line: line.role in (None, Role.INTRO), lines))
    start = _first_ingredient(lines)
    if start is None:
        start = _first(intro, lambda line: line.kind is Kind.BULLET and not is_sentence(line.text))
    if start is None:
        return lines
    if start and lines[start - 1].kind is Kind.HEADING:
        start -= 1
    return [*lines[:start], _implied(Role.INGREDIENTS), *lines[start:]]
