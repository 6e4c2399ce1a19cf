"""The corpus under review. Whatever it hands out has first been brought up to date."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import polars as pl

from pipelines.review.quick_updater import QuickUpdater
from resources.corpus import Corpus, CorpusOfOne
from resources.digests import digest
from resources.project import Project
from resources.user_data import UserData
from stepshot.corrections.fitting import Present
from stepshot.errors import StepshotError
from stepshot.publish.deliver import deliver

PAGE = "illustrated_recipes"
LABELS = "labels"
WORDING_TABLES = ("recipes", "entities", "phrases", "recordings")
PICK_TABLES = ("alignments", "phrase_pictures", "step_pictures", "dish_pictures", "corrections")


class UnknownRecipe(StepshotError):
    pass


@dataclass(frozen=True)
class OpenRecipe:
    """One recipe's tables, all from one moment."""

    id: str
    tables: dict[str, pl.DataFrame]
    saved: UserData
    keyframes_file: Path
    keyframes_version: str

    @cached_property
    def present(self) -> Present:
        return self.saved.present(*(self.tables[name] for name in WORDING_TABLES))

    @cached_property
    def version(self) -> str:
        """Changes whenever a step's number, a phrase's number or a time may have come to mean another."""
        return digest([repr(self.present.steps), repr(self.present.digests), self.keyframes_version])

    @property
    def keyframes(self) -> pl.DataFrame:
        return _keyframes(self.keyframes_file, self.keyframes_version)


@lru_cache(maxsize=4)  # Their thumbnails take some megabytes a recipe.
def _keyframes(file: Path, _version: str) -> pl.DataFrame:
    return pl.read_parquet(file, columns=["camera", "time_s", "thumbnail"], glob=False)


class Desk:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.updater = QuickUpdater(corpus, [PAGE, LABELS])
        self.project = Project(corpus)
        self._last_opened: dict[str, OpenRecipe] = {}

    def open(self, recipe_id: str) -> OpenRecipe:
        if not self._has(recipe_id):
            raise UnknownRecipe(f"the corpus has no recipe named {recipe_id!r}")
        self.updater.update_quickly(recipe_id, PAGE)
        recipe = self._last_opened[recipe_id] = OpenRecipe(
            recipe_id,
            self.updater.read(recipe_id, WORDING_TABLES + PICK_TABLES),
            self.project.given("saved_corrections", recipe_id).value,
            self.project.lake.file("keyframes", recipe_id),
            self.project.ledger.read(recipe_id)["keyframes"].version,
        )
        return recipe

    def _has(self, recipe_id: str) -> bool:
        """Listing a large corpus would hold up every click, so a recipe that is open is only looked for."""
        if recipe_id in self._last_opened:
            with suppress(StepshotError, OSError):
                return self.corpus.recipe_file(recipe_id).exists()
        return recipe_id in self.corpus.recipe_ids()

    def last_opened(self, recipe_id: str) -> OpenRecipe:
        """For the frames of a recipe that is on the screen, which must not wait for a run."""
        return self._last_opened.get(recipe_id) or self.open(recipe_id)

    def deliver(self, recipe_id: str) -> str | None:
        """Renews the page in `illustrate`'s folder. Says why, if it could not."""
        try:
            if isinstance(self.corpus, CorpusOfOne):
                with self.project.ledger.lock(recipe_id):
                    deliver(self.project.lake.attachments(PAGE, recipe_id), self.corpus.path)
        except StepshotError as error:
            return f"Corrections are saved, but the page cannot be renewed. {error}"
        return None

    def update_labels(self, recipe_id: str) -> str | None:
        """Says why, if it could not."""
        try:
            self.updater.update_quickly(recipe_id, LABELS)
        except StepshotError as error:
            return f"Labels are saved, but cannot reach the metrics. {error}"
        return None
