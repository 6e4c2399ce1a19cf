"""Gives back the verbs that Sudachi, which was not made for recipes, reads as something else."""

from collections.abc import Sequence

from stepshot.language.entities.japanese.words import Word, word_at
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.idioms import idiom
from stepshot.language.lexicon.spelling import verbs_with_stem


def repaired(words: Sequence[Word]) -> list[Word]:
    mended = []
    for place, word in enumerate(words):
        if word.text == "あえて" and word_at(words, place - 1).is_particle:  # "toss and", not "daringly"
            mended.append(Word("あえ", "和える", "動詞", word.start))
            mended.append(Word("て", "て", "助詞-接続助詞", word.start + 2))
        elif word.is_noun and (verb := _hidden_verb(words, place)):
            mended.append(word._replace(lemma=verb, pos="動詞"))
        else:
            mended.append(word)
    return mended


def _hidden_verb(words: Sequence[Word], place: int) -> str | None:
    """焼き in 20分焼き、 is no dish, and くるみ in ラップでくるみ no walnut."""
    noun, before, word, after = (word_at(words, place + offset) for offset in (-2, -1, 0, 1))
    is_name = lookup(word.text, "ja", "F") or lookup(word.text, "ja", "T") or lookup(word.text, "ja", "Sf")
    ends_clause = after.is_break and not before.is_break and before.text != "の"
    for verb in verbs_with_stem(word.text):
        if (ends_clause and not is_name and lookup(verb, "ja", "Ac") and _stands_alone(before)) or (
            not after.is_particle and idiom(verb, [(noun.text, before.text)])
        ):
            return verb
    return None


def _stands_alone(before: Word) -> bool:
    """After another noun it is the end of a compound, like 揚げ in 厚|揚げ."""
    return not before.is_noun or "助数詞" in before.pos or before.text.endswith("間")
