"""Tells the steps of a method from the remarks around them."""

from dataclasses import dataclass, field

from stepshot.recipes.lines import Kind, Line
from stepshot.recipes.model import Step
from stepshot.recipes.parts import Part
from stepshot.recipes.prose import (
    as_sentences,
    ends_in_verb,
    ends_sentence,
    is_closed,
    is_japanese,
    titled,
    unwrap,
)

# An editor that wraps lines does so at 50 columns or more.
_WRAPPED_COLUMNS = 50


@dataclass(frozen=True)
class Method:
    steps: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_method(parts: list[Part]) -> Method:
    method = Method()
    parts = [part for part in parts if part.lines]
    has_numbers = any(part.is_numbered for part in parts)
    one_per_heading = not has_numbers and _headings_are_steps(parts)
    for part in parts:
        method.notes.extend(line.text for line in unwrapped(part.lines) if line.kind is Kind.NOTE)
        lines = [line for line in unwrapped(part.lines) if line.kind is not Kind.NOTE]
        if part.is_numbered:
            _add_numbered(method, lines, part.label)
        elif has_numbers and (not part.label or (part is parts[-1] and part.lines[0].is_item)):
            method.notes.extend(titled(part.label or "", text) for text in paragraphs(lines))
        elif one_per_heading and part.label:
            method.steps.append(Step(titled(part.label, as_sentences(line.text for line in lines))))
        else:
            method.steps.extend(Step(text, part.label) for text in _unnumbered(lines))
    return Method([step for step in method.steps if step.text], method.notes)


def unwrapped(lines: list[Line]) -> list[Line]:
    """The lines, with each that only finishes the one before it joined to that one."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and line.kind is Kind.PLAIN and not line.opens and _runs_on(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [
        Line(
            first.kind,
            unwrap(line.text for line in [first, *rest]),
            first.level,
            None,
            first.depth,
            first.opens,
        )
        for first, *rest in runs
    ]


def paragraphs(lines: list[Line]) -> list[str]:
    """One text for each paragraph, and for each list item with all that hangs under it."""
    groups: list[list[str]] = []
    for line in lines:
        hangs = line.depth > 1 if line.is_item else line.depth > 0 or not line.opens
        if groups and hangs:
            groups[-1].append(line.text)
        else:
            groups.append([line.text])
    return [as_sentences(group) for group in groups]


def _runs_on(run: list[Line], line: Line) -> bool:
    before, after = run[-1].text, line.text
    if not before or is_closed(before):
        return False
    in_list = run[0].is_item or line.depth > 0
    if is_japanese(before):
        return before[-1] in "、をにはがでとての" or (in_list and 2 * len(before) >= _WRAPPED_COLUMNS)
    if before[-1] in ",;" or (in_list and len(before) >= _WRAPPED_COLUMNS):
        return True
    # A line without a capital finishes a sentence, unless the writer uses none.
    return not after[0].isupper() and (in_list or run[0].text[:1].isupper() or after[0] == "(")


def _headings_are_steps(parts: list[Part]) -> bool:
    """Whether each heading names one action, and not a component that has steps of its own."""
    labelled = [part for part in parts if part.label]
    single = [part for part in labelled if ends_in_verb(part.label or "") or len(paragraphs(part.lines)) == 1]
    actions = [part for part in labelled if ends_in_verb(part.label or "")]
    return len(labelled) > 1 and (len(single) == len(labelled) or 2 * len(actions) >= len(labelled))


def _unnumbered(lines: list[Line]) -> list[str]:
    """A step for each item or paragraph or, if no line is blank, for each line."""
    texts = paragraphs(lines)
    if len(texts) == 1 and not lines[0].is_item:
        return [line.text for line in lines]
    return texts


def _add_numbered(method: Method, lines: list[Line], section: str | None) -> None:
    starts = [index for index, line in enumerate(lines) if line.kind is Kind.NUMBERED and line.depth <= 1]
    starts = starts or [index for index, line in enumerate(lines) if line.kind is Kind.NUMBERED]
    method.notes.extend(paragraphs(lines[: starts[0]]))
    for start, end in zip(starts, [*starts[1:], _end_of_last_step(lines, starts[-1])], strict=True):
        first, body = lines[start], as_sentences(line.text for line in lines[start + 1 : end])
        text = titled(first.text, body) if first.level and body else as_sentences([first.text, body])
        method.steps.append(Step(text, section))
    method.notes.extend(paragraphs(lines[end:]))


def _end_of_last_step(lines: list[Line], start: int) -> int:
    """Paragraphs after the list are closing remarks, except those that a heading such as "Step 3" opens."""
    first = lines[start]
    if first.level and (first.level <= 6 or len(lines) == start + 2) and not ends_sentence(first.text):
        return len(lines)
    for index in range(start + 1, len(lines)):
        line = lines[index]
        is_its_text = index == start + 1 and (not first.text or first.text[-1] in ":：")
        hangs = line.depth > 1 if line.is_item else line.depth > 0 or not line.opens
        if not hangs and not is_its_text:
            return index
    return len(lines)
