"""Tells the steps of a method from the remarks around them."""

from dataclasses import dataclass, field

from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line
from stepshot.recipes.model import Step
from stepshot.recipes.paragraphs import paragraphs, unwrapped
from stepshot.recipes.parts import Part
from stepshot.recipes.prose import as_sentences, ends_in_verb, ends_sentence, titled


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
        whole = unwrapped(part.lines)
        method.notes.extend(line.text for line in whole if line.kind is Kind.NOTE)
        lines = [line for line in whole if line.kind is not Kind.NOTE]
        if part.is_numbered:
            _add_numbered(method, lines, part.label)
        elif has_numbers and (not part.label or (part is parts[-1] and part.lines[0].is_item)):
            method.notes.extend(titled(part.label or "", text) for text in paragraphs(lines))
        elif one_per_heading and part.label:
            method.steps.append(Step(titled(part.label, as_sentences(line.text for line in lines))))
        else:
            method.steps.extend(Step(text, part.label) for text in _unnumbered(lines))
    return Method([step for step in method.steps if step.text], method.notes)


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
    if (
        first.level
        and (first.level < TYPED_LEVEL or len(lines) == start + 2)
        and not ends_sentence(first.text)
    ):
        return len(lines)
    for index in range(start + 1, len(lines)):
        line = lines[index]
        is_its_text = index == start + 1 and (not first.text or first.text[-1] in ":：")
        if not line.hangs and not is_its_text:
            return index
    return len(lines)
