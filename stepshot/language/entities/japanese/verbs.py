"""Japanese verbs: what the cook does (Ac) and what the food does (Af)."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stepshot.language.entities.japanese.words import Word, dictionary_form, word_at
from stepshot.language.entities.mention import Mention, covered
from stepshot.language.lexicon.concepts import Concept, lookup
from stepshot.language.lexicon.idioms import NO_ACTION, idiom
from stepshot.language.lexicon.naming import japanese_name
from stepshot.language.lexicon.spelling import verbs_with_stem
from stepshot.language.model import Tag

# After て these only colour the verb before them.
_AUXILIARIES = {
    "おく",
    "置く",
    "いる",
    "くる",
    "来る",
    "いく",
    "行く",
    "みる",
    "見る",
    "しまう",
    "あげる",
    "やる",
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
_CAUSATIVE = {"せる", "させる"}
_TENDENCY = {"やすい", "易い", "にくい", "づらい"}  # 混ぜやすい is no mixing
_CLAUSE_REACH = 16  # tokens searched for a verb's arguments
_TEMPERATURE = re.compile(r"\d{3}[℃°度]")
_NUMBER = re.compile(r"\d|[一二三四五六八]つ?[等割]|[長厚]さ|大き|幅|小さ|サイズ")
_CUT_INTO = {"半分": "halve", "細かい": "chop", "平ら": "flatten", "ペースト状": "mash", "薄い": "flatten"}


class _Context(NamedTuple):
    words: Sequence[Word]
    ending_at: dict[int, Mention]  # the other entities, by their end
    heat: str  # the pan or heat source last named in this step


def find_verbs(words: Sequence[Word], nouns: Sequence[Mention]) -> Iterator[Mention]:
    taken = covered(nouns)
    context = _Context(words, {noun.end: noun for noun in nouns}, "")
    end = 0
    for start, word in enumerate(words):
        context = context._replace(heat=_heat_source(context.ending_at.get(word.end)) or context.heat)
        if start < end or word.start in taken or not _opens_verb(words, start):
            continue
        end = _end_of_compound(words, start)
        if mention := _verb(context, start, end):
            yield mention


def _heat_source(mention: Mention | None) -> str | None:
    if mention and mention.tag == "St" and _TEMPERATURE.search(mention.lemma):
        return "オーブン"  # only an oven is given a temperature to 焼く at
    name = japanese_name(mention.lemma) if mention and mention.tag == "T" else None
    if name is None or name.head.category not in ("cookware", "heat source") or name.head.name == "heat":
        return None
    is_ovenware = name.head.name.startswith(("baking", "cake", "loaf", "muffin", "pie", "mold"))
    return "オーブン" if is_ovenware else name.head.japanese[0]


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


def _verb(context: _Context, start: int, end: int) -> Mention | None:
    words = context.words
    lemma = dictionary_form(words[start:end])
    is_causative = word_at(words, end).lemma in _CAUSATIVE
    place = words[start].start, words[end if is_causative else end - 1].end
    arguments = list(_arguments(context, start))
    if lemma == "する":
        return _light_verb(context, start, place, arguments)
    if is_causative:
        lemma = "".join(word.text for word in words[start:end]) + words[end].lemma
    particle = _nearest_particle(arguments)
    found = _meaning(lemma, words[end - 1].lemma, is_causative, particle) or _from_stem(words[start].text)
    tag: Tag = "Af" if found and found.tag == "Af" and not is_causative else "Ac"
    nearby = [*_implied_arguments(context, start, lemma), *arguments]
    name = idiom(lemma, (argument for argument in nearby if (argument[1] == "が") == (tag == "Af")))
    if name == NO_ACTION or word_at(words, end).lemma in _TENDENCY:
        return None
    if name or found:
        return Mention(*place, tag, lemma, name or (found.name if found else None))
    if is_causative or particle in ("を", "に", "で"):
        return Mention(*place, "Ac", lemma)
    return Mention(*place, "Af", lemma) if particle == "が" else None


def _implied_arguments(context: _Context, start: int, lemma: str) -> Iterator[tuple[str, str]]:
    if lemma.startswith("焼"):
        yield context.heat, "で"
    before = context.ending_at.get(word_at(context.words, start - 1).end)
    if before and before.tag == "D":
        yield "しばらく", ""


def _nearest_particle(arguments: Sequence[tuple[str, str]]) -> str:
    return arguments[0][1] if arguments else ""


def _meaning(lemma: str, plain: str, is_causative: bool, particle: str) -> Concept | None:
    """Kana can hide which verb it is, as with つける and 付く; the particle before it tells."""
    word = plain if is_causative and not lookup(lemma, "ja", "Ac") else lemma
    action, change = lookup(word, "ja", "Ac"), lookup(word, "ja", "Af")
    if action and change and particle not in ("が", "を"):
        return lookup(word, "ja") if word in action.japanese + change.japanese else action
    return (change or action if particle == "が" else action or change) or _compound_meaning(word)


def _compound_meaning(verb: str) -> Concept | None:
    """The first verb of a compound says how it looks: ちぎり入れる is "tear"."""
    for split in range(len(verb) - 2, 0, -1):
        if first := _from_stem(verb[:split]):
            return lookup(verb[split:], "ja", "Af") or first
    return None


def _from_stem(stem: str) -> Concept | None:
    return next(filter(None, (lookup(verb, "ja", "Ac") for verb in verbs_with_stem(stem))), None)


def _light_verb(
    context: _Context, start: int, place: tuple[int, int], arguments: Sequence[tuple[str, str]]
) -> Mention | None:
    """する means what the word before it says: みじん切りにする is "chop"."""
    before = word_at(context.words, start - 1)
    is_causative = place[1] > context.words[start].end
    complement = context.ending_at.get(before.start if before.is_particle else before.end)
    if complement and complement.tag in ("Ac", "Af"):
        if before.is_particle:
            return None
        return complement._replace(end=place[1], tag="Ac") if is_causative else None
    if name := idiom("する", [(before.text, "を"), *arguments[:1]]) or (
        complement and idiom("する", [(complement.lemma, "を")])
    ):
        return Mention(*place, "Ac", "する", name)
    if complement and complement.tag == "Sf":
        happens = not is_causative and before.text != "に" and not before.pos.startswith("形容詞")
        return Mention(*place, "Af" if happens else "Ac", "する", _made_so(complement))
    if complement and before.text in ("に", "を"):
        return Mention(*place, "Ac", "する", "make" if complement.tag == "F" else None)
    if before.pos.startswith("名詞-普通名詞-サ変") and _nearest_particle(arguments) in ("を", "で", "に"):
        return Mention(before.start, place[1] if is_causative else before.end, "Ac", before.lemma)
    return None


def _made_so(state: Mention) -> str | None:
    if action := lookup(state.lemma, "ja", "Ac"):
        return action.name
    if state.lemma in _CUT_INTO:
        return _CUT_INTO[state.lemma]
    known = lookup(state.lemma, "ja", "Sf")
    if state.lemma.endswith(("状", "形", "型", "丸い")):
        return "shape"
    if (known and known.category == "cut") or _NUMBER.search(state.lemma):
        return "cut"
    return {"soft": "soften", "golden brown": "brown", "thick": "thicken"}.get(state.concept or "")


def _arguments(context: _Context, verb: int) -> Iterator[tuple[str, str]]:
    """(noun, particle) pairs of the verb's clause, nearest first; the noun whole, then its last word."""
    words = context.words
    for place in range(verb - 1, max(verb - _CLAUSE_REACH, 0), -1):
        word, before = words[place], words[place - 1]
        noun = context.ending_at.get(before.end)
        if word.pos.startswith("補助記号-句点") or (word.is_verb and word.end not in context.ending_at):
            return
        if word.is_particle and word.text != "の":
            particle = "を" if word.text in ("は", "も") else word.text
            yield from ((each, particle) for each in ([noun.lemma] if noun else []) + [before.text])
