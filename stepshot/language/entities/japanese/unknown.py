"""Foods and tools that the lexicon lacks, told from other nouns by their endings and word vectors."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from stepshot.language.entities.japanese.words import Word, written
from stepshot.language.entities.mention import Mention, covered
from stepshot.language.lexicon.concepts import Concept, concepts
from stepshot.language.lexicon.loanwords import KATAKANA
from stepshot.language.lexicon.naming import guess_japanese_name
from stepshot.language.lexicon.spelling import normalised_form

if TYPE_CHECKING:
    import numpy as np
    from spacy.vocab import Vocab

_NEIGHBOURS = 5
_LEAST_COSINE = 0.55  # mean over the neighbours
# The categories that also serve as the name of a member.
_NAMING = ("vegetable", "seaweed", "herb", "fruit", "meat", "fish", "spice", "sauce", "bread", "nut")

# Talk about food lies as close to it as food does.
_NO_THING = re.compile(
    r"(?:料理|レシピ|成分|栄養|カロリー|ダイエット|ランチ|ディナー|キッチン|台所|献立|収穫|中華|[食品屋店性度量用風味感製]|[立た]て)$"
)


def find_unknown(words: Sequence[Word], known: Sequence[Mention], vocab: "Vocab") -> Iterator[Mention]:
    """Judges each run of nouns that no known entity covers."""
    taken = covered(known)
    for is_free, group in groupby(words, lambda word: word.is_noun and word.start not in taken):
        run = list(group)
        if is_free and (mention := _guess(written(run), run[0].start, vocab)):
            yield mention


def _guess(noun: str, start: int, vocab: "Vocab") -> Mention | None:
    place = start, start + len(noun)
    if _NO_THING.search(noun):
        return None
    form = normalised_form(noun)
    neighbours = _neighbours(form, vocab)
    if vocab.has_vector(form) and not neighbours:
        return None
    if name := guess_japanese_name(noun):
        return Mention(*place, name.head.tag, noun, name.english)
    if neighbours:
        category, votes = Counter(concept.category for concept in neighbours).most_common(1)[0]
        is_named = category in _NAMING and votes >= _NEIGHBOURS - 1
        return Mention(*place, neighbours[0].tag, noun, category if is_named else None)
    # Katakana that even the vectors lack is, in a recipe, a foreign food or a brand.
    return Mention(*place, "F", noun) if KATAKANA.fullmatch(noun) and len(noun) > 2 else None


def _neighbours(form: str, vocab: "Vocab") -> list[Concept]:
    """The nearest things of the lexicon, or none if they are far away."""
    if not vocab.has_vector(form):
        return []
    things, vectors = _lexicon_vectors(vocab)
    cosines = vectors @ _unit_vector(form, vocab)
    nearest = (-cosines).argsort(kind="stable")[:_NEIGHBOURS]
    return [things[row] for row in nearest] if cosines[nearest].mean() >= _LEAST_COSINE else []


@cache
def _lexicon_vectors(vocab: "Vocab") -> tuple[list[Concept], "np.ndarray"]:
    import numpy as np

    things = [each for each in concepts("F") + concepts("T") if each.japanese and each.category != "part"]
    forms = [(each, normalised_form(each.japanese[0])) for each in things]
    forms = [(each, form) for each, form in forms if vocab.has_vector(form)]
    return [each for each, _ in forms], np.stack([_unit_vector(form, vocab) for _, form in forms])


def _unit_vector(form: str, vocab: "Vocab") -> "np.ndarray":
    import numpy as np

    vector = np.asarray(vocab.get_vector(form))
    return vector / np.linalg.norm(vector)
