"""What the network is told about each token, besides its word vector."""

import re
from collections.abc import Sequence

from stepshot.language.entities.english_rules import longest_entry
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.spelling import english_key

_NUMBER = re.compile(r"\d+")
_FRACTION = re.compile(r"[¼-¾⅐-⅞]")
# Spellings that the training recipes, which are British and plainly typed, never or hardly use.
_SAME_AS = {"º": "°", "–": "-", "—": "-", "×": "x", "!": "."}


def word_form(word: str) -> str:
    """Lower case, with every number reduced to its count of digits: "375" gives "000"."""
    plain = _FRACTION.sub("0/0", _SAME_AS.get(word, word))
    return _NUMBER.sub(lambda digits: "0" * min(len(digits[0]), 3), english_key(plain) or plain)


def token_features(words: Sequence[str]) -> list[list[str]]:
    forms = [word_form(word) for word in words]
    return [
        [f"word={form}", f"end2={form[-2:]}", f"end3={form[-3:]}", *known]
        for form, known in zip(forms, _lexicon_features(forms), strict=True)
    ]


def _lexicon_features(forms: Sequence[str]) -> list[list[str]]:
    features: list[list[str]] = []
    while (start := len(features)) < len(forms):
        end, tags = longest_entry(forms, start)
        concept = lookup(" ".join(forms[start:end]), "en") if tags else None
        kind = [f"kind={concept.category}"] if concept else []
        for place in ["whole"] if end - start == 1 else ["first", *["later"] * (end - start - 1)]:
            features.append([f"{place}={tag}" for tag in tags] + kind)
    return features
