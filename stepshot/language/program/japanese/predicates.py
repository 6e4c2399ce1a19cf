"""The verbs of a Japanese sentence, and what their endings make of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from stepshot.language.entities.find import analyse
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.model import Entity
from stepshot.language.program.ontology import classify
from stepshot.language.wordset import wordset

Use = Literal[
    "action",
    "modifier",  # 切った玉ねぎ
    "condition",  # 煮立ったら: it has arguments of its own
    "manner",  # 混ぜながら, 色づくまで: the arguments before it belong to the main verb
    "remark",  # 入れてもよい, 焦がさない
]

_AFTER_TE = wordset(
    "おく 置く いる いく 行く ゆく くる 来る みる しまう くださる 下さる ある あげる やる もらう いただく"
)
_MANNER = wordset("まで よう 様 くらい ぐらい 位 程度 ほど 程")
_CONDITION = wordset("と ので ため とき 時 場合 前 際 間 うち なら ところ 頃 ころ")
_SEQUENCE = wordset("後 あと のち だけ")
_FINISHED = ("完成", "出来上", "できあが", "でき上", "出来あが", "OK", "ＯＫ")
_NOT_COOKING = wordset("eat use finish start continue")
_BRACKETS = {"(": ")", "（": "）", "【": "】", "＜": "＞", "《": "》"}
_LONGEST_MARK = 3  # characters between the brackets of (A) or （12）; more is an aside or a heading


@dataclass(frozen=True)
class Morpheme:
    text: str
    lemma: str
    pos: str  # UniDic's, such as 助詞-格助詞
    form: str  # such as 連用形-一般
    start: int
    entity: Entity | None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Predicate:
    first: int  # index of its first morpheme
    stop: int  # index past its endings
    use: Use
    plain: str  # 混ぜ合わせる for 混ぜ合わせて
    verb: str | None  # in English


def sentences(text: str, entities: list[Entity]) -> list[list[Morpheme]]:
    entity_at = {offset: entity for entity in entities for offset in range(entity.start, entity.end)}
    found: list[list[Morpheme]] = [[]]
    skip_to = 0
    for token in analyse(text, "ja"):
        closing = text.find(_BRACKETS[token.text], token.idx) if token.text in _BRACKETS else -1
        if closing - token.idx > _LONGEST_MARK + 1:
            skip_to = max(skip_to, closing + 1)
        if token.idx < skip_to:
            continue
        if token.text in ("。", "！", "!", "？", "♪", "．") or "\n" in token.text:
            found.append([])
        elif not token.is_space:
            form = "".join(token.morph.get("Inflection", [])).partition(";")[2]
            entity = entity_at.get(token.idx)
            found[-1].append(Morpheme(token.text, token.lemma_, token.tag_, form, token.idx, entity))
    return [sentence for sentence in found if sentence]


def find_predicates(words: list[Morpheme]) -> Iterator[Predicate]:
    index = 0
    while index < len(words):
        if _is_verb(words, index):
            predicate = _predicate(words, index)
            yield predicate
            index = predicate.stop
        elif action := _action_noun(words, index):
            yield action
            index = action.stop
        else:
            index += 1


def _is_verb(words: list[Morpheme], index: int) -> bool:
    word = words[index]
    if not word.pos.startswith("動詞") or (word.entity and word.entity.tag in ("F", "T")):
        return False
    following = words[index + 1] if index + 1 < len(words) else None
    as_noun = (
        word.form.startswith("連用形") and following and following.text in ("を", "の", "が", "は", "に")
    )
    return not as_noun


def _predicate(words: list[Morpheme], index: int) -> Predicate:
    first, core = index, index
    if words[index].lemma == "する" and index and words[index - 1].pos.startswith(("名詞", "接尾辞")):
        first -= 1
    stop = index + 1
    while stop < len(words) and _is_ending(words[stop], words[stop - 1]):
        ending = words[stop]
        compound = ending.pos.startswith("動詞") and words[stop - 1].pos.startswith("動詞")
        if compound or ending.lemma in ("せる", "させる", "おく", "置く", "とく"):
            core = stop
        stop += 1
    plain = "".join(word.text for word in words[first:core]) + words[core].lemma
    # In 薄切りにする the entity may sit on either end.
    light = words[index].lemma == "する" and first == index
    entities = [word.entity for word in words[max(first - 2 * light, 0) : stop] if word.entity]
    named = [entity for entity in entities if entity.tag in ("Ac", "Af")]
    causative = any(word.lemma in ("せる", "させる") for word in words[index:stop])
    divides = words[index].lemma == "する" and any(classify(entity.concept) == "Cut" for entity in named)
    cooks = [entity for entity in named if entity.tag == "Ac" or causative or divides]
    verb = next((entity.concept for entity in cooks if entity.concept), None)
    return Predicate(first, stop, _use(words, index, stop, bool(cooks), verb), plain, verb)


def _is_ending(word: Morpheme, previous: Morpheme) -> bool:
    if word.pos.startswith("動詞"):
        if previous.pos.startswith("動詞"):  # 絞り入れる is one action; 入れ炒める is two
            return previous.form.startswith("連用形") and (
                word.pos == "動詞-非自立可能" or word.lemma in ("入れる", "合わせる", "込む")
            )
        return previous.text in ("て", "で") and word.lemma in _AFTER_TE
    if word.pos == "助詞-接続助詞":
        return word.text in ("て", "で", "ば", "ながら", "つつ")
    return word.pos in ("助動詞", "助詞-終助詞")


def _use(words: list[Morpheme], index: int, stop: int, by_cook: bool, verb: str | None) -> Use:
    endings = {word.lemma for word in words[index + 1 : stop]}
    last, following = words[stop - 1], words[stop] if stop < len(words) else None
    after = "".join(word.text for word in words[stop : stop + 4]).lstrip("、,")
    if (
        last.text in ("ながら", "つつ")
        or after.startswith(("やすい", "易い", "やすく"))
        or (following and following.text in _MANNER)
        or verb == "use"
    ):
        return "manner"
    if following and following.text in _CONDITION and last.text not in ("て", "で"):
        return "condition"
    if _modifies(last, following):
        return "modifier"
    if endings & {"ない", "ず", "ぬ"}:
        return "manner" if following else "remark"
    is_state = bool(endings & {"いる", "ある", "てる", "くる", "れる", "られる", "しまう", "たい", "すぎる"})
    is_aside = (
        following
        and following.pos.startswith("助詞")
        and following.text not in ("から", "だけ", "が", "けど")
    )
    if not by_cook or is_state or is_aside or verb in _NOT_COOKING:
        supposes = is_aside or last.text in ("たら", "だら", "ば", "なら") or after.startswith("から")
        return "remark" if not following else "condition" if supposes else "manner"
    if last.text == "ば" and not after.startswith(_FINISHED):
        return "condition"
    return "remark" if not following and last.lemma == "た" else "action"


def _modifies(last: Morpheme, following: Morpheme | None) -> bool:
    if not following or following.text in _SEQUENCE or not last.form.startswith(("連体形", "終止形")):
        return False
    return (
        following.pos.startswith(("名詞", "接頭辞", "形容詞", "形状詞", "代名詞", "連体詞"))
        or following.text in "★☆◎●○"
    )


def _action_noun(words: list[Morpheme], first: int) -> Predicate | None:
    """Terse recipes end a clause on a noun: 大根は半月切り、人参は乱切りに."""
    entity = words[first].entity
    if not entity or entity.start != words[first].start or entity.tag not in ("Ac", "Sf"):
        return None
    stop = next((i for i in range(first, len(words)) if words[i].entity is not entity), len(words))
    after = [word.text for word in words[stop : stop + 2]]
    stop += after[:1] == ["に"]
    ends_clause = stop == len(words) or (words[stop].text == "、" and text_at(words, first - 1) == "は")
    concept = lookup(entity.text, "ja", "Ac")
    if not ends_clause or not concept or concept.name in _NOT_COOKING or text_at(words, first - 1) == "の":
        return None
    plain = entity.text + ("にする" if concept.category == "cut" else "する")
    return Predicate(first, stop, "action", plain, concept.name)


def text_at(words: list[Morpheme], index: int) -> str:
    return words[index].text if 0 <= index < len(words) else ""
