"""How readily a food takes an action (an egg fries, milk does not), from counts of verbs with their foods."""

import csv
import math
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

from stepshot.language.program.nouns import head

COUNTS = Path(__file__).with_name("affordances.tsv")
# Added to both the seen and the expected count, so that a rare food or verb scores near zero.
_SMOOTHING = 1.0


@cache
def _counts() -> tuple[Counter[tuple[str, str]], Counter[str], Counter[str], int]:
    pairs: Counter[tuple[str, str]] = Counter()
    verbs: Counter[str] = Counter()
    foods: Counter[str] = Counter()
    with COUNTS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            pairs[row["verb"], row["food"]] = seen = int(row["count"])
            verbs[row["verb"]] += seen
            foods[row["food"]] += seen
    return pairs, verbs, foods, pairs.total()


@lru_cache(maxsize=8192)
def affordance(verb: str | None, food_name: str | None) -> float:
    """Pointwise mutual information: above zero where the pair is more common than chance."""
    pairs, verbs, foods, total = _counts()
    verb, food = verb or "", head(food_name)
    expected = verbs[verb] * foods[food] / max(total, 1)
    return math.log((pairs[verb, food] + _SMOOTHING) / (expected + _SMOOTHING))
