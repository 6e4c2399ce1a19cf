"""Recognises the headings, bullets and notes that people type and Markdown does not know."""

import re
from collections.abc import Iterator
from dataclasses import replace

from stepshot.recipes.headings import is_fact, names_stage, role_named, servings_stated
from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line, Role
from stepshot.recipes.numbering import NUMBER, STEP_WORD, with_numbers
from stepshot.recipes.pasted import without_page_traces
from stepshot.recipes.prose import ends_in_verb, is_japanese

_BULLET = re.compile(r"(?:[・･•‣◦▪▢☐✓✔]\ufe0f?|[-–—－](?![\d\-–—－])|\[[ xX]\])\s?")
_SYMBOLS = "●○◯■□◆◇▶►▼➤🔸🔹🔶🔷✅☑👉"
_HYPHENED = re.compile(r"^-\d", re.MULTILINE)
_NOTE = re.compile(
    r"[※＊†]|\*\s?\w|p\.?s[.:]? |https?://\S+$|originally published|adapted from|recipe (?:from|by)\b", re.I
)
_LABELLED = re.compile(r"([^:：】]{1,30}[:：】])\s?(.+)")
_BRACKETED = re.compile(r"[【\[［<＜〈《〔]([^】\]］>＞〉》〕]{1,30})[】\]］>＞〉》〕]")
_RULE = re.compile(r"[-=_*~─━―ー＝〜]{3,}")
_HASHES = re.compile(r"([#＃]{1,6})\s?(?=[^\d#＃])")
_LONGEST_LABEL_WORDS = 8


def with_typed_marks(lines: list[Line]) -> list[Line]:
    whole = "\n".join(line.text for line in lines)
    # In "●を混ぜる" the symbol names the ingredients that carry it, so they must keep it.
    bullets = {mark for mark in _SYMBOLS if not re.search(rf"[^\n{mark}]{mark}.|{mark}を", whole)}
    # One line that opens like "-18°C" is a figure. Several are a list.
    bullets |= {"-"} if len(_HYPHENED.findall(whole)) > 1 else set()
    marked = without_page_traces([new for line in lines for new in _marked(line, bullets)])
    kept = [line for line in with_numbers(marked) if line.text or line.kind in (Kind.RULE, Kind.NUMBERED)]
    return [_unless_inside_step(kept, index) for index in range(len(kept))]


def _unless_inside_step(lines: list[Line], index: int) -> Line:
    """In the middle of a numbered step, "Then add:" is part of its text and not a heading."""
    line = lines[index]
    if line.kind is not Kind.HEADING or line.opens or lines[index - 1].kind is not Kind.NUMBERED:
        return line
    if [after.kind for after in lines[index + 1 : index + 2]] == [Kind.NUMBERED]:
        return line
    return Line(Kind.PLAIN, line.text + ("：" if is_japanese(line.text) else ":"), opens=False)


def _marked(line: Line, bullets: set[str]) -> Iterator[Line]:
    text = line.text
    if line.kind is Kind.PLAIN and (hashes := _HASHES.match(text)) and "#" not in text[hashes.end() :]:
        line = Line(Kind.HEADING, text[hashes.end() :], level=len(hashes[1]))
    if (step := STEP_WORD.match(line.text)) and not (line.depth and _is_wrapped(line)):
        yield Line(Kind.NUMBERED, line.text[step.end() :], level=line.level or TYPED_LEVEL)
    elif line.kind is Kind.HEADING:
        yield _heading(line)
    elif line.kind is Kind.BULLET:
        yield replace(line, text=text[box.end() :]) if (box := _BULLET.match(text)) else line
    elif line.kind is Kind.PLAIN:
        yield from _marked_plain(line, bullets)
    else:
        yield line


def _is_wrapped(line: Line) -> bool:
    return not line.opens and line.text[0].islower() and not line.text.endswith(":")


def _heading(line: Line) -> Line:
    number = NUMBER.match(line.text)
    text = line.text[number.end() :] if number else line.text
    role = role_named(text)
    if number and not role:
        return Line(Kind.NUMBERED, text, level=line.level)
    return replace(line, text=text.rstrip(":： "), role=role)


def _marked_plain(line: Line, bullets: set[str]) -> Iterator[Line]:
    text = line.text
    labelled = _LABELLED.fullmatch(text)
    label_role = role_named(labelled[1]) if labelled else None
    if _RULE.fullmatch(text):
        yield Line(Kind.RULE)
    elif (role := role_named(text)) and not _is_wrapped(line) and not text.endswith("."):
        yield Line(Kind.HEADING, text.rstrip(":： "), level=TYPED_LEVEL, role=role)
    elif labelled and label_role in (Role.INGREDIENTS, Role.STEPS) and not is_fact(text):
        yield Line(Kind.HEADING, labelled[1], level=TYPED_LEVEL, role=label_role)
        yield from _listed_inline(labelled[2], label_role)
    elif label_role is Role.NOTES or _NOTE.match(text):
        yield Line(Kind.NOTE, text)
    elif bullet := _BULLET.match(text):
        yield Line(Kind.BULLET, text[bullet.end() :], depth=line.depth + 1)
    elif text[0] in bullets:
        yield Line(Kind.BULLET, text[1:].strip(f" \ufe0f{text[0]}"), depth=line.depth + 1)
    elif label := _label(line):
        yield Line(Kind.HEADING, label, level=TYPED_LEVEL, opens=line.opens)
    else:
        yield line


def _listed_inline(text: str, role: Role) -> list[Line]:
    """What follows "Ingredients:" or "Method:" on the same line."""
    if role is Role.STEPS:
        return [Line(Kind.PLAIN, text)]
    return [
        Line(Kind.BULLET, part.strip(" .。"), depth=1) for part in re.split(r"[、;]|, (?![^()]*\))", text)
    ]


def _label(line: Line) -> str | None:
    """The name in a line such as "For the sauce:" or "【たれ】"."""
    text = line.text
    if NUMBER.match(text) or servings_stated(text) or (line.depth and line.opens):
        return None
    if is_japanese(text) and names_stage(text):
        return text
    if bracketed := _BRACKETED.fullmatch(text):
        return bracketed[1]
    is_short = len(text.split()) <= _LONGEST_LABEL_WORDS and len(text) < (20 if is_japanese(text) else 60)
    if text[-1] in ":：" and is_short and not text[0].islower() and not ends_in_verb(text[:-1]):
        return text[:-1].strip()
    return None
