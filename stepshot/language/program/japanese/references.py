"""Japanese words that point at food without naming it."""

import re
import unicodedata

from stepshot.language.program.frame import Mention
from stepshot.language.program.japanese.predicates import Morpheme
from stepshot.language.wordset import wordset

GROUP_MARK = re.compile(r"[★☆◎●○〇◯◆◇■□▲△▼▽＊*♡♥]|(?<![A-Za-z0-9])[A-EＡ-Ｅ](?![A-Za-z])")
_PRONOUNS = wordset("それ これ そこ それら これら もの 物 上 中 表面 両面")
_EVERYTHING = wordset("全体 全て すべて 全部")
_ON_TOP = wordset("上 表面 両面 片面")
KINDS_OF_FOOD = wordset("seasoning spice sauce vegetable flour")
_AFTER_REFERENCE = wordset("を は も ： : に へ で から の 、 , ， と や ・ および 及び")


def reference_at(words: list[Morpheme], index: int) -> Mention | None:
    """A step (①, 2の), a group (★, A) or a pronoun."""
    word = words[index]
    previous = words[index - 1] if index else None
    following = words[index + 1].text if index + 1 < len(words) else ""
    if GROUP_MARK.fullmatch(word.text):
        marked = words[index + 1].entity if following else None
        if marked and marked.tag == "F" and marked.concept and marked.concept not in KINDS_OF_FOOD:
            return None  # ★しょうゆ is the soy sauce, not its whole group
        return Mention("group", "object", unicodedata.normalize("NFKC", word.text), "seasoning")
    if word.text in _PRONOUNS:
        return Mention("it", "object", word.text, preposition="on" if word.text in _ON_TOP else None)
    if word.text in _EVERYTHING:
        return Mention("all", "object", word.text)
    is_measure = word.entity and word.entity.tag != "F" and word.entity.text != word.text
    if not word.text.isdigit() or len(word.text) > 3 or is_measure:
        return None
    circled = not word.text.isdecimal()
    if circled and not previous and following not in _AFTER_REFERENCE:
        return None  # a list number
    is_amount = previous and (
        previous.text in ("/", "／", ".", "〜", "～") or previous.pos.startswith("名詞")
    )
    bare = following in ("の", "を", "に", "と", "へ", "で", ")", "）", "】", "]", "」")
    bare |= following == "、" and previous is not None and previous.text in ("に", "と", "、")  # 鍋に1、水を
    if circled or (bare and (not is_amount or (previous and previous.text in ("手順", "工程")))):
        return Mention("step", "object", "".join(str(unicodedata.digit(c)) for c in word.text))
    return None
