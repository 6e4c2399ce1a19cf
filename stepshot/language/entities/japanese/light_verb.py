"""する, which means what the word before it says: みじん切りにする is "chop", 蓋をする "cover"."""

import re

from stepshot.language.entities.japanese.clause import CAUSATIVE, TaggedStep
from stepshot.language.entities.japanese.words import word_at
from stepshot.language.entities.mention import Mention
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.idioms import idiom

_SIZE = re.compile(r"\d|[一二三四五六八]つ?[等割]|[長厚]さ|大き|幅|小さ|サイズ")
_SHAPE = ("状", "形", "型", "丸い")
_ACTION_FOR_STATE = {
    **{"半分": "halve", "細かい": "chop", "平ら": "flatten", "薄い": "flatten"},
    **{"paste": "mash", "soft": "soften", "golden brown": "brown", "thick": "thicken"},
}


def light_verb(step: TaggedStep, place: int) -> Mention | None:
    before, word, after = (word_at(step.words, place + offset) for offset in (-1, 0, 1))
    is_causative = after.lemma in CAUSATIVE
    verb = Mention(word.start, after.end if is_causative else word.end, "Ac", "する")
    noun = step.ending_at.get(before.start if before.is_particle else before.end)
    if noun and noun.tag in ("Ac", "Af"):  # 加熱する is tagged already; 沸騰させる becomes the cook's
        return noun._replace(end=verb.end, tag="Ac") if is_causative and not before.is_particle else None

    arguments = step.arguments(place)[:1]
    if name := idiom("する", [*arguments, (noun.lemma if noun else before.text, "を")]):
        return verb._replace(concept=name)
    if noun and noun.tag == "Sf":
        is_done = is_causative or before.text == "に" or before.pos.startswith("形容詞")
        return verb._replace(tag="Ac" if is_done else "Af", concept=_action_for(noun))
    if noun and before.text in ("に", "を"):
        return verb._replace(concept="make" if noun.tag == "F" else None)
    if before.pos.startswith("名詞-普通名詞-サ変") and arguments and arguments[0][1] in ("を", "で", "に"):
        return Mention(before.start, verb.end if is_causative else before.end, "Ac", before.lemma)
    return None


def _action_for(state: Mention) -> str | None:
    """What the cook does to leave food in this state."""
    if action := lookup(state.lemma, "ja", "Ac"):
        return action.name
    if name := _ACTION_FOR_STATE.get(state.lemma) or _ACTION_FOR_STATE.get(state.concept or ""):
        return name
    if state.lemma.endswith(_SHAPE):
        return "shape"
    known = lookup(state.lemma, "ja", "Sf")
    return "cut" if (known and known.category == "cut") or _SIZE.search(state.lemma) else None
