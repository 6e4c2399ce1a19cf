"""Keeps up with clicks: it computes at once, and tells Dagster later."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import polars as pl

from assets.lineage.refresh import refresh
from pipelines.updater import Updater
from resources.corpus import Corpus
from resources.project import Project
from stepshot.errors import StepshotError, explain

# After so long without a change, the next is unlikely to be just about to come.
QUIET_S = 5


class QuickUpdater(Updater):
    def __init__(self, corpus: Corpus, goals: Iterable[str]) -> None:
        super().__init__(corpus, goals)
        self._updating = threading.Lock()
        self._unrecorded: dict[str, set[str]] = {}
        self._changed_at_s = 0.0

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
