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
    """The last food or tool in a name: "Sliced_Aubergines", "eggplant slices" and "なす" are "eggplant"."""
    plain = _plain(name)
    japanese = None if plain.isascii() else japanese_name(plain.replace(" ", ""))
    words = (japanese.english if japanese else plain).split()
    runs = (" ".join(words[start:end]) for end in range(len(words), 0, -1) for start in range(end))
    found = filter(None, (lookup(run, "en", tag) for run in runs for tag in ("F", "T")))
    concept = min(found, key=lambda concept: concept.category == "part", default=None)
    return concept.name if concept else None


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().replace("_", " ").split())
