"""Recognises English words in katakana, by the consonants that survive the borrowing."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cache

from stepshot.language.lexicon.concepts import Concept, concepts
from stepshot.language.lexicon.spelling import english_key

KATAKANA = re.compile(r"[ァ-ヴー]+")

# Shorter words and looser matches find foods in everyday katakana, such as ポイント and "pinto".
_FEWEST_CONSONANTS = 4
_LEAST_LIKENESS = 0.75

# Unicode names kana by the Kunrei system; these bring them closer to their sound.
_KANA_SOUNDS = (("si", "shi"), ("ti", "chi"), ("tu", "tsu"), ("hu", "fu"), ("zi", "ji"))
_ENGLISH_SOUNDS = (
    (r"[^a-z]", ""),
    (r"er(?![aeiouyr])", "a"),
    (r"e[ae]", "i"),
    (r"oo", "u"),
    (r"o[uw]", "au"),
    (r"u(?=[^aeiou]{2})", "a"),
    (r"w", "u"),
    (r"(?<=[aeiou])r(?![aeiouyr])", ""),
    (r"d?ge$|g(?=[ei][nrl])", "ji"),
    (r"c(?=[eiy])|th", "s"),
    (r"t?ch", "Ch"),
    (r"ck|c|q", "k"),
    (r"ph", "f"),
    (r"gh|e$", ""),
    (r"x", "ks"),
    (r"l", "r"),
    (r"zz", "ts"),
)
_CONFUSED = str.maketrans("vzmj", "bsng", "aeiouyhw")


def borrowed(word: str) -> Concept | None:
    """The food or tool whose English name `word` writes: キューカンバー gives the cucumber."""
    if not KATAKANA.fullmatch(word):
        return None
    sound = _romanised(word)
    candidates = _by_consonants().get(_consonants(sound), [])
    scored = [(_likeness(sound, english), concept) for english, concept in candidates]
    likeness, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if likeness >= _LEAST_LIKENESS else None


def _romanised(word: str) -> str:
    sound = ""
    for kana in word.replace("ー", "").replace("ッ", ""):
        name = unicodedata.name(kana).lower().split()
        syllable = dict(_KANA_SOUNDS).get(name[-1], name[-1])
        sound = sound[:-1] + syllable[-1] if "small" in name else sound + syllable
    return sound


def _spoken(english: str) -> str:
    sound = english_key(english)
    for pattern, replacement in _ENGLISH_SOUNDS:
        sound = re.sub(pattern, replacement, sound)
    return re.sub(r"(.)\1", r"\1", sound.lower())


def _consonants(sound: str) -> str:
    return sound.translate(_CONFUSED)


def _likeness(sound: str, english: str) -> float:
    """Leaves out the vowels that Japanese adds to a lone consonant."""
    bare = re.sub(r"(?<=[^aeiou])u|(?<=[td])o", "", sound)
    return max(SequenceMatcher(None, form, english.replace("v", "b")).ratio() for form in (sound, bare))


@cache
def _by_consonants() -> dict[str, list[tuple[str, Concept]]]:
    index: dict[str, list[tuple[str, Concept]]] = {}
    for concept in concepts("F") + concepts("T"):
        for sound in map(_spoken, concept.english):
            if len(key := _consonants(sound)) >= _FEWEST_CONSONANTS:
                index.setdefault(key, []).append((sound, concept))
    return index
