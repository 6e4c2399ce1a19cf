"""The nightly schedule and the sensors. They launch what `stepshot run` would compute."""

import json
import time
from collections.abc import Iterator
from pathlib import Path

import dagster as dg

from assets.catalog import full_graph
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from assets.lineage.orphans import remove_orphans
from pipelines.batches import MOST_ATTEMPTS, Work, run_config, split, work_of
from pipelines.instance import sync_partitions
from pipelines.jobs import BATCH_JOB, CORPUS_JOB, select
from pipelines.liveness import LOST_TAG, unfinished_runs
from resources.corpus import Corpus
from resources.digests import digest, stamp
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from resources.settings import read_settings
from stepshot.errors import StepshotError

ATTEMPT_TAG = "stepshot/attempt"
# A third of the minute that Dagster gives a tick. Looking is slow only when replaced videos have to be read.
LOOKING_S = 20
# The sensor's cursor is stored at every tick, so it takes on no more new recipes than this at a time.
MOST_ARRIVING = 2000
RUNNING = dg.DefaultSensorStatus.RUNNING


def define_schedule(corpus: Corpus, loaded: Graph) -> dg.ScheduleDefinition:
    settings = read_settings().automation

    @dg.schedule(
        cron_schedule=settings.nightly,
        execution_timezone=settings.timezone,
        job_name=BATCH_JOB,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def nightly_reprocessing(context: dg.ScheduleEvaluationContext) -> list[dg.RunRequest] | dg.SkipReason:
        """Launches the stale recipes. Those that it has no time to look at are left for the runs to judge."""
        project, deadline_s = Project(corpus), time.monotonic() + LOOKING_S
        recipe_ids, busy = _survey(project, context.instance)
        stale = [
            each
            for each in recipe_ids
            if each not in busy
            and (time.monotonic() > deadline_s or Freshness(project, loaded, each).stale())
        ]
        return _requests(project, stale, are_keyed=True) or dg.SkipReason("Every recipe is up to date.")

    return nightly_reprocessing


def define_sensors(corpus: Corpus, loaded: Graph) -> list[dg.SensorDefinition]:
    interval_s = read_settings().automation.sensor_interval_s

    @dg.sensor(job_name=BATCH_JOB, minimum_interval_seconds=interval_s, default_status=RUNNING)
    def new_recipes(context: dg.SensorEvaluationContext) -> list[dg.RunRequest]:
        """Launches a new recipe once its files are the same at two looks in a row. Drops removed recipes."""
        project = Project(corpus)
        looks, ready = _arrivals(project, loaded, context.instance, json.loads(context.cursor or "{}"))
        context.update_cursor(json.dumps(looks))
        return _requests(project, ready)

    @dg.sensor(job_name=BATCH_JOB, minimum_interval_seconds=interval_s, default_status=RUNNING)
    def lost_work(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
        """Launches again the recipes of a run whose worker died, each alone in case one of them killed it."""
        unfinished_runs(instance := context.instance)
        for run in instance.get_runs(dg.RunsFilter(tags={LOST_TAG: "true"}, job_name=BATCH_JOB)):
            if (attempt := int(run.tags.get(ATTEMPT_TAG, 1)) + 1) <= MOST_ATTEMPTS:
                for recipe_id, tables in work_of(run).items():
                    yield _request({recipe_id: tables}, {ATTEMPT_TAG: str(attempt)})
            instance.add_run_tags(run.run_id, {LOST_TAG: "seen"})

    @dg.sensor(job_name=CORPUS_JOB, minimum_interval_seconds=interval_s, default_status=RUNNING)
    def stale_marts(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Rebuilds the SQL models that are stale, once no other run is waiting."""
        if unfinished_runs(context.instance):
            return dg.SkipReason("Waiting for other runs to finish.")
        project, graph = Project(corpus), full_graph()  # SQL files may have been edited since loading.
        state = Freshness(project, graph, WHOLE_CORPUS)
        stale = {name: reason for name, reason in state.stale().items() if name in loaded}
        # A model that fails stays stale, and is tried again only when something has changed.
        situation = digest([[reason, state.fingerprint(graph[name])] for name, reason in stale.items()])
        has_failed = any(entry.error for name, entry in state.entries.items() if name in stale)
        if not stale or (has_failed and situation == context.cursor):
            return dg.SkipReason("Nothing has changed.")
        context.update_cursor(situation)
        chosen = select(loaded, stale)
        return dg.RunRequest(asset_selection=chosen["assets"], asset_check_keys=chosen["checks"])

    return [new_recipes, lost_work, stale_marts]


def _survey(project: Project, instance: dg.DagsterInstance) -> tuple[list[str], set[str]]:
    """All recipes, and those that runs have in hand. Brings the lake and the partitions in line with them."""
    remove_orphans(project, full_graph())
    sync_partitions(instance, recipe_ids := project.corpus.recipe_ids())
    return recipe_ids, {each for run in unfinished_runs(instance) for each in work_of(run)}


def _arrivals(
    project: Project, graph: Graph, instance: dg.DagsterInstance, before: dict[str, str]
) -> tuple[dict[str, str], list[str]]:
    """How each unfinished recipe looks, for the next tick to compare with, and those that are ready.

    One that has been launched is not launched again until its files change or more of its tables are done.
    """
    recipe_ids, busy = _survey(project, instance)
    tables = [node.name for node in graph if node.per_recipe and not node.on_request]
    looks, ready = {each: before[each] for each in busy if each in before}, []
    room = MOST_ARRIVING - len(busy)
    for recipe_id in (each for each in recipe_ids if each not in busy and (room > 0 or each in before)):
        entries = project.ledger.read(recipe_id)
        done = sum(table in entries and not entries[table].error for table in tables)
        if done == len(tables) or not (seen := _look_at_files(project.corpus, recipe_id)):
            continue
        launched, last = f"{seen} launched with {done}", before.get(recipe_id, "")
        looks[recipe_id] = launched if last.startswith(seen) else seen
        if last != launched:
            room -= 1
            ready += [recipe_id] * last.startswith(seen)
    return looks, ready


def _look_at_files(corpus: Corpus, recipe_id: str) -> str | None:
    """Changes while any file is being copied. None until there are both a recipe and footage."""
    try:
        sources: list[Path] = [corpus.recipe_file(recipe_id), *corpus.footage(recipe_id).values()]
        files = [file for source in sources for file in (source.iterdir() if source.is_dir() else [source])]
        files += filter(None, [corpus.labels_file(recipe_id), sources[0].parent])
        return digest({str(file): stamp(file.stat()) for file in files})[:12]
    except (StepshotError, OSError):
        return None


def _requests(project: Project, recipe_ids: list[str], are_keyed: bool = False) -> list[dg.RunRequest]:
    """A schedule tells the runs of one tick apart by their keys. A sensor would never use a key again."""
    work: Work = {recipe_id: [] for recipe_id in recipe_ids}
    batches = split(work, project.settings, project.settings.runs_at_once)
    return [_request(batch, key=min(batch) if are_keyed else None) for batch in batches]


def _request(work: Work, tags: dict[str, str] | None = None, key: str | None = None) -> dg.RunRequest:
    # A run that someone launches by hand does not wait behind a night's work.
    return dg.RunRequest(key, run_config=run_config(work), tags={"dagster/priority": "-1"} | (tags or {}))
