"""Recognises the headings, numbers and bullets that people type and Markdown does not know."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from stepshot.recipes.headings import is_fact, role_named, servings_stated
from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line, Role
from stepshot.recipes.prose import ends_in_verb, has_amount, is_japanese, is_sentence

_CIRCLED = "①-⑳❶-❿➀-➓⑴-⒛㉑-㉟"
_STEP_WORD = re.compile(
    r"[【\[]?(?:step|ステップ|手順|工程|作り方|schritt|étape|paso|passo)\s?[#.]?"
    rf"(?:\d{{1,3}}(?!\d)|[{_CIRCLED}]|(?:one|two|three|four|five|six|seven|eight|nine|ten)\b)"
    r"(?![のをにでと])(?: of \d+)?[】\]]?\s?[.:)．：、\-–—]?\s?",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    rf"(?:(?P<circled>[{_CIRCLED}])[.．:：、]?|[(（\[［【](?P<bracketed>\d{{1,3}})[)）\]］】]"
    r"|(?P<stopped>\d{1,3})(?:[)）]|[.．、:：](?!\d)\)?|\ufe0f?\u20e3| [-–—] (?!\d)))\s?"
)
# "2 Add the salt" and "2.180度で焼く" are steps only if a 2 is due.
_BARE_NUMBER = re.compile(r"(\d{1,3})(?:$|\s|[.．](?=\d))")
_PARTICLE = re.compile("[のをにとがへも]")
_BULLET = re.compile(r"(?:[・･•‣◦▪▢☐✓✔]\ufe0f?|[-–—－](?![\d\-–—－])|\[[ xX]\])\s?")
_SYMBOLS = "●○◯■□◆◇▶►▼"
_NOTE = re.compile(
    r"[※＊†]|\*\s?\w|https?://\S+$|originally published|adapted from|recipe (?:from|by)\b", re.I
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
    marked = [new for line in lines for new in _marked(line, bullets)]
    return [line for line in _numbered(marked) if line.text or line.kind in (Kind.RULE, Kind.NUMBERED)]


def _marked(line: Line, bullets: set[str]) -> Iterator[Line]:
    text = line.text
    if line.kind is Kind.PLAIN and (hashes := _HASHES.match(text)) and "#" not in text[hashes.end() :]:
        line = Line(Kind.HEADING, text[hashes.end() :], level=len(hashes[1]))
    if step := _STEP_WORD.match(line.text):
        yield Line(Kind.NUMBERED, line.text[step.end() :], level=line.level or TYPED_LEVEL)
    elif line.kind is Kind.HEADING:
        yield _heading(line)
    elif line.kind is Kind.BULLET:
        yield replace(line, text=text[box.end() :]) if (box := _BULLET.match(text)) else line
    elif line.kind is Kind.PLAIN:
        yield from _marked_plain(line, bullets)
    else:
        yield line


def _heading(line: Line) -> Line:
    number = _NUMBER.match(line.text)
    text = line.text[number.end() :] if number else line.text
    role = role_named(text)
    if number and not role:
        return Line(Kind.NUMBERED, text, level=line.level)
    return replace(line, text=text.rstrip(":： "), role=role)


def _marked_plain(line: Line, bullets: set[str]) -> Iterator[Line]:
    text = line.text
    labelled = _LABELLED.fullmatch(text)
    label_role = role_named(labelled[1]) if labelled else None
    is_wrapped = not line.opens and text[0].islower() and not text.endswith(":")
    if _RULE.fullmatch(text):
        yield Line(Kind.RULE)
    elif (role := role_named(text)) and not is_wrapped and not text.endswith("."):
        yield Line(Kind.HEADING, text.rstrip(":： "), level=TYPED_LEVEL, role=role)
    elif labelled and label_role in (Role.INGREDIENTS, Role.STEPS) and not is_fact(text):
        yield Line(Kind.HEADING, labelled[1], level=TYPED_LEVEL, role=label_role)
        yield from _listed_inline(labelled[2], label_role)
    elif label_role is Role.NOTES or _NOTE.match(text):
        yield Line(Kind.NOTE, text)
    elif bullet := _BULLET.match(text):
        yield Line(Kind.BULLET, text[bullet.end() :], depth=line.depth + 1)
    elif text[0] in bullets:
        yield Line(Kind.BULLET, text[1:].strip(), depth=line.depth + 1)
    elif label := _label(line):
        yield Line(Kind.HEADING, label, level=TYPED_LEVEL)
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
    if _NUMBER.match(text) or servings_stated(text) or (line.depth and line.opens):
        return None
    if bracketed := _BRACKETED.fullmatch(text):
        return bracketed[1]
    is_short = len(text.split()) <= _LONGEST_LABEL_WORDS and len(text) < (20 if is_japanese(text) else 60)
    if text[-1] in ":：" and is_short and not text[0].islower() and not ends_in_verb(text[:-1]):
        return text[:-1].strip()
    return None


def _numbered(lines: list[Line]) -> Iterator[Line]:
    last = 0
    bare = _bare_numbers(lines)
    for index, line in enumerate(lines):
        if line.kind is Kind.HEADING and line.role:
            last = 0
        mark = _NUMBER.match(line.text) if line.kind is Kind.PLAIN else None
        if mark and not _refers_back(mark, last):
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
