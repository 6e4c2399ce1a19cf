"""Entities that are built around a number: durations, temperatures, sizes and amounts."""

import re
from collections.abc import Iterator

from stepshot.language.entities.mention import Mention
from stepshot.language.model import Tag

_FRACTIONS = "½⅓⅔¼¾⅛"

_EN_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty"
_EN_NUMBER = rf"(?:\d{{1,5}}(?:[./]\d+| \d/\d| ?[{_FRACTIONS}])?|[{_FRACTIONS}]|(?:{_EN_WORDS})\b)"
_EN_RANGE = rf"(?<![\w/.]){_EN_NUMBER}(?: ?(?:-|–|to|or|x) ?{_EN_NUMBER})?"
_EN_UNITS = (
    r"k?g|grams?|ml|l|lit(?:re|er)s?|oz|ounces?|lbs?|pounds?|cups?|tbsp|tsp|(?:table|tea)spoons?|pints?"
)
_ENGLISH: tuple[tuple[Tag, str], ...] = (
    (
        "D",
        rf"(?:\b(?:about|around|approximately|at least|another) )?"
        rf"(?:{_EN_RANGE}|\b(?:half an|an?|a few|a couple of|several))"
        rf" ?(?:more )?(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week)s?\b|\bovernight\b",
    ),
    ("St", rf"{_EN_RANGE} ?(?:(?:[°º]|degrees?)(?: ?[CF]\b)?|[CF]\b)|\bgas (?:mark )?\d\b"),
    ("Sf", rf"{_EN_RANGE} ?-?(?:cm|mm|inch(?:es)?)\b"),
    ("Q", rf"{_EN_RANGE} ?(?:{_EN_UNITS})\b|\b(?:half|remaining|rest(?= of)|pinch|handful|dash)\b"),
)

_JA_NUMBER = (
    rf"(?:\d{{1,5}}(?:[./／．]\d+|分の\d|と\d[/／]\d)?|[一二三四五六七八九十半数{_FRACTIONS}]{{1,3}})"
)
_JA_RANGE = rf"(?<!\d)約?{_JA_NUMBER}(?: ?[〜～~\-－ー、,] ?{_JA_NUMBER})?"
_JA_ROUGHLY = "(?:程度|ほど|くらい|ぐらい|位|程|前後|以上|弱(?!火)|強(?!火))?"
_JA_UNITS = (
    "[kｋ]?[gｇ]|[mｍ][lｌL]|[cｃ]{2}|グラム|キロ|リットル|カップ|合(?!わ)|個|本|枚|片|かけ|切れ|束|袋|缶|丁|杯|滴"
    "|尾|匹|株|房|粒|玉(?!ね|葱|子)|量|パック|オンス|ポンド|つ"
)
_JAPANESE: tuple[tuple[Tag, str], ...] = (
    ("Sf", rf"{_JA_RANGE} ?(?:等分|つ割り|倍(?:の大きさ)?)|(?:\d[/／]\d|\d分の\d|\dつ|半分)(?=に)"),
    (
        "D",
        rf"(?!半分|十分[にな]){_JA_RANGE} ?"
        r"(?:時間半?(?:\d+分)?|分(?!の\d|立|目|通)(?:\d+秒|半|間)?|秒間?|日間?|晩|週間)"
        rf"{_JA_ROUGHLY}|ひと晩|しばらく",
    ),
    ("St", rf"(?![一二]度){_JA_RANGE} ?(?:℃|°[CF]?|度|[WＷwｗ]|ワット){_JA_ROUGHLY}"),
    (
        "Sf",
        rf"{_JA_RANGE} ?(?:[cmｃｍ][mｍ]|[㎝㎜]|センチ|ミリ(?!リ)|インチ){_JA_ROUGHLY}"
        r"(?:の?(?:幅|角|厚さ|厚|長さ|大きさ|四方)(?!切))?",
    ),
    (
        "Sf",
        "(?:食べ(?:やす|易)い|適当な|お?好みの|好きな|同じ|均[一等]な|[一ひ]と?口大?の)(?:大きさ|長さ|厚さ|サイズ|幅)"
        "|食べ(?:やす|易)く",
    ),
    (
        "Q",
        rf"(?:[大小](?:さじ|匙)|カップ) ?{_JA_RANGE}杯?|{_JA_RANGE} ?(?:{_JA_UNITS})分?"
        r"|少々|少量|適量|半量|半分|全量|残り(?=[のをは])|ひとつまみ|たっぷり|ひたひた",
    ),
)


def _compiled(pattern: str) -> re.Pattern[str]:
    """A space in a pattern stands for any short gap, such as a line break."""
    return re.compile(pattern.replace(" ", r"(?:\s{1,3})"), re.IGNORECASE)


_PATTERNS = {
    language: [(tag, _compiled(pattern)) for tag, pattern in table]
    for language, table in (("en", _ENGLISH), ("ja", _JAPANESE))
}


def find_measures(text: str, language: str) -> Iterator[Mention]:
    """Matches may overlap; the earlier one is the better reading."""
    for tag, pattern in _PATTERNS[language]:
        for match in pattern.finditer(text):
            yield Mention(match.start(), match.end(), tag, match[0])
