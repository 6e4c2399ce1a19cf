"""What the search assets are given."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from resources.digests import digest
from resources.given import Given, Provider
from resources.settings import in_home
from stepshot.errors import BadInput


@dataclass(frozen=True)
class PairSource:
    origin: Path  # The user's file of pairs, or the corpus.
    is_corpus: bool


def _pair_source(project: Any, recipe_id: str) -> Given:
    if not (named := project.settings.search.pairs):
        return Given(PairSource(project.corpus.path, is_corpus=True), "corpus")
    from stepshot.search.pairs import read_pairs

    files = [in_home(named), *(pair.photo for pair in read_pairs(in_home(named)))]
    if missing := [file for file in files if not file.is_file()]:
        raise BadInput(missing[0], f"no such photo; mend its line in {files[0]}")
    return Given(PairSource(files[0], is_corpus=False), digest(list(map(project.file_digest, files))))


def _search_epochs(project: Any, recipe_id: str) -> Given:
    return Given(project.settings.search.epochs, str(project.settings.search.epochs))


PROVIDERS: dict[str, Provider] = {"pair_source": _pair_source, "search_epochs": _search_epochs}
