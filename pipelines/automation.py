"""The nightly schedule and the sensors. They launch what `stepshot run` would compute."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import dagster as dg

from assets.catalog import full_graph
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from assets.lineage.orphans import remove_orphans
from pipelines.instance import sync_partitions, unfinished_runs
from pipelines.jobs import CORPUS_JOB, RECIPE_JOB, select
from resources.corpus import Corpus
from resources.digests import digest
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from resources.settings import read_settings
from stepshot.errors import StepshotError

PARTITION_TAG = "dagster/partition"


def define_schedule(corpus: Corpus, loaded: Graph) -> dg.ScheduleDefinition:
    settings = read_settings().automation

    @dg.schedule(
        cron_schedule=settings.nightly,
        execution_timezone=settings.timezone,
        job_name=RECIPE_JOB,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def nightly_reprocessing(context: dg.ScheduleEvaluationContext) -> list[dg.RunRequest] | dg.SkipReason:
        """Launches a run for each recipe that is stale, with only its stale tables."""
        project = Project(corpus)
        stale = {
            each: Freshness(project, loaded, each).stale()
            for each in _idle_recipes(project, context.instance)
        }
        requests = [_request(loaded, tables, recipe_id) for recipe_id, tables in stale.items() if tables]
        return requests or dg.SkipReason("Every recipe is up to date.")

    return nightly_reprocessing


def define_sensors(corpus: Corpus, loaded: Graph) -> list[dg.SensorDefinition]:
    interval_s = read_settings().automation.sensor_interval_s
    running = dg.DefaultSensorStatus.RUNNING

    @dg.sensor(job_name=RECIPE_JOB, minimum_interval_seconds=interval_s, default_status=running)
    def new_recipes(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
        """Launches a new recipe once its files are the same at two looks in a row. Drops removed recipes."""
        project = Project(corpus)
        tables = [table.name for table in loaded.recipe_tables()]
        seen_before, seen_now = json.loads(context.cursor or "{}"), {}
        for recipe_id in _idle_recipes(project, context.instance):
            entries = project.ledger.read(recipe_id)
            done = [table for table in tables if table in entries and not entries[table].error]
            if done != tables and (seen := _look_at_files(corpus, recipe_id)):
                seen_now[recipe_id] = seen
                if seen_before.get(recipe_id) == seen:
                    yield _request(loaded, tables, recipe_id, run_key=f"{recipe_id} {seen} {len(done)}")
        context.update_cursor(json.dumps(seen_now))

    @dg.sensor(job_name=CORPUS_JOB, minimum_interval_seconds=interval_s, default_status=running)
    def stale_marts(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Rebuilds the SQL models that are stale, once no other run is waiting."""
        if unfinished_runs(context.instance):
            return dg.SkipReason("Waiting for other runs to finish.")
        project, graph = Project(corpus), full_graph()  # SQL files may have been edited since loading.
        state = Freshness(project, graph, WHOLE_CORPUS)
        stale = {name: reason for name, reason in state.stale().items() if name in loaded}
        # A model that fails stays stale, and is tried again only when something has changed.
        situation = digest([[reason, state.fingerprint(graph[name])] for name, reason in stale.items()])
        if not stale or situation == context.cursor:
            return dg.SkipReason("Nothing has changed.")
        context.update_cursor(situation)
        return _request(loaded, stale)

    return [new_recipes, stale_marts]


def _idle_recipes(project: Project, instance: dg.DagsterInstance) -> list[str]:
    """The recipes that no run is working on, after bringing the lake and the partitions in line with them."""
    remove_orphans(project, full_graph())
    sync_partitions(instance, recipe_ids := project.corpus.recipe_ids())
    busy = {run.tags.get(PARTITION_TAG) for run in unfinished_runs(instance)}
    return [recipe_id for recipe_id in recipe_ids if recipe_id not in busy]


def _look_at_files(corpus: Corpus, recipe_id: str) -> str | None:
    """Changes while any file is being copied. None until there are both a recipe and footage."""
    try:
        sources: list[Path] = [corpus.recipe_file(recipe_id), *corpus.footage(recipe_id).values()]
        files = [file for source in sources for file in (source.iterdir() if source.is_dir() else [source])]
        files += filter(None, [corpus.labels_file(recipe_id), sources[0].parent])
        return digest({str(file): [file.stat().st_size, file.stat().st_ctime_ns] for file in files})
    except (StepshotError, OSError):
        return None


def _request(
    graph: Graph, tables: Iterable[str], recipe_id: str | None = None, run_key: str | None = None
) -> dg.RunRequest:
    chosen = select(graph, tables)
    return dg.RunRequest(
        run_key, partition_key=recipe_id, asset_selection=chosen["assets"], asset_check_keys=chosen["checks"]
    )
