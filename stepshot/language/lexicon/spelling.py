"""Folds the ways of writing a word to keys that can be looked up."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sudachipy import Tokenizer

_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_I_TO_U = str.maketrans("いきぎしちびみり", "うくぐすつぶむる")
_SUDACHI_LOCK = threading.Lock()  # a Sudachi tokenizer raises if two threads enter it

# Each ending with what may replace it; the lexicon decides which of the results is a word.
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
_PARTICIPLES = (("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", ""), ("ying", "ie"))
_IRREGULAR = {
    **{"beaten": "beat", "broke": "break", "broken": "break", "brought": "bring", "frozen": "freeze"},
    **{"ground": "grind", "held": "hold", "hung": "hang", "kept": "keep", "laid": "lay", "left": "leave"},
    **{"made": "make", "risen": "rise", "shaken": "shake", "taken": "take", "took": "take", "torn": "tear"},
}
_DOUBLED_CONSONANT = re.compile(r"(.*([bdglmnprt]))\2(?:ed|ing)")


class JapaneseKeys(NamedTuple):
    written: str
    normalised: str  # Sudachi's: たまねぎ and 玉ねぎ both give 玉葱
    reading: str


@lru_cache(maxsize=4096)
def english_key(word: str) -> str:
    """Lower case without accents or hyphens: "Sauté-Pan" gives "saute pan"."""
    letters = unicodedata.normalize("NFKD", word.lower().replace("’", "'").replace("-", " "))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def singulars(key: str) -> list[str]:
    """The word itself, then what it might be the plural of."""
    return [key, *_without_endings(key, _PLURALS)]


def infinitives(key: str) -> list[str]:
    """The word itself, then what its first word might be a form of: "setting aside" gives "set aside"."""
    verb, space, rest = key.partition(" ")
    stems = _without_endings(verb, _PLURALS + _PARTICIPLES)
    if verb in _IRREGULAR:
        stems.append(_IRREGULAR[verb])
    if doubled := _DOUBLED_CONSONANT.fullmatch(verb):
        stems.append(doubled[1])
    return [key, *(stem + space + rest for stem in stems), *_without_endings(key, _PARTICIPLES)]


def _without_endings(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


def verbs_with_stem(stem: str) -> list[str]:
    """The dictionary forms that a Japanese continuative might have: 焼き gives 焼く, 混ぜ gives 混ぜる."""
    verbs = (stem[:-1] + stem[-1].translate(_I_TO_U), stem + "る")
    return [verb for verb in verbs if verb != stem and len(verb) > 1]


def kana_key(word: str) -> str:
    """One width and one kana: ﾆﾝｼﾞﾝ and ニンジン give にんじん."""
    return unicodedata.normalize("NFKC", word).lower().translate(_TO_HIRAGANA)


@lru_cache(maxsize=16_384)
def japanese_keys(word: str) -> JapaneseKeys:
    normalised, reading = _analysed(word)
    return JapaneseKeys(kana_key(word), kana_key(normalised), kana_key(reading))


def normalised_form(word: str) -> str:
    """As Sudachi writes it, which is how GiNZA's word vectors are keyed."""
    return _analysed(word)[0]


def _analysed(word: str) -> tuple[str, str]:
    with _SUDACHI_LOCK:
        parts = [(part.normalized_form(), part.reading_form()) for part in _sudachi().tokenize(word)]
    return "".join(form for form, _ in parts), "".join(sound for _, sound in parts)


@cache
def _sudachi() -> "Tokenizer":
    from sudachipy import Dictionary

    return Dictionary().create()
