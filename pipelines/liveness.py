"""Tells a run that is going from one whose process has died, on whichever machine that was.

A process holds a lock in the instance's folder while it works, and tags its runs with the lock's name.
A process id would mean nothing on another machine, and may be given out again.
"""

import os
import secrets
import socket
import time
from contextlib import suppress
from pathlib import Path

import dagster as dg
from filelock import FileLock, Timeout

WORKER_TAG = "stepshot/worker"
LOST_TAG = "stepshot/lost"
UNFINISHED = [
    dg.DagsterRunStatus[name] for name in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED", "CANCELING")
]
# A worker signs a run as soon as it takes it, or at the latest once it has imported Dagster and the assets.
UNSIGNED_PATIENCE_S = 180

_held: dict[tuple[int, str], FileLock] = {}


def this_worker(instance: dg.DagsterInstance) -> str:
    key = os.getpid(), instance.root_directory
    if key not in _held or not is_alive(instance, Path(_held[key].lock_file).name):
        _clear_old_locks(instance)
        name = f"{os.getpid()}@{socket.gethostname()}@{secrets.token_hex(4)}"
        _held[key] = FileLock(_folder(instance) / name, thread_local=False)
        _held[key].acquire()
    return Path(_held[key].lock_file).name


def sign(instance: dg.DagsterInstance, run_id: str) -> None:
    instance.add_run_tags(run_id, {WORKER_TAG: this_worker(instance)})


def sign_off(instance: dg.DagsterInstance) -> None:
    """For a worker that stays. If it could not record how its run ended, that run is then seen to be lost."""
    if lock := _held.pop((os.getpid(), instance.root_directory), None):
        lock.release()


def process_of(run: dg.DagsterRun) -> int:
    """The id, on its own machine, of the process that has signed the run."""
    return int(run.tags[WORKER_TAG].partition("@")[0])


def is_alive(instance: dg.DagsterInstance, worker: str) -> bool:
    """Removes its lock if it is not."""
    file = _folder(instance) / Path(worker).name
    try:
        with FileLock(file, timeout=0):
            file.unlink(missing_ok=True)
    except Timeout:
        return True
    return False


def unfinished_runs(instance: dg.DagsterInstance) -> list[dg.DagsterRun]:
    """Also ends the runs whose process has died, which would hold their place in the queue for ever."""
    runs = []
    for record in instance.get_run_records(dg.RunsFilter(statuses=UNFINISHED)):
        if _is_abandoned(instance, record):
            _end(instance, record.dagster_run.run_id)
        else:
            runs.append(record.dagster_run)
    return runs


def _is_abandoned(instance: dg.DagsterInstance, record: dg.RunRecord) -> bool:
    run = record.dagster_run
    if worker := run.tags.get(WORKER_TAG):
        return not is_alive(instance, worker)
    is_overdue = time.time() - record.update_timestamp.timestamp() > UNSIGNED_PATIENCE_S
    if not is_overdue or run.status == dg.DagsterRunStatus.QUEUED:
        return False
    # The broker has lost it, unless there are runs that still wait for a worker.
    return not getattr(instance.run_launcher, "has_backlog", bool)()


def _end(instance: dg.DagsterInstance, run_id: str) -> None:
    # It may have finished, and its process left, since it was listed.
    if not (run := instance.get_run_by_id(run_id)) or run.is_finished:
        return
    if run.status == dg.DagsterRunStatus.CANCELING:
        instance.report_run_canceled(run)
    else:
        instance.add_run_tags(run_id, {LOST_TAG: "true"})
        instance.report_run_failed(run, "Its process was killed.")


def _clear_old_locks(instance: dg.DagsterInstance) -> None:
    """A young one is left, since its process may be just about to lock it."""
    for file in _folder(instance).glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - file.stat().st_mtime > UNSIGNED_PATIENCE_S:
                is_alive(instance, file.name)


def _folder(instance: dg.DagsterInstance) -> Path:
    return Path(instance.root_directory) / "workers"
