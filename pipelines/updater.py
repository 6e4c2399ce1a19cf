"""Brings single tables up to date on demand, for commands that go on to read them."""

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING

import polars as pl

from assets.catalog import python_nodes
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from resources.corpus import Corpus
from resources.project import Project
from stepshot.errors import StepshotError

if TYPE_CHECKING:
    from pipelines.runner import Runner

PAGE = "illustrated_recipes"


class Updater:
    def __init__(self, corpus: Corpus, goals: Iterable[str]) -> None:
        self.corpus = corpus
        everything = Graph(python_nodes())
        self._graph = Graph(node for goal in goals for node in everything.needed_for(goal))
        self._runner: Runner | None = None
        self._partitions: list[str] = []
        self._one_run_at_a_time = threading.Lock()

    def stale(self, recipe_id: str, goal: str) -> dict[str, str]:
        # A new Project, since the settings may have been edited while this process has been running.
        return Freshness(Project(self.corpus), self._graph.needed_for(goal), recipe_id).stale()

    def update(self, recipe_id: str, goal: str) -> None:
        """Raises StepshotError if the table cannot be computed."""
        if stale := self.stale(recipe_id, goal):
            with self._one_run_at_a_time:
                if errors := self.runner().materialize(recipe_id, stale).errors:
                    raise StepshotError(errors[0])

    def read(self, recipe_id: str, tables: Iterable[str]) -> dict[str, pl.DataFrame]:
        project = Project(self.corpus)
        with self._one_run_at_a_time, project.ledger.lock(recipe_id):
            return {table: project.lake.read(table, recipe_id) for table in tables}

    def runner(self) -> "Runner":
        from pipelines.runner import Runner  # Dagster takes a second to load.

        recipe_ids = self.corpus.recipe_ids()
        if self._runner is None or self._partitions != recipe_ids:
            self._runner, self._partitions = Runner(Project(self.corpus), self._graph), recipe_ids
        return self._runner
