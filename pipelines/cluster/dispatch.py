"""Hands a command's recipes to the workers, and waits for them."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import dagster as dg
from dagster_postgres.utils import DagsterPostgresException

from pipelines.batches import MOST_ATTEMPTS, Report, Work, error_in, launch, report_in
from pipelines.cluster.launcher import ClusterLauncher
from pipelines.liveness import LOST_TAG, WORKER_TAG, unfinished_runs
from resources.settings import read_settings
from stepshot.errors import StepshotError, explain
from stepshot.progress import announce

POLL_S = 1
# After so long without a worker taking a run, the user is told that there may be none.
PATIENCE_S = 20


@dataclass
class Parcel:
    untold: Work  # The recipes that have not been reported yet.
    attempt: int = 1
    cursor: str | None = None  # How far its run's events have been read.


def dispatch(
    instance: dg.DagsterInstance, job: dg.JobDefinition, batches: list[Work], tell: Callable[[Report], None]
) -> None:
    launcher = instance.run_launcher
    assert isinstance(launcher, ClusterLauncher)
    launcher.has_backlog()  # Says at once if the broker cannot be reached.
    sent: dict[str, Parcel] = {}  # By run.
    try:
        _see_through(instance, job, deque(map(Parcel, batches)), sent, tell)
    except DagsterPostgresException as error:
        raise StepshotError(f"the database has gone away: {explain(error.__cause__ or error)}") from None
    except KeyboardInterrupt:
        for run_id in sent:
            launcher.terminate(run_id)
        raise


def _see_through(
    instance: dg.DagsterInstance,
    job: dg.JobDefinition,
    waiting: deque[Parcel],
    sent: dict[str, Parcel],
    tell: Callable[[Report], None],
) -> None:
    at_once, hint_at_s = read_settings().runs_at_once, time.monotonic() + PATIENCE_S
    while waiting or sent:
        while waiting and len(sent) < at_once:
            parcel = waiting.popleft()
            sent[launch(instance, job, parcel.untold)] = parcel
        time.sleep(POLL_S)
        if any(WORKER_TAG in run.tags for run in unfinished_runs(instance)):
            hint_at_s = time.monotonic() + PATIENCE_S
        elif time.monotonic() > hint_at_s:
            hint_at_s = math.inf
            announce("Waiting for a worker. Start one with `stepshot worker` and the same corpus.")
        for run in instance.get_runs(dg.RunsFilter(run_ids=list(sent))):
            _relay(instance, run, sent[run.run_id], tell)
            if run.is_finished:
                waiting += _second_tries(instance, run, sent.pop(run.run_id), tell)


def _relay(
    instance: dg.DagsterInstance, run: dg.DagsterRun, parcel: Parcel, tell: Callable[[Report], None]
) -> None:
    if WORKER_TAG in run.tags:
        log = instance.get_records_for_run(run.run_id, parcel.cursor, dg.DagsterEventType.ENGINE_EVENT)
        parcel.cursor = log.cursor
        for report in filter(None, (report_in(each.event_log_entry.dagster_event) for each in log.records)):
            del parcel.untold[report.recipe_id]
            tell(report)


def _second_tries(
    instance: dg.DagsterInstance, run: dg.DagsterRun, parcel: Parcel, tell: Callable[[Report], None]
) -> list[Parcel]:
    """What a dead worker left undone goes out again, each recipe alone in case one of them killed it."""
    if LOST_TAG in run.tags and parcel.attempt < MOST_ATTEMPTS:
        for recipe_id in parcel.untold:
            announce(f"{recipe_id}: its worker died; handing it to another")
        return [
            Parcel({recipe_id: tables}, parcel.attempt + 1) for recipe_id, tables in parcel.untold.items()
        ]
    for recipe_id in parcel.untold:
        tell(Report(recipe_id, [_why_it_ended(instance, run)]))
    return []


def _why_it_ended(instance: dg.DagsterInstance, run: dg.DagsterRun) -> str:
    kinds = dg.DagsterEventType
    ends = {kinds.STEP_FAILURE, kinds.RESOURCE_INIT_FAILURE, kinds.RUN_FAILURE, kinds.RUN_CANCELED}
    event = instance.all_logs(run.run_id, ends)[0].get_dagster_event()
    return error_in(event) or event.message or "its run was cancelled"
