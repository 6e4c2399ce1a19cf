"""Tells a recipe's language from its text."""

import re

_KANA = re.compile("[ぁ-ヿｦ-ﾟ]")
_HAN = re.compile("[一-鿿]")
_WORD = re.compile(r"[^\W\d_]+")
# Frequent in English recipes, and not words of its neighbours (as "a", "in", "to", "of" and "for" are).
_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        """the and with until into from then it them your about each up out off add mix stir cook heat cut
        chop slice put pour place boil bake fry peel wash rinse drain season whisk remove take crack spread
        sprinkle combine preheat simmer melt grate knead bowl onion onions egg eggs oil sugar flour""",
    )
)
# English recipes score about 0.3; others reach 0.05 only by quoting English.
_ENGLISH_SHARE = 0.12
# Below this many words the general identifier is guessing.
_FEWEST_WORDS = 4


def language_of(text: str) -> str:
    """An ISO 639-1 code, or "und". English and Japanese are told without loading a model."""
    words = _WORD.findall(text.lower())
    kana, han = len(_KANA.findall(text)), len(_HAN.findall(text))
    if kana > 0.1 * han and kana + han > len(words):
        return "ja"
    if sum(word in _ENGLISH for word in words) > _ENGLISH_SHARE * len(words):
        return "en"
    if len(words) < _FEWEST_WORDS and not han:
        return "en" if words and text.isascii() else "und"

    import py3langid

    return next(code for code, _ in py3langid.rank(text) if len(code) == 2)
