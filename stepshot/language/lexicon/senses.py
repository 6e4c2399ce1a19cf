"""Japanese nouns whose meaning their neighbours decide: 生地 is dough, but batter if it is poured."""

from functools import cache

from stepshot.language.lexicon.concepts import Concept, lookup
from stepshot.language.lexicon.tables import read_table, split_cell


def sense(word: str, previous: Concept | None, following: Concept | None) -> Concept | None:
    """The food that `word` is between these two, if that is not its usual meaning."""
    for row in _rows_by_word().get(word, []):
        if _is_among(previous, row["after"]) or _is_among(following, row["before"]):
            return lookup(row["name"], "en", "F")
    return None


def _is_among(concept: Concept | None, names_and_categories: str) -> bool:
    return concept is not None and not {concept.name, concept.category}.isdisjoint(
        split_cell(names_and_categories)
    )


@cache
def _rows_by_word() -> dict[str, list[dict[str, str]]]:
    rows: dict[str, list[dict[str, str]]] = {}
    for row in read_table("senses"):
        for word in split_cell(row["words"]):
            rows.setdefault(word, []).append(row)
    return rows
