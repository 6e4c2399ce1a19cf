import shutil

import dagster as dg
import pytest

from pipelines import automation
from pipelines.batches import run_config
from pipelines.definitions import defs
from pipelines.jobs import BATCH_JOB
from pipelines.liveness import WORKER_TAG, this_worker


def recipes_in(requests):
    return [list(request.run_config["ops"]["update"]["config"]["recipes"]) for request in requests]


@pytest.fixture
def instance(kitchen):
    with dg.DagsterInstance.from_config(str(kitchen.results / "dagster")) as instance:
        yield instance


@pytest.fixture
def tick(kitchen, instance, monkeypatch):
    monkeypatch.setenv("STEPSHOT_CORPUS", str(kitchen.corpus))
    definitions, cursors = defs(), {}

    def evaluate(name):
        if name == "nightly_reprocessing":
            context = dg.build_schedule_context(instance, repository_def=definitions.get_repository_def())
            return definitions.resolve_schedule_def(name).evaluate_tick(context).run_requests
        context = dg.build_sensor_context(
            instance, cursors.get(name), definitions=definitions, instance_ref=instance.get_ref()
        )
        result = definitions.resolve_sensor_def(name).evaluate_tick(context)
        cursors[name] = result.cursor
        return result.run_requests

    return evaluate


def test_a_folder_is_left_alone_until_its_files_have_finished_copying(kitchen, tick):
    (folder := kitchen.corpus / "arriving").mkdir()
    shutil.copy(kitchen.corpus / kitchen.english / "recipe.md", folder)
    assert tick("new_recipes") == tick("new_recipes") == []
    for size in (1, 2, 3):
        (folder / "video.mp4").write_bytes(bytes(size))
        assert tick("new_recipes") == []
    assert recipes_in(tick("new_recipes")) == [["arriving"]]
    assert tick("new_recipes") == []
    (folder / "video.mp4").write_bytes(b"mended")
    assert tick("new_recipes") == []
    assert recipes_in(tick("new_recipes")) == [["arriving"]]


def test_a_removed_recipe_is_dropped_and_the_marts_follow(kitchen, tick):
    assert tick("stale_marts") == []
    shutil.rmtree(kitchen.corpus / kitchen.japanese)
    tick("new_recipes")
    assert kitchen.rows("select recipe_id from recipes") == [(kitchen.english,)]
    [request] = tick("stale_marts")
    assert dg.AssetKey("corpus_overview") in request.asset_selection
    assert tick("stale_marts"), "a run that was interrupted is launched again"
    kitchen.rerun()
    assert tick("stale_marts") == []


def test_a_mart_that_fails_is_not_launched_over_and_over(kitchen, tick):
    kitchen.add_model("marts/ingredients.sql", "select no_such_column from entities")
    kitchen.rerun(succeeds=False)
    assert tick("stale_marts")
    assert tick("stale_marts") == []


def started(instance, recipe_ids, **tags):
    return instance.create_run_for_job(
        defs().resolve_job_def(BATCH_JOB),
        run_config=run_config({each: [] for each in recipe_ids}),
        status=dg.DagsterRunStatus.STARTED,
        tags=tags,
    )


def test_the_schedule_batches_the_stale_recipes_that_no_run_has_in_hand(kitchen, instance, tick):
    kitchen.configure("[automation]\nconcurrent_runs = 1\nrecipes_per_run = 2")
    for name in "abcd":
        shutil.copytree(kitchen.corpus / kitchen.english, kitchen.corpus / name)
    started(instance, ["b"], **{WORKER_TAG: this_worker(instance)})
    requests = tick("nightly_reprocessing")
    assert recipes_in(requests) == [["a", "c"], ["d"]]
    assert len({request.run_key for request in requests}) == 2


def test_a_tick_that_runs_out_of_time_leaves_the_looking_to_the_runs(kitchen, tick, monkeypatch):
    assert tick("nightly_reprocessing") == []
    monkeypatch.setattr(automation, "LOOKING_S", -1)
    launched = [each for batch in recipes_in(tick("nightly_reprocessing")) for each in batch]
    assert launched == [kitchen.english, kitchen.japanese]


def test_a_dead_worker_s_recipes_are_launched_again_one_by_one_but_not_for_ever(instance, tick):
    alive = started(instance, ["c"], **{WORKER_TAG: this_worker(instance)})
    started(instance, ["a", "b"], **{WORKER_TAG: "1@elsewhere"})
    requests = tick("lost_work")
    assert recipes_in(requests) == [["a"], ["b"]]
    assert tick("lost_work") == []
    for expected in ([["a"]], []):
        started(instance, ["a"], **requests[0].tags, **{WORKER_TAG: "2@elsewhere"})
        requests = tick("lost_work")
        assert recipes_in(requests) == expected
    assert not instance.get_run_by_id(alive.run_id).is_finished
