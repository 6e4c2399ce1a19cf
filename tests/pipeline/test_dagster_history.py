"""What Dagster is told of a batch, and what it may start."""

import dagster as dg
import pytest
from loky import get_reusable_executor

from assets.catalog import full_graph
from assets.lineage.definitions import RECIPES
from benchmarks.serving import wait_for
from pipelines.batches import launch
from pipelines.definitions import build_defs
from pipelines.event_log import EventLog
from pipelines.instance import open_instance
from pipelines.jobs import BATCH_JOB
from pipelines.runner import QUIET
from resources.corpus import open_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project


@pytest.fixture
def project(kitchen):
    return Project(open_corpus(kitchen.corpus))


def materialize(project, instance, tables, **options):
    job = build_defs(project.corpus, full_graph()).resolve_implicit_global_asset_job_def()
    selected = list(map(dg.AssetKey, tables))
    return job.execute_in_process(QUIET, instance, asset_selection=selected, raise_on_error=False, **options)


def test_a_batch_records_what_an_asset_s_own_step_does(kitchen, project):
    def latest():
        of_recipe = dg.AssetRecordsFilter(key, asset_partitions=[kitchen.english])
        found = instance.fetch_materializations(of_recipe, 1).records[0].asset_materialization
        checks = instance.event_log_storage.get_asset_check_execution_history(
            dg.AssetCheckKey(key, "order"), 9
        )
        return (
            {name: value for name, value in found.tags.items() if "version" in name},
            {name for name in found.tags if "pointer" in name},
            {name: value for name, value in found.metadata.items() if name != "computed"},
            next(each.status for each in checks if each.partition == kitchen.english),
        )

    key = dg.AssetKey("step_pictures")
    with open_instance(project) as instance:
        of_batch = latest()
        assert materialize(project, instance, ["step_pictures"], partition_key=kitchen.english).success
        of_step = latest()
    assert of_batch == of_step


def test_a_recipe_that_fails_in_a_batch_is_a_failed_partition(kitchen, project):
    (kitchen.corpus / kitchen.english / "recipe.md").write_text("")
    kitchen.edit("# ", "# 朝の", f"{kitchen.japanese}/recipe.md")
    kitchen.rerun(succeeds=False)
    with open_instance(project) as instance:
        for table in ("recipes", "illustrated_recipes"):
            both = [kitchen.english, kitchen.japanese]
            status = instance.get_status_by_partition(dg.AssetKey(table), both, RECIPES)
            assert [status[each].value for each in both] == ["FAILED", "MATERIALIZED"]


@pytest.mark.parametrize(
    ("tables", "tags", "is_started"),
    [
        (["training_boxes", "run_costs"], {}, False),
        (["training_boxes"], {"dagster/backfill": "any"}, False),
        (["training_boxes"], {}, True),
    ],
    ids=["materialize all", "backfill", "by itself"],
)
def test_an_asset_with_a_job_starts_only_when_asked_for_by_itself(kitchen, project, tables, tags, is_started):
    kitchen.configure("[training]\nboxes = 'absent'")  # So that it fails at once if it is started.
    with open_instance(project) as instance:
        result = materialize(project, instance, tables, tags=tags)
    assert ("training_boxes" in project.ledger.read(WHOLE_CORPUS)) == is_started
    assert result.success != is_started


def test_dagster_s_own_event_log_opens_the_same_history(kitchen):
    kitchen.configure("[deployment]\nfast_event_log = false")
    with open_instance(Project(open_corpus(kitchen.corpus))) as instance:
        assert not isinstance(instance.event_log_storage, EventLog)
        recipe_ids = instance.get_materialized_partitions(dg.AssetKey("recipes"))
    assert recipe_ids == {kitchen.english, kitchen.japanese}


def test_a_resident_worker_s_run_can_be_cancelled(kitchen, project, monkeypatch):
    monkeypatch.setenv("STEPSHOT_CORPUS", str(kitchen.corpus))
    project.ledger.file(kitchen.english).unlink()
    job = build_defs(project.corpus, full_graph()).resolve_job_def(BATCH_JOB)
    with open_instance(project) as instance:
        run_id = launch(instance, job, {kitchen.english: []})
        wait_for(project.ledger.file(kitchen.english).exists, pause_s=0.02)
        assert instance.run_launcher.terminate(run_id)
        wait_for(lambda: instance.get_run_by_id(run_id).is_finished)
        assert instance.get_run_by_id(run_id).status == dg.DagsterRunStatus.CANCELED
    get_reusable_executor(reuse=True).shutdown()
