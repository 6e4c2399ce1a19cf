"""A corpus's Dagster instance."""

import os
import socket

import dagster as dg
import psutil
import yaml
from dagster._core.instance.ref import InstanceRef
from filelock import FileLock

from assets.lineage.definitions import PARTITIONS
from resources.project import Project
from stepshot.atomic import remove, write_atomically

WORKER_TAG = "stepshot/worker"
UNFINISHED = [
    dg.DagsterRunStatus[name] for name in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED", "CANCELING")
]


def open_instance(project: Project) -> dg.DagsterInstance:
    folder = project.results / "dagster"
    config = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},
        "concurrency": {"runs": {"max_concurrent_runs": project.settings.automation.concurrent_runs}},
        "event_log_storage": {
            "module": "pipelines.event_log",
            "class": "EventLog",
            "config": {"base_dir": str(folder)},
        },
        # Capturing output starts helper processes for each run, and the assets print nothing worth keeping.
        "compute_logs": {
            "module": "dagster._core.storage.noop_compute_log_manager",
            "class": "NoOpComputeLogManager",
        },
    }
    with FileLock(project.results / "dagster.lock"):
        # A process that was killed while it created the databases has left them without some of their tables.
        if not (created := folder / "created").exists():
            remove(folder)
        write_atomically(folder / "dagster.yaml", "# Written from settings.toml.\n" + yaml.safe_dump(config))
        # Dagster takes the path of that file for a pattern, and misses it if the path has brackets.
        instance = dg.DagsterInstance.from_ref(InstanceRef.from_dir(str(folder), overrides=config))
        if not created.exists():
            instance.get_runs(limit=1)
            instance.get_dynamic_partitions(PARTITIONS)
            created.touch()
    return instance


def sync_partitions(instance: dg.DagsterInstance, recipe_ids: list[str]) -> None:
    known = set(instance.get_dynamic_partitions(PARTITIONS))
    instance.add_dynamic_partitions(PARTITIONS, [each for each in recipe_ids if each not in known])
    for gone in known - set(recipe_ids):
        instance.delete_dynamic_partition(PARTITIONS, gone)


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
