"""Joins the lines that a writer or an editor has broken."""

from dataclasses import replace

from stepshot.recipes.lines import Kind, Line
from stepshot.recipes.prose import as_sentences, is_closed, is_japanese, unwrap

# An editor that wraps lines does so at 50 columns or more.
_WRAPPED_COLUMNS = 50


def unwrapped(lines: list[Line]) -> list[Line]:
    """The lines, with each that only finishes the one before it joined to that one."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and line.kind is Kind.PLAIN and not line.opens and _runs_on(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [replace(run[0], text=unwrap(line.text for line in run)) for run in runs]


def paragraphs(lines: list[Line]) -> list[str]:
    """One text for each paragraph, and for each list item with all that hangs under it."""
    groups: list[list[str]] = []
    for line in lines:
        if groups and line.hangs:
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
