"""A corpus's results in memory, each table loaded when a search first needs it."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from assets.catalog import python_nodes
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from assets.tables.search import VECTOR
from pipelines.updater import Updater
from resources.lake import WHOLE_CORPUS
from resources.models import CachedEncoder
from resources.project import Project
from stepshot.errors import BadInput
from stepshot.progress import announce
from stepshot.search.facts import Fact
from stepshot.search.ranking import Frames
from stepshot.search.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pipelines.batches import Report
    from stepshot.search.paper_model import PaperModel

OWN_TABLES = ("recipe_vectors", "photo_vectors", "recipe_facts")
# All that a search reads, or that its own tables are computed from.
SOURCES = ("recipes", "cooking_programs", "frame_embeddings", "step_pictures", "dish_pictures")


class SearchIndex:
    """It searches the results as they stand, and so never waits for a video to be processed."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.encoder: CachedEncoder = project.given("encoder", WHOLE_CORPUS).value

    @cached_property
    def titles(self) -> dict[str, str]:
        return dict(self._read("recipes", "recipe_id, title").rows())

    @cached_property
    def frames(self) -> Frames:
        rows = self._read("frame_embeddings", "recipe_id, camera, time_s, embedding")
        self._require_same_encoder(rows["recipe_id"].unique().sort())
        return Frames(*(np.ascontiguousarray(column.to_numpy()) for column in rows))

    @cached_property
    def recipes(self) -> pl.DataFrame:
        return self._read("recipe_vectors", "recipe_id, title, prompts, embedding")

    @cached_property
    def wording(self) -> pl.DataFrame:
        texts = "[line.text for line in ingredients] as ingredients, [step.text for step in steps] as steps"
        return self._read("recipes", f"recipe_id, title, {texts}")

    @cached_property
    def photos(self) -> pl.DataFrame:
        return self._read("photo_vectors", "recipe_id, step, camera, time_s, picture, embedding")

    @cached_property
    def facts(self) -> dict[str, list[Fact]]:
        facts = defaultdict(list)
        for row in self._read("recipe_facts", "*").iter_rows(named=True):
            facts[row.pop("recipe_id")].append(Fact(**row))
        return dict(facts)

    @cached_property
    def paper_model(self) -> "PaperModel":
        project, settings = self.project, self.encoder.settings
        entry = project.ledger.read(WHOLE_CORPUS).get("search_weights")
        if not entry or entry.inputs.get("encoder") != project.given("encoder", WHOLE_CORPUS).version:
            raise BadInput(project.corpus.path, "has no trained model; `stepshot train-search` makes one")
        from stepshot.search.paper_model import load

        weights = Path(project.lake.read("search_weights", WHOLE_CORPUS)["weights"][0])
        return load(weights, Vocabulary(settings.model, settings.revision))

    def _read(self, table: str, columns: str) -> pl.DataFrame:
        project = self.project
        if not project.lake.recipe_ids("recipes"):
            advice = "`stepshot run` computes them, and --corpus names another corpus"
            raise BadInput(project.corpus.path, f"has no results to search; {advice}")
        if table in OWN_TABLES:
            self._catch_up(table)
        if not project.lake.recipe_ids(table):
            raise BadInput(project.corpus.path, f"has no {table} to search; `stepshot status` says why")
        with project.warehouse.connect([table]) as connection:
            rows = connection.sql(f"select {columns} from {table}").pl()
        # DuckDB gives arrays as lists.
        return rows.with_columns(pl.col("^embedding$").cast(VECTOR)).sort("recipe_id", maintain_order=True)

    def _catch_up(self, table: str) -> None:
        """`illustrate` and the review page leave these tables out, to be quick."""
        project, graph = self.project, Graph(python_nodes()).needed_for(table)
        node = graph[table]
        ready = set.intersection(*(project.lake.recipe_ids(name) for name in node.upstream))
        behind = [each for each in sorted(ready) if Freshness(project, graph, each).reason(node)]
        if behind := behind and sorted(set(behind) & set(project.corpus.recipe_ids())):
            announce(f"Computing {table} for {len(behind)} of the recipes")
            # This table alone, since an update would first bring the video's tables up to date.
            work = {each: [table] for each in behind}
            Updater(project.corpus, graph).runner().materialize_each(work, _tell_of_failure)

    def _require_same_encoder(self, recipe_ids: pl.Series) -> None:
        """The vectors of two encoders can be multiplied, and the result means nothing."""
        version = self.project.given("encoder", WHOLE_CORPUS).version
        for recipe_id in recipe_ids:
            entry = self.project.ledger.read(recipe_id).get("frame_embeddings")
            if entry and entry.inputs.get("encoder", version) != version:
                cause = "was computed with other [encoder] settings; `stepshot run` brings it up to date"
                raise BadInput(self.project.corpus.path, cause)


def _tell_of_failure(report: "Report") -> None:
    for error in report.errors:
        announce(f"{report.recipe_id}: left out of the search: {error}")


def state_of(project: Project) -> tuple:
    """Changes when a search may give another answer. A table's folder is touched by every write to it."""
    tables = (*SOURCES, "search_weights")
    folders = [project.lake.file(table, WHOLE_CORPUS).parent for table in tables]
    return project.settings, *(folder.exists() and folder.stat().st_mtime_ns for folder in folders)
