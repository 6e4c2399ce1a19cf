"""Materializes assets as runs that the UI shows like any other."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from uuid import uuid4

import dagster as dg
from sqlalchemy.exc import DBAPIError

from assets.lineage.graph import Graph
from pipelines.batches import Report, Work, error_in, report_in, run_config, split
from pipelines.definitions import build_defs
from pipelines.instance import add_partitions, open_instance, sync_partitions
from pipelines.jobs import BATCH_JOB, job_of, select
from pipelines.liveness import WORKER_TAG, this_worker
from resources.home import home
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.errors import StepshotError, explain

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        cause = explain(error.orig or error)
        raise StepshotError(f"Dagster cannot keep the run history of {home()}: {cause}") from error


class Runner:
    @_storage_errors()
    def __init__(self, project: Project, graph: Graph) -> None:
        self._graph, self._settings = graph, project.settings
        self._definitions = build_defs(project.corpus, graph)
        self._instance = open_instance(project)
        sync_partitions(self._instance, project.corpus.recipe_ids())

    def materialize(self, recipe_id: str, tables: Iterable[str]) -> list[str]:
        """In this process. Returns the errors, each in one line."""
        reports: list[Report] = []
        self.materialize_each({recipe_id: list(tables)}, reports.append)
        return reports[0].errors

    @_storage_errors()
    def materialize_each(self, work: Work, tell: Callable[[Report], None], share: bool = False) -> None:
        """Tells how each recipe went once it is done. With `share`, workers do it, if there is a broker."""
        if recipes := {each: tables for each, tables in work.items() if each != WHOLE_CORPUS}:
            self._materialize_recipes(recipes, tell, share)
        if WHOLE_CORPUS in work:
            started, errors = time.perf_counter(), self._materialize_whole_corpus(work[WHOLE_CORPUS])
            tell(Report(WHOLE_CORPUS, errors, time.perf_counter() - started))

    def _materialize_recipes(self, work: Work, tell: Callable[[Report], None], share: bool) -> None:
        add_partitions(self._instance, list(work))
        job = self._definitions.resolve_job_def(BATCH_JOB)
        if share and self._settings.deployment.broker:
            from pipelines.cluster.dispatch import dispatch

            dispatch(self._instance, job, split(work, self._settings, self._settings.runs_at_once), tell)
        else:
            for batch in split(work, self._settings, workers=1):
                self._run_batch(job, batch, tell)

    def _run_batch(self, job: dg.JobDefinition, batch: Work, tell: Callable[[Report], None]) -> None:
        untold = list(batch)

        def listen(record: dg.EventLogEntry) -> None:
            if report := report_in(record.dagster_event):
                untold.remove(report.recipe_id)
                tell(report)

        self._instance.add_event_listener(run_id := str(uuid4()), listen)
        errors = self._execute(job, run_config(batch), run_id)
        for recipe_id in untold:
            tell(Report(recipe_id, errors))

    def _materialize_whole_corpus(self, tables: Iterable[str]) -> list[str]:
        # An asset with a job of its own may read the ordinary ones, but they never read it.
        nodes = sorted((self._graph[name] for name in tables), key=lambda node: node.job is not None)
        for name, of_job in groupby(nodes, job_of):
            chosen = select(self._graph, (node.name for node in of_job))
            job = self._definitions.resolve_job_def(name).get_subset(
                asset_selection=set(chosen["assets"]), asset_check_selection=set(chosen["checks"])
            )
            if errors := self._execute(job, {}):
                return errors
        return []

    def _execute(self, job: dg.JobDefinition, config: dict, run_id: str | None = None) -> list[str]:
        tags = {WORKER_TAG: this_worker(self._instance)}
        result = job.execute_in_process(
            config | QUIET, self._instance, raise_on_error=False, run_id=run_id, tags=tags
        )
        errors = [error for event in result.all_events if (error := error_in(event)) is not None]
        if not result.success and (not errors or any(map(_is_interruption, result.all_events))):
            raise KeyboardInterrupt
        return list(dict.fromkeys(errors))


def _is_interruption(event: dg.DagsterEvent) -> bool:
    error = event.is_step_failure and event.step_failure_data.error
    return bool(error and error.cls_name == "DagsterExecutionInterruptedError")
