"""How close captions come to their references, of which each has one."""

import math
from collections import Counter
from collections.abc import Sequence, Set
from statistics import fmean

from stepshot.draft.gist import words_of

ORDERS = (1, 2, 3, 4)
CIDER_LENGTH_SIGMA = 6


def bleu4(captions: Sequence[str], references: Sequence[str]) -> float:
    """Papineni et al. 2002, over the whole set and without smoothing."""
    pairs = [(words_of(ours), words_of(theirs)) for ours, theirs in zip(captions, references, strict=True)]
    shared = [sum((_grams(ours, n) & _grams(theirs, n)).total() for ours, theirs in pairs) for n in ORDERS]
    if not all(shared):
        return 0
    written = [sum(_grams(ours, n).total() for ours, _ in pairs) for n in ORDERS]
    brevity = min(1 - sum(len(theirs) for _, theirs in pairs) / written[0], 0)
    return math.exp(brevity + fmean(math.log(hits / of) for hits, of in zip(shared, written, strict=True)))


def ciders(captions: Sequence[str], references: Sequence[str]) -> list[float]:
    """Each caption's CIDEr-D (Vedantam et al. 2015), from 0 to 10. The references say what is rare."""
    worded = list(map(words_of, references))
    frequency = Counter(gram for words in worded for n in ORDERS for gram in _grams(words, n))

    def weighted(words: list[str], n: int) -> dict[tuple[str, ...], float]:
        counts = _grams(words, n).items()
        return {gram: count * math.log(len(worded) / max(frequency[gram], 1)) for gram, count in counts}

    def cider(ours: list[str], theirs: list[str]) -> float:
        penalty = math.exp(-((len(ours) - len(theirs)) ** 2) / (2 * CIDER_LENGTH_SIGMA**2))
        return 10 * penalty * fmean(_clipped_cosine(weighted(ours, n), weighted(theirs, n)) for n in ORDERS)

    return [cider(words_of(caption), words) for caption, words in zip(captions, worded, strict=True)]


def precision_recall_f1(found: Sequence[Set], wanted: Sequence[Set]) -> tuple[float, float, float]:
    """Over all the sets' members together."""
    hits = sum(len(ours & theirs) for ours, theirs in zip(found, wanted, strict=True))
    n_found, n_wanted = sum(map(len, found)), sum(map(len, wanted))
    return hits / max(n_found, 1), hits / max(n_wanted, 1), 2 * hits / max(n_found + n_wanted, 1)


def _grams(words: list[str], n: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[at : at + n]) for at in range(len(words) - n + 1))


def _clipped_cosine(ours: dict, theirs: dict) -> float:
    overlap = sum(min(weight, theirs[gram]) * theirs[gram] for gram, weight in ours.items() if gram in theirs)
    return overlap and overlap / (math.hypot(*ours.values()) * math.hypot(*theirs.values()))
