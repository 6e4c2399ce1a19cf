"""Tells the entries of an ingredient list from its group names and remarks."""

import re
from itertools import pairwise

from stepshot.recipes.lines import Kind, Line
from stepshot.recipes.model import Ingredient
from stepshot.recipes.parts import Part
from stepshot.recipes.prose import ends_in_verb, ends_sentence, has_amount, is_japanese, is_sentence, unwrap

_GROUP = re.compile(
    r"(?:(For (?:the )?\D{1,30}?):?|([^:：\d]{1,40})[:：]|[【<＜〈《\[]([^】>＞〉》\]]{1,20})[】>＞〉》\]])"
)
_LEADER_DOTS = re.compile(r"\s?(?:[…‥]+|[・･.]{3,})\s?")
_AMOUNT_ALONE = re.compile(
    r"(?:各|約)?(?:[大小]さじ[\d/.と½~〜～]+|適量|適宜|少々"
    r"|[\d/.~〜～]+ ?(?:[a-zｇ個本枚片丁束缶袋合玉株]{1,2}|かけ|切れ|パック))"
)


def read_ingredients(part: Part) -> tuple[list[Ingredient], list[str]]:
    """The part's ingredients, and the remarks among them."""
    lines = _with_group_names(part.lines)
    has_items = any(line.is_item for line in lines)
    texts: list[str] = []
    notes: list[str] = []
    target = notes
    for line in lines:
        if target and _continues(line, has_items, in_remark=target is notes):
            target[-1] = _extended(target[-1], line)
        else:
            target = notes if _is_remark(line, has_items) else texts
            target.append(line.text)
    return grouped(texts, part.label), notes


def grouped(texts: list[str], group: str | None = None) -> list[Ingredient]:
    """Entries such as "For the crust:" name the ones after them."""
    ingredients = []
    for text in filter(None, texts):
        if name := _GROUP.fullmatch(text):
            group = name[1] or name[2] or name[3]
        else:
            entries = _entries(_LEADER_DOTS.sub(" ", text).strip())
            ingredients += [Ingredient(entry, group) for entry in entries]
    return ingredients


def _entries(text: str) -> list[str]:
    """Two in 卵1個、牛乳100ml, but one in 塩、こしょう 各少々."""
    pieces = [piece.strip() for piece in text.split("、")]
    are_whole = all(has_amount(piece) and not _AMOUNT_ALONE.fullmatch(piece) for piece in pieces)
    return pieces if are_whole and not re.search("[(（]", text) else [text]


def _with_group_names(lines: list[Line]) -> list[Line]:
    """A lone name that stands out opens a group: "Sauce" among bullets, ■たれ among plain lines."""
    is_bulleted = 2 * sum(line.is_item for line in lines) > len(lines)
    usual, odd = (Kind.BULLET, Kind.PLAIN) if is_bulleted else (Kind.PLAIN, Kind.BULLET)
    named = list(lines)
    for index, (line, after) in enumerate(pairwise(lines)):
        is_alone = after.kind is usual and (not index or lines[index - 1].kind is usual)
        stands_out = line.kind is odd and not line.is_nested and is_alone
        if stands_out and _reads_as_name(line.text) and not _AMOUNT_ALONE.fullmatch(after.text):
            named[index] = Line(Kind.PLAIN, f"{line.text}:")
    return named


def _reads_as_name(text: str) -> bool:
    is_bare = not (has_amount(text) or is_sentence(text) or _GROUP.fullmatch(text))
    return is_bare and text[:1].isalpha() and not text[0].islower() and bool(_GROUP.fullmatch(f"{text}:"))


def _continues(line: Line, has_items: bool, in_remark: bool) -> bool:
    if line.is_item:
        return line.depth > 1 and not has_amount(line.text)
    if line.kind is Kind.NOTE:
        return False
    # Pasted tables put the amount on a line of its own.
    is_amount = (
        not has_items and not in_remark and bool(_AMOUNT_ALONE.fullmatch(line.text)) and " " not in line.text
    )
    return (
        is_amount
        or line.depth > 0
        or (in_remark and not line.opens and (has_items or is_sentence(line.text)))
    )


def _extended(text: str, line: Line) -> str:
    if not line.is_item:
        return f"{text} {line.text}" if has_amount(line.text) else unwrap([text, line.text])
    return f"{text} {line.text}" if text.endswith((":", "：", ".")) else f"{text}, {line.text}"


def _is_remark(line: Line, has_items: bool) -> bool:
    if line.is_item:
        return False
    if has_items and line.text.startswith("("):
        return True
    if line.text.endswith(":") and not _GROUP.fullmatch(line.text):
        return True
    if line.kind is Kind.NOTE:
        return not has_amount(line.text)  # "＊しょうゆ 大さじ1" is an ingredient, marked as one of a group.
    # Without bullets to go by, a long entry is still an entry unless it closes as a sentence does.
    closes = ends_in_verb(line.text) or (ends_sentence(line.text) and len(line.text.split()) > 4)
    return is_sentence(line.text) and (has_items or closes or is_japanese(line.text) or line.opens)
