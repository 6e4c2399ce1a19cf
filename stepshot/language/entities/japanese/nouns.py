"""Foods, tools, their states, and the nouns that stand for an action."""

import re
from collections.abc import Iterator, Mapping, Sequence

from stepshot.language.entities.japanese.words import Word, dictionary_form, word_at, written
from stepshot.language.entities.mention import Mention
from stepshot.language.lexicon.concepts import Concept, lookup
from stepshot.language.lexicon.idioms import idiom
from stepshot.language.lexicon.loanwords import borrowed
from stepshot.language.lexicon.naming import japanese_name

_LONGEST_NAME = 6  # tokens
_AFTER_NOUN = {"を", "と", "や", "の", "は", "も", "が", "に", "で", "・"}
_ENDS_IN_KANA = re.compile(r".+[ぁ-ヶ]")
_STATE_ENDING = re.compile(r".+[状色]")


def find_nouns(words: Sequence[Word], listed: Mapping[str, str | None]) -> Iterator[Mention]:
    """The longest known names, left to right. `listed` names the ingredients that the lexicon lacks."""
    start = 0
    while start < len(words):
        for end in range(_furthest_end(words, start), start, -1):
            if mention := _mention(words, start, end, listed):
                yield mention
                start = end - 1
                break
        start += 1


def _furthest_end(words: Sequence[Word], start: int) -> int:
    if words[start].text in ("お", "ご", "を", "の") and not japanese_name(written(words[start : start + 2])):
        return start
    end = start
    while (
        end < min(start + _LONGEST_NAME, len(words)) and not words[end].is_break and words[end].text != "を"
    ):
        end += 1
    return end


def _mention(words: Sequence[Word], start: int, end: int, listed: Mapping[str, str | None]) -> Mention | None:
    span, after = words[start:end], word_at(words, end)
    text = written(span)
    place = span[0].start, span[-1].end
    if text in listed:
        return Mention(*place, "F", text, listed[text])
    if _is_noun(span, word_at(words, start - 1), after):
        if action := _action(text, after):
            return Mention(*place, action.tag, text, action.name)
        if (name := japanese_name(text)) and not _is_honorific(span, name.english):
            return Mention(*place, name.head.tag, text, name.english)
        if len(span) > 1 and (thing := borrowed(text)):  # before エッグ|プラント is taken for an egg
            return Mention(*place, thing.tag, text, thing.name)
    return _state(span, after)


def _is_noun(span: Sequence[Word], before: Word, after: Word) -> bool:
    """Sudachi takes some foods in kana for other words: もやし for a verb, なす for another."""
    is_grammar = [word.pos.startswith("助") for word in span]
    if span[-1].is_noun and not any(is_grammar):
        return True
    text = written(span)
    if is_grammar[0] and not (before.is_break or (before.is_particle and not all(is_grammar))):
        return False
    if span[-1].is_noun:
        return lookup(text, "ja") is not None or text.endswith("の素")
    thing = lookup(text, "ja")
    if not (thing and thing.tag in ("F", "T") and _ENDS_IN_KANA.fullmatch(text)):
        return False
    if len(text) <= 2 and text not in thing.japanese:  # なん is no naan
        return False
    is_action = span[-1].is_verb and lookup(span[-1].lemma, "ja", "Ac") is not None
    ends_item = after.is_break and not (is_action and before.is_particle)
    return after.text in _AFTER_NOUN or ends_item


def _is_honorific(span: Sequence[Word], name: str) -> bool:
    """The お of お湯 is no part of the entity."""
    rest = japanese_name(written(span[1:])) if span[0].text == "お" else None
    return rest is not None and rest.english == name


def _action(noun: str, after: Word) -> Concept | None:
    """A noun is a verb before する (加熱する) and at the end of a clause (塩で味付け。)."""
    is_thing = japanese_name(noun) is not None
    if after.lemma == "する":
        if is_thing and idiom("する", [(noun, "を")]):
            return None  # in 蓋する the lid stays a tool
        return lookup(noun, "ja", "Af") or lookup(noun, "ja", "Ac")
    if is_thing or after.is_noun or (lookup(noun, "ja", "Sf") and not after.is_break):
        return None
    return lookup(noun, "ja", "Ac") or lookup(noun, "ja", "Af")


def _state(span: Sequence[Word], after: Word) -> Mention | None:
    if span[0].is_particle or span[-1].is_verb or span[-1].pos.startswith("助動詞"):
        return None
    text, lemma = written(span), dictionary_form(span)
    of_food = lookup(lemma, "ja", "Sf") or lookup(text.removesuffix("と"), "ja", "Sf")
    state = of_food or lookup(lemma, "ja", "St")
    if state and not (span[-1].is_particle and len(span) > 1):
        return Mention(span[0].start, span[-1].end, state.tag, lemma, state.name)
    if len(span) <= 2 and all(word.is_noun for word in span) and _STATE_ENDING.fullmatch(text):
        return Mention(span[0].start, span[-1].end, "Sf", text)
    return None
