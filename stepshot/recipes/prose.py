"""Small judgements about a line of English or Japanese."""

import re
from collections.abc import Iterable

JAPANESE = "ぁ-ヿ一-鿿ｦ-ﾟ"
_WIDE = re.compile(f"[{JAPANESE}、。！？：（）「」]")
_SENTENCE_END = re.compile(r"[.!?。．！？♪][\"'”’)）」]*$")
# Plain verb forms end in a u-row kana, but so do foods such as ごぼう and しょうゆ.
_JAPANESE_VERB_END = re.compile(
    r"(?:[一-鿿][ぁ-ん]{0,3}[うくぐすつぬぶむる]|[をにで].*[くぐすぶむる]"
    r"|ます|ださい|完成|[来き]上がり)$"
)
_AMOUNT = re.compile(
    r"^(?:[\d½⅓⅔¼¾⅛]|(?:a |an |one |half a )?(?:pinch|dash|handful|bunch|splash|cups?) )|to taste$"
    r"|(?:[大小]さじ|カップ).{1,12}$|(?:適量|適宜|少々|少量|つまみ|好みで?)[)）]?$"
    r"|\d ?(?:k?g|ml|cc|l|oz|lbs?|cups?|tb?sp|ｇ|[個本枚片丁束缶袋合玉株切尾杯]分?"
    r"|切れ|かけ|パック)(?:[(（].{0,20})?$",
    re.IGNORECASE,
)
# Only these count as markup, so that <A> and <たれ>, which name groups of ingredients, stay text.
_HTML_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|span|div|p|br|hr|img|sub|sup|small|center|font|figure|figcaption|details|summary"
    r"|ol|ul|li|h[1-6])(?:\s[^<>]*)?/?>|<a\s[^<>]*>|</a>"
)


def tidy(text: str) -> str:
    return " ".join(text.split())


def without_tags(text: str) -> str:
    return _HTML_TAG.sub(lambda tag: " " if tag[0].startswith("<br") else "", text)


def is_japanese(text: str) -> bool:
    return _WIDE.search(text) is not None


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-8:]) is not None


def ends_in_verb(text: str) -> bool:
    return _JAPANESE_VERB_END.search(text[-30:]) is not None


def is_closed(text: str) -> bool:
    return ends_sentence(text) or ends_in_verb(text)


def is_sentence(text: str) -> bool:
    """Whether it reads as an instruction or a remark, and not as a name or an entry in a list."""
    if has_amount(text):
        return False
    return is_closed(text) or len(text.split()) > 10


def has_amount(text: str) -> bool:
    """Whether it reads as an ingredient with its quantity."""
    if len(text) > 200 or (is_japanese(text) and is_closed(text)):
        return False
    return _AMOUNT.search(text) is not None


def unwrap(lines: Iterable[str]) -> str:
    """Joins lines with a space, except beside a Japanese character."""
    pieces: list[str] = []
    for line in filter(None, lines):
        if pieces and not is_japanese(pieces[-1][-1] + line[0]):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)


def as_sentences(parts: Iterable[str]) -> str:
    """Joins separate remarks, closing each but the last so that they do not run together."""
    *leading, last = [part for part in parts if part] or [""]
    return unwrap([*map(_closed, leading), last])


def titled(heading: str, text: str) -> str:
    """The text led by its heading, unless it already opens with those words."""
    if not heading or text.startswith(heading):
        return text
    if not text or is_closed(heading):
        return as_sentences([heading, text])
    return f"{heading}：{text}" if is_japanese(heading) else f"{heading}: {text}"


def _closed(text: str) -> str:
    if ends_sentence(text) or text[-1] in ":：,、;":
        return text
    return text + ("。" if is_japanese(text) else ".")
