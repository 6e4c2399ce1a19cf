"""Brings single tables up to date on demand, for commands that go on to read them."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import polars as pl

from assets.catalog import python_nodes
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from assets.lineage.refresh import refresh
from resources.corpus import Corpus
from resources.project import Project
from stepshot.errors import StepshotError, explain

if TYPE_CHECKING:
    from pipelines.runner import Runner

PAGE = "illustrated_recipes"
# After so long without a change, the next is unlikely to be just about to come.
QUIET_S = 5


class Updater:
    def __init__(self, corpus: Corpus, goals: Iterable[str]) -> None:
        self.corpus = corpus
        everything = Graph(python_nodes())
        self._graph = Graph(node for goal in goals for node in everything.needed_for(goal))
        self._runner: Runner | None = None
        self._partitions: list[str] = []
        self._updating = threading.Lock()
        self._unrecorded: dict[str, set[str]] = {}
        self._changed_at_s = 0.0

    def stale(self, recipe_id: str, goal: str) -> dict[str, str]:
        # A new Project, since the settings may have been edited while this process has been running.
        return Freshness(Project(self.corpus), self._graph.needed_for(goal), recipe_id).stale()

    def update(self, recipe_id: str, goal: str) -> None:
        """Raises StepshotError if the table cannot be computed."""
        if stale := self.stale(recipe_id, goal):
            errors = self.runner().materialize(recipe_id, stale)
            if errors:
                raise StepshotError(errors[0])

    def update_quickly(self, recipe_id: str, goal: str) -> None:
        """Computes the same assets, and leaves Dagster's bookkeeping, which takes far longer, to `record`."""
        with self._updating:
            project = Project(self.corpus)
            for table in self.stale(recipe_id, goal):
                self._unrecorded.setdefault(recipe_id, set()).add(table)
                self._changed_at_s = time.monotonic()
                try:
                    refresh(project, self._graph, self._graph[table], recipe_id)
                except Exception as error:
                    raise StepshotError(explain(error)) from error

    def record(self) -> None:
        """Runs what was updated quickly through Dagster, which finds it fresh and notes its versions."""
        with self._updating:
            unrecorded, self._unrecorded = self._unrecorded, {}
        for recipe_id, tables in unrecorded.items():
            with suppress(StepshotError):  # The corpus is away, which the next update will say.
                if recipe_id in self.corpus.recipe_ids():
                    self.runner().materialize(recipe_id, tables)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Records at quiet moments, and at the end."""

        def record_when_quiet() -> None:
            while not finished.wait(1):
                if time.monotonic() - self._changed_at_s > QUIET_S:
                    self.record()

        finished, recorder = threading.Event(), threading.Thread(target=record_when_quiet)
        self.runner()  # Loading Dagster later would hold up a click.
        recorder.start()
        try:
            yield
        finally:
            finished.set()
            recorder.join()
            self.record()

    def read(self, recipe_id: str, tables: Iterable[str]) -> dict[str, pl.DataFrame]:
        project = Project(self.corpus)
        with self._updating, project.ledger.lock(recipe_id):
            return {table: project.lake.read(table, recipe_id) for table in tables}

    def runner(self) -> "Runner":
        from pipelines.runner import Runner  # Dagster takes a second to load.

        recipe_ids = self.corpus.recipe_ids()
        if self._runner is None or self._partitions != recipe_ids:
            self._runner, self._partitions = Runner(Project(self.corpus), self._graph), recipe_ids
        return self._runner
