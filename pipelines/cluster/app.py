"""The Celery application of a worker, for the instance in DAGSTER_HOME."""

import signal
import time
from typing import Any

import dagster as dg
from celery.signals import task_postrun, task_prerun
from dagster._grpc.types import ExecuteRunArgs
from dagster._serdes import unpack_value
from dagster_celery.tags import DAGSTER_CELERY_TASK_ID_TAG
from dagster_celery.tasks import create_execute_job_task

from pipelines.cluster.launcher import INSTALLATION_TAG, ClusterLauncher, installation
from pipelines.liveness import sign_off, this_worker
from pipelines.resident import take_run
from stepshot.language.startup import keep_torch_out_of_spacy

LAUNCHER_PATIENCE_S = 10

keep_torch_out_of_spacy()
_instance = dg.DagsterInstance.get()
_installation = installation(_instance)
assert isinstance(_instance.run_launcher, ClusterLauncher)

app = _instance.run_launcher.celery
create_execute_job_task(app)


@task_prerun.connect
def _take_run(kwargs: dict, **_: Any) -> None:
    # Ctrl+C lets the run finish. Dagster would take it for a failure of the recipes.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # It cancels a run, also outside a step.
    run_id = unpack_value(kwargs["execute_job_args_packed"], ExecuteRunArgs).run_id
    _await_launcher(run_id)
    take_run(_instance, run_id)
    run = _instance.get_run_by_id(run_id)
    if run and not run.is_finished and run.tags.get(INSTALLATION_TAG) != _installation:
        # Dagster does not execute a run that has ended.
        _instance.report_run_failed(
            run,
            f"The worker {this_worker(_instance)} has another release of Stepshot, or another path for its "
            "home; start it again as the others are",
        )


def _await_launcher(run_id: str) -> None:
    """It tags a run after sending it. Dagster stores a run whole, so that would undo this worker's writes."""
    deadline_s = time.monotonic() + LAUNCHER_PATIENCE_S
    while (run := _instance.get_run_by_id(run_id)) and DAGSTER_CELERY_TASK_ID_TAG not in run.tags:
        if time.monotonic() > deadline_s:
            return
        time.sleep(0.05)


@task_postrun.connect
def _sign_off(**_: Any) -> None:
    sign_off(_instance)
