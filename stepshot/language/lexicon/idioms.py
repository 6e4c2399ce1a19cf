"""Japanese verbs whose meaning the noun decides: 切る is "cut", but 湯を切る is "drain"."""

import re
from collections.abc import Iterable
from functools import cache

from stepshot.language.lexicon.spelling import japanese_keys
from stepshot.language.lexicon.tables import read_table, split_cell

_ARGUMENT = re.compile(r"(.+?)(を|に|で|が|から|)")
NO_ACTION = "-"  # the name of idioms such as 気をつける, "take care"


def idiom(verb: str, arguments: Iterable[tuple[str, str]]) -> str | None:
    """The action that `verb` means after one of these (noun, particle) pairs; the first match wins."""
    sound = japanese_keys(verb).reading
    names = (_idioms().get((sound, japanese_keys(noun).reading, particle)) for noun, particle in arguments)
    return next(filter(None, names), None)


@cache
def _idioms() -> dict[tuple[str, str, str], str]:
    """Words are keyed by sound: with the noun given, 上げる, 揚げる and あげる are one verb."""
    return {
        (japanese_keys(verb).reading, japanese_keys(match[1]).reading, match[2]): row["name"]
        for row in read_table("idioms")
        for verb in split_cell(row["verbs"])
        for match in map(_ARGUMENT.fullmatch, split_cell(row["after"]))
        if match
    }
