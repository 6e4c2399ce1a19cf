"""The one set of names that recipes and detectors are both folded to."""

import unicodedata
from functools import lru_cache

from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.naming import japanese_name


def category_of(name: str) -> str:
    """The lexicon's concept for a name, or the name itself if the lexicon lacks it."""
    return concept_of(name) or _plain(name)


@lru_cache(maxsize=8192)
def concept_of(name: str) -> str | None:
    """The food or tool that a name ends in: "Sliced_Aubergines" and "なす" are both "eggplant"."""
    words = _plain(name).split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    found = (lookup(ending, "en", tag) for ending in endings for tag in ("F", "T"))
    if concept := next(filter(None, found), None):
        return concept.name
    japanese = None if name.isascii() else japanese_name("".join(words))
    return japanese.head.name if japanese else None


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().replace("_", " ").split())
