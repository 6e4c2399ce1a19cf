"""What the search assets are given."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from resources.digests import digest
from resources.given import Given, Provider
from resources.settings import in_home
from stepshot.search.pairs import read_pairs

if TYPE_CHECKING:
    from resources.project import Project


@dataclass(frozen=True)
class PairSource:
    origin: Path  # The user's file of pairs, or the corpus.
    is_corpus: bool


def _pair_source(project: "Project", recipe_id: str) -> Given:
    if not (named := project.settings.search.pairs):
        return Given(PairSource(project.corpus.path, is_corpus=True), "corpus")
    file = in_home(named)
    sources = [file, *(pair.photo for pair in read_pairs(file))]
    return Given(PairSource(file, is_corpus=False), digest(list(map(project.file_digest, sources))))


def _search_epochs(project: "Project", recipe_id: str) -> Given:
    return Given(project.settings.search.epochs, str(project.settings.search.epochs))


PROVIDERS: dict[str, Provider] = {"pair_source": _pair_source, "search_epochs": _search_epochs}
