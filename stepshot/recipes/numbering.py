"""Recognises the many ways of numbering steps, and tells them from amounts and references."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from stepshot.recipes.lines import Kind, Line, Role
from stepshot.recipes.prose import has_amount, is_japanese, is_sentence

_CIRCLED = "①-⑳❶-❿➀-➓⑴-⒛㉑-㉟"
STEP_WORD = re.compile(
    r"[【\[]?(?:step|ステップ|手順|工程|作り方|schritt|étape|paso|passo)\s?[#.]?"
    rf"(?:\d{{1,3}}(?!\d)|[{_CIRCLED}]|(?:one|two|three|four|five|six|seven|eight|nine|ten)\b)"
    r"(?![のをにでと])(?: of \d+)?[】\]]?\s?[.:)．：、\-–—]?\s?",
    re.IGNORECASE,
)
NUMBER = re.compile(
    rf"(?:(?P<circled>[{_CIRCLED}])[.．:：、]?|[(（\[［【](?P<bracketed>\d{{1,3}})[)）\]］】]"
    r"|(?P<stopped>\d{1,3})(?:[)）]|[.．、:：](?!\d)\)?|\ufe0f?\u20e3|(?: [-–—] ?|[-–—] )(?![\d ])))\s?"
)
# "2 Add the salt" and "2.180度で焼く" are steps only if a 2 is due.
_BARE_NUMBER = re.compile(r"(\d{1,3})(?:$|\s|[.．](?=\d))")
# Other ways to count. Each is common in other uses, so it marks steps only where they have no numbers.
_SERIES = (
    list("abcdefghijklmnopqrstuvwxyz"),
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv"],
    list("一二三四五六七八九十"),
    [f"#{number}" for number in range(1, 100)],
)
_COUNTER = re.compile(r"\(?(#\d+|[a-z]{1,4}(?=[.)] )|[一-鿿](?=[、．.]))[.):、．]?\s?", re.IGNORECASE)
# Markdown's own items are not counted here, so the next typed number may be well ahead of the last.
_LONGEST_JUMP = 20
_PARTICLE = re.compile("[のをにとがへも]")
_NEXT_NUMBER = re.compile(
    r"(?<=[.!)]) \d{1,2}[.)] (?=[A-Z])|(?<=。) ?(?:\d{1,2}[.．](?!\d)|[①-⑳](?![のをと])) ?"
)


def with_numbers(lines: list[Line]) -> Iterator[Line]:
    numbered = list(_numbered(lines))
    if not any(line.kind is Kind.NUMBERED for line in numbered):
        numbered = _otherwise_counted(numbered)
    # A method that was pasted as one line runs "…well. 2. Add…" together.
    is_run_together = sum(line.kind is Kind.NUMBERED for line in numbered) == 1
    for line in numbered:
        if is_run_together and line.kind is Kind.NUMBERED:
            yield from (replace(line, text=text) for text in _NEXT_NUMBER.split(line.text))
        else:
            yield line


def _numbered(lines: list[Line]) -> Iterator[Line]:
    last = 0
    bare = _bare_numbers(lines)
    for index, line in enumerate(lines):
        if line.kind is Kind.HEADING and line.role:
            last = 0
        mark = NUMBER.match(line.text) if line.kind is Kind.PLAIN else None
        if mark and not _refers_back(mark, last) and not _is_wrapped_figure(line, mark, last):
            last = _value(mark)
            yield Line(Kind.NUMBERED, line.text[mark.end() :])
        elif (loose := _BARE_NUMBER.match(line.text)) and (index in bare or _is_due(line, loose, last)):
            last = int(loose[1])
            yield Line(Kind.NUMBERED, line.text[loose.end() :])
        else:
            yield line


def _value(mark: re.Match[str]) -> int:
    if mark["circled"]:
        return int(unicodedata.numeric(mark["circled"]))
    return int(mark["bracketed"] or mark["stopped"])


def _refers_back(mark: re.Match[str], last: int) -> bool:
    """Whether the line opens like "①を加える", which speaks of an earlier step."""
    return not mark["stopped"] and _value(mark) <= last and bool(_PARTICLE.match(mark.string, mark.end()))


def _is_wrapped_figure(line: Line, mark: re.Match[str], last: int) -> bool:
    """As when "heat the oven to 180. Then…" wraps before the figure, inside a Markdown list."""
    return line.depth > 0 and not line.opens and _value(mark) > last + _LONGEST_JUMP


def _is_due(line: Line, number: re.Match[str], last: int) -> bool:
    is_stopped = line.kind is Kind.PLAIN and number[0][-1] in ".．"
    return is_stopped and int(number[1]) == last + 1 and is_japanese(line.text) and is_sentence(line.text)


def _bare_numbers(lines: list[Line]) -> set[int]:
    """Where lines count 1, 2, 3 with no stop after the number, as they do when pasted from a web page."""
    run: list[int] = []
    role = None
    for index, line in enumerate(lines):
        role = line.role or role
        number = _BARE_NUMBER.match(line.text) if line.kind is Kind.PLAIN and not line.depth else None
        if number and int(number[1]) == len(run) + 1:
            rest = line.text[number.end() :]
            reads_as_step = is_sentence(rest) and not rest[0].islower() if rest else True
            if reads_as_step or (role is Role.STEPS and not has_amount(rest)):
                run.append(index)
    return set(run) if len(run) > 1 else set()


def _otherwise_counted(lines: list[Line]) -> list[Line]:
    """Numbers the lines that count a) b), I. II., 一、二、 or #1 #2."""
    run = max((_counted_run(lines, series) for series in _SERIES), key=len)
    if len(run) < 2:
        return lines
    return [Line(Kind.NUMBERED, run[index]) if index in run else line for index, line in enumerate(lines)]


def _counted_run(lines: list[Line], series: list[str]) -> dict[int, str]:
    """The text after each mark, by the index of its line. A section may start the count again."""
    run: dict[int, str] = {}
    role, due = None, 0
    for index, line in enumerate(lines):
        role = line.role or role
        mark = _COUNTER.match(line.text) if line.kind is Kind.PLAIN else None
        if mark and (counter := mark[1].lower()) in (series[0], *series[due : due + 1]):
            rest = line.text[mark.end() :]
            if role is Role.STEPS or (role is not Role.NOTES and is_sentence(rest)):
                run[index], due = rest, series.index(counter) + 1
    return run
