"""Runs that bring several recipes up to date: how they are made up, and what they report."""

import sys
from dataclasses import dataclass

import dagster as dg
from dagster._core.code_pointer import ModuleCodePointer
from dagster._core.origin import JobPythonOrigin, RepositoryPythonOrigin

from assets.lineage.batch import BATCH_OP
from pipelines.jobs import BATCH_JOB
from resources.settings import Settings

# The tables wanted, by recipe. An empty list stands for whichever are stale when its turn comes.
Work = dict[str, list[str]]
# A recipe that has been the death of so many workers is taken for the cause.
MOST_ATTEMPTS = 3


@dataclass(frozen=True)
class Report:
    recipe_id: str
    errors: list[str]  # Each in one line.
    seconds: float = 0


def split(work: Work, settings: Settings, workers: int) -> list[Work]:
    """Into batches that are small enough for each worker to get one."""
    items = list(work.items())
    size = max(min(-(-len(items) // workers), settings.automation.recipes_per_run), 1)
    return [dict(items[start : start + size]) for start in range(0, len(items), size)]


def run_config(work: Work) -> dict:
    return {"ops": {BATCH_OP: {"config": {"recipes": work}}}}


def launch(instance: dg.DagsterInstance, job: dg.JobDefinition, work: Work) -> str:
    """Hands it to a worker, ahead of the UI's queue. Returns the id of its run."""
    definitions = ModuleCodePointer("pipelines.definitions", "defs", instance.root_directory)
    origin = JobPythonOrigin(job.name, RepositoryPythonOrigin(sys.executable, definitions))
    run = instance.create_run_for_job(job, run_config=run_config(work), job_code_origin=origin)
    instance.launch_run(run.run_id, None)  # type: ignore[arg-type]  # Our launchers need no workspace.
    return run.run_id


def work_of(run: dg.DagsterRun) -> Work:
    if run.job_name == BATCH_JOB:
        return run.run_config["ops"][BATCH_OP]["config"]["recipes"]  # type: ignore[index]
    return {run.tags["dagster/partition"]: []} if "dagster/partition" in run.tags else {}


def report_in(event: dg.DagsterEvent | None) -> Report | None:
    if (
        not event
        or not event.is_engine_event
        or "recipe" not in (details := event.engine_event_data.metadata)
    ):
        return None
    recipe_id, errors, seconds = (details[name].value for name in ("recipe", "errors", "seconds"))
    return Report(recipe_id, errors, seconds)  # type: ignore[arg-type]


def error_in(event: dg.DagsterEvent | None) -> str | None:
    if not event or not (event.is_step_failure or event.is_resource_init_failure):
        return None
    if event.is_step_failure and (failure := event.step_failure_data.user_failure_data):
        return failure.description or ""
    error = (event.step_failure_data if event.is_step_failure else event.engine_event_data).error
    assert error
    return (error.cause or error).message.strip().partition("\n")[0]
