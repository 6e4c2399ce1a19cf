"""A corpus's Dagster instance."""

import os
import socket

import dagster as dg
import psutil
import yaml
from filelock import FileLock

from assets.lineage.definitions import RECIPES
from resources.project import Project
from stepshot.atomic import write_atomically

WORKER_TAG = "stepshot/worker"
UNFINISHED = [
    dg.DagsterRunStatus[name] for name in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED", "CANCELING")
]


def open_instance(project: Project) -> dg.DagsterInstance:
    folder = project.results / "dagster"
    config = {
        "telemetry": {"enabled": False},
        "concurrency": {"runs": {"max_concurrent_runs": project.settings.automation.concurrent_runs}},
        # Capturing output starts helper processes for each run, and the assets print nothing worth keeping.
        "compute_logs": {
            "module": "dagster._core.storage.noop_compute_log_manager",
            "class": "NoOpComputeLogManager",
        },
    }
    # Two first runs at once would both create the instance's tables.
    with FileLock(project.results / "dagster.lock"):
        write_atomically(folder / "dagster.yaml", "# Written from settings.toml.\n" + yaml.safe_dump(config))
        instance = dg.DagsterInstance.from_config(str(folder))
        instance.get_dynamic_partitions(RECIPES.name or "")
    return instance


def sync_partitions(instance: dg.DagsterInstance, recipe_ids: list[str]) -> None:
    name = RECIPES.name or ""
    known = set(instance.get_dynamic_partitions(name))
    instance.add_dynamic_partitions(name, [each for each in recipe_ids if each not in known])
    for gone in known - set(recipe_ids):
        instance.delete_dynamic_partition(name, gone)


def this_worker() -> str:
    return f"{os.getpid()}@{socket.gethostname()}"


def unfinished_runs(instance: dg.DagsterInstance) -> list[dg.DagsterRun]:
    """Also fails the runs whose process was killed, which would hold their place in the queue for ever."""
    runs = []
    for run in instance.get_runs(dg.RunsFilter(statuses=UNFINISHED)):
        pid, _, host = run.tags.get(WORKER_TAG, "").partition("@")
        if host == socket.gethostname() and not _is_alive(int(pid)):
            instance.report_run_failed(run, "Its process was killed.")
        else:
            runs.append(run)
    return runs


def _is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
