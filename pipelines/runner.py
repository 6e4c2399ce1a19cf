"""Materializes assets in this process, as runs that the UI shows like any other."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby

import dagster as dg
from sqlalchemy.exc import DBAPIError

from assets.lineage.graph import Graph
from pipelines.definitions import build_defs
from pipelines.instance import WORKER_TAG, open_instance, sync_partitions, this_worker
from pipelines.jobs import job_of, select
from resources.home import home
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.errors import StepshotError

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise StepshotError(f"Dagster cannot keep its run history in {home()}: {error.orig}") from error


class Runner:
    @_storage_errors()
    def __init__(self, project: Project, graph: Graph) -> None:
        self._graph = graph
        self._definitions = build_defs(project.corpus, graph)
        self._instance = open_instance(project)
        sync_partitions(self._instance, project.corpus.recipe_ids())

    def materialize(self, recipe_id: str, tables: Iterable[str]) -> list[str]:
        """Returns the errors, each in one line."""
        for job, of_job in groupby(
            _ordinary_first(self._graph, tables), lambda name: job_of(self._graph[name])
        ):
            if errors := self._run(job, recipe_id, of_job):
                return errors
        return []

    @_storage_errors()
    def _run(self, job_name: str, recipe_id: str, tables: Iterable[str]) -> list[str]:
        is_recipe = recipe_id != WHOLE_CORPUS
        chosen = select(self._graph, tables)
        job = self._definitions.resolve_job_def(job_name)
        result = job.get_subset(
            asset_selection=set(chosen["assets"]), asset_check_selection=set(chosen["checks"])
        ).execute_in_process(
            QUIET,
            self._instance,
            partition_key=recipe_id if is_recipe else None,
            raise_on_error=False,
            tags={WORKER_TAG: this_worker()},
        )
        errors = [
            _message(event)
            for event in result.all_events
            if event.is_step_failure or event.is_resource_init_failure
        ]
        if not result.success and not errors:
            raise KeyboardInterrupt
        return list(dict.fromkeys(errors))


def _ordinary_first(graph: Graph, tables: Iterable[str]) -> list[str]:
    """An asset with a job of its own may read the ordinary ones, but they never read it."""
    return sorted(tables, key=lambda name: graph[name].job is not None)


def _message(event: dg.DagsterEvent) -> str:
    if event.is_step_failure and (failure := event.step_failure_data.user_failure_data):
        return failure.description or ""
    error = (event.step_failure_data if event.is_step_failure else event.engine_event_data).error
    assert error
    if error.cls_name == "DagsterExecutionInterruptedError":
        raise KeyboardInterrupt
    return (error.cause or error).message.strip().splitlines()[0]
