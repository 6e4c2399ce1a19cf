"""A corpus's Dagster instance. The settings choose where it keeps its history and who executes its runs."""

from importlib.util import find_spec
from pathlib import Path

import dagster as dg
import yaml
from dagster._core.instance.ref import InstanceRef
from filelock import FileLock

from assets.lineage.definitions import PARTITIONS
from pipelines.cluster.shared_folder import check_locks_are_shared
from resources.home import home
from resources.project import Project
from stepshot.atomic import remove, write_atomically
from stepshot.errors import BadInput

KEYS_A_STATEMENT = 5000  # SQLite takes only so many parameters.


def open_instance(project: Project) -> dg.DagsterInstance:
    folder = project.results / "dagster"
    config = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},
        "concurrency": {"runs": {"max_concurrent_runs": project.settings.runs_at_once}},
        "run_queue": {"dequeue_interval_seconds": 1},  # Dagster's 5 s is longer than most runs.
        # For the terminal. The UI has every event all the same.
        "python_logs": {"python_log_level": "WARNING"},
        # Capturing output starts helper processes for each run, and the assets print nothing worth keeping.
        "compute_logs": _plug_in("dagster._core.storage.noop_compute_log_manager.NoOpComputeLogManager"),
    }
    with FileLock(project.results / "dagster.lock"):
        config |= _storage(project, folder) | {"run_launcher": _launcher(project)}
        # A process that was killed while it created the databases has left them without some of their tables.
        if not (created := folder / "created").exists():
            remove(folder)
        write_atomically(folder / "dagster.yaml", "# Written from settings.toml.\n" + yaml.safe_dump(config))
        # Dagster takes the path of that file for a pattern, and misses it if the path has brackets.
        instance = dg.DagsterInstance.from_ref(InstanceRef.from_dir(str(folder), overrides=config))
        instance.get_runs(limit=1)
        instance.has_dynamic_partition(PARTITIONS, "")
        created.touch()
    return instance


def sync_partitions(instance: dg.DagsterInstance, recipe_ids: list[str]) -> None:
    add_partitions(instance, recipe_ids)
    for gone in set(instance.get_dynamic_partitions(PARTITIONS)) - set(recipe_ids):
        instance.delete_dynamic_partition(PARTITIONS, gone)


def add_partitions(instance: dg.DagsterInstance, recipe_ids: list[str]) -> None:
    known = set(instance.get_dynamic_partitions(PARTITIONS))
    new = [each for each in recipe_ids if each not in known]
    for start in range(0, len(new), KEYS_A_STATEMENT):
        instance.add_dynamic_partitions(PARTITIONS, new[start : start + KEYS_A_STATEMENT])


def _storage(project: Project, folder: Path) -> dict:
    deployment = project.settings.deployment
    if deployment.database:
        if not (find_spec("dagster_postgres") and find_spec("dagster_celery")):
            raise BadInput(home() / "settings.toml", '[deployment] needs `pip install ".[cluster]"`')
        from pipelines.cluster.database import address_of_own_schema

        address = address_of_own_schema(deployment.database, project.results)
        return {"storage": {"postgres": {"postgres_url": address}}}
    stock = "dagster._core.storage.event_log.ConsolidatedSqliteEventLogStorage"
    event_log = "pipelines.event_log.EventLog" if deployment.fast_event_log else stock
    return {"event_log_storage": _plug_in(event_log, base_dir=str(folder))}


def _launcher(project: Project) -> dict:
    if broker := project.settings.deployment.broker:
        check_locks_are_shared(project.results)
        queue = f"stepshot-{project.results.name.rpartition('-')[2]}"
        return _plug_in("pipelines.cluster.launcher.ClusterLauncher", broker=broker, default_queue=queue)
    return _plug_in("pipelines.resident.ResidentLauncher", workers=project.settings.runs_at_once)


def _plug_in(name: str, **config: object) -> dict:
    module, _, kind = name.rpartition(".")
    return {"module": module, "class": kind, "config": config}
