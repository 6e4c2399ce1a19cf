"""Japanese verbs: what the cook does (Ac) and what the food does (Af)."""

import re
from collections.abc import Iterator, Sequence

from stepshot.language.entities.japanese.clause import CAUSATIVE, TaggedStep
from stepshot.language.entities.japanese.light_verb import light_verb
from stepshot.language.entities.japanese.words import Word, dictionary_form, word_at
from stepshot.language.entities.mention import Mention, covered
from stepshot.language.lexicon.concepts import Concept, lookup
from stepshot.language.lexicon.idioms import NO_ACTION, idiom
from stepshot.language.lexicon.spelling import verbs_with_stem
from stepshot.language.model import Tag

# After て these only colour the verb before them.
_AUXILIARIES = {
    *("おく", "置く", "いる", "くる", "来る", "いく", "行く"),
    *("みる", "見る", "しまう", "あげる", "やる"),
}
_NO_ACTION = {
    *("ある", "いる", "いう", "言う", "よる", "思う", "いただく", "頂く", "くださる", "下さる", "もらう"),
    *("対する", "沿う", "応じる", "従う", "すぎる", "過ぎる", "かかる", "分かる", "わかる", "構う", "経つ"),
    *("引き続く", "忘れる", "違う", "合う", "感じる", "始める", "続ける", "終わる", "終える", "かぶる"),
}
_COMPOUND_ENDING = re.compile(
    "(?:入|い)れる|(?:合|あ)わせる|(?:込|こ)む|(?:上|あ)(?:げ|が)る|(?:付|つ)ける|かける|(?:出|だ)す|(?:取|と)る"
    "|(?:混|ま)ぜる|直す|(?:絡|から)める|(?:切|き)る|落とす|(?:分|わ)ける|ほぐす|(?:潰|つぶ)す|広げる|(?:詰|つ)める|回す"
)
_TENDENCY = {"やすい", "易い", "にくい", "づらい"}  # 混ぜやすい is no mixing
_OVEN = "オーブン"
_OVENWARE = ("oven", "baking", "cake", "loaf", "muffin", "pie", "mold")
_TEMPERATURE = re.compile(r"\d{3}\s?[℃°度]")


def find_verbs(words: Sequence[Word], nouns: Sequence[Mention]) -> Iterator[Mention]:
    taken = covered(nouns)
    step = TaggedStep(words, {noun.end: noun for noun in nouns})
    heat = ""  # the pan or heat source last named, which tells frying from baking
    end = 0
    for start, word in enumerate(words):
        if noun := step.ending_at.get(word.end):
            heat = _heat_source(noun, heat)
        if start >= end and word.start not in taken and _opens_verb(words, start):
            end = _end_of_compound(words, start)
            mention = light_verb(step, start) if word.lemma == "する" else _verb(step, start, end, heat)
            yield from [mention] if mention else []


def _heat_source(noun: Mention, earlier: str) -> str:
    if noun.tag == "St" and _TEMPERATURE.search(noun.lemma):
        return earlier or _OVEN
    tool = lookup(noun.concept or "", "en", "T") if noun.tag == "T" else None
    if tool is None or tool.category not in ("cookware", "heat source") or tool.name == "heat":
        return earlier
    return _OVEN if tool.name.startswith(_OVENWARE) else noun.lemma


def _opens_verb(words: Sequence[Word], place: int) -> bool:
    word, before = words[place], word_at(words, place - 1)
    follows_te = before.text in ("て", "で") and before.pos.startswith("助詞-接続")
    return word.is_verb and word.lemma not in _NO_ACTION and not (follows_te and word.lemma in _AUXILIARIES)


def _end_of_compound(words: Sequence[Word], start: int) -> int:
    """Sudachi splits the compound verbs that it does not know, such as 炒め|絡める."""
    pair = words[start : start + 2]
    if len(pair) < 2 or not pair[1].is_verb or pair[0].lemma == "する":
        return start + 1
    is_compound = _COMPOUND_ENDING.fullmatch(pair[1].lemma) or lookup(dictionary_form(pair), "ja")
    return start + 2 if is_compound else start + 1


def _verb(step: TaggedStep, start: int, end: int, heat: str) -> Mention | None:
    span, after = step.words[start:end], word_at(step.words, end)
    arguments = step.arguments(start)
    particle = arguments[0][1] if arguments else ""
    lemma = dictionary_form(span)
    found = _meaning(lemma, particle) or _from_stem(span[0].text)
    tag: Tag = found.tag if found else "Af" if particle == "が" else "Ac"
    if after.lemma in CAUSATIVE:
        span = step.words[start : end + 1]
        lemma, tag = dictionary_form(span), "Ac"
        found = lookup(lemma, "ja", "Ac") or found
    nearby = [(heat, "で"), *arguments] if lemma.startswith("焼") else arguments
    name = idiom(lemma, (argument for argument in nearby if (argument[1] == "が") == (tag == "Af")))
    name = name or (found.name if found else None)
    if name == NO_ACTION or after.lemma in _TENDENCY:
        return None
    is_action = name or particle in ("を", "に", "で", "が") or after.lemma in CAUSATIVE
    return Mention(span[0].start, span[-1].end, tag, lemma, name) if is_action else None


def _meaning(verb: str, particle: str) -> Concept | None:
    """Some verbs are both the cook's and the food's, such as 開く; the particle before them tells."""
    action, change = lookup(verb, "ja", "Ac"), lookup(verb, "ja", "Af")
    is_written_as_change = change and verb in change.japanese and not (action and verb in action.japanese)
    if change and (particle == "が" or (is_written_as_change and particle != "を")):
        return change
    return action or change or _compound_meaning(verb)


def _compound_meaning(verb: str) -> Concept | None:
    """The first verb of a compound says how it looks: ちぎり入れる is "tear"."""
    for split in range(len(verb) - 2, 0, -1):
        if first := _from_stem(verb[:split]):
            return lookup(verb[split:], "ja", "Af") or first
    return None


def _from_stem(stem: str) -> Concept | None:
    return next(filter(None, (lookup(verb, "ja", "Ac") for verb in verbs_with_stem(stem))), None)
