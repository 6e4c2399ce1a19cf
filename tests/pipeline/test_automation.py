import shutil

import dagster as dg
import pytest

from pipelines.definitions import defs


@pytest.fixture
def tick(kitchen, monkeypatch):
    monkeypatch.setenv("STEPSHOT_CORPUS", str(kitchen.corpus))
    definitions, cursors = defs(), {}

    def evaluate(name):
        context = dg.build_sensor_context(
            instance, cursors.get(name), definitions=definitions, instance_ref=instance.get_ref()
        )
        result = definitions.resolve_sensor_def(name).evaluate_tick(context)
        cursors[name] = result.cursor
        return result.run_requests

    with dg.DagsterInstance.from_config(str(kitchen.results / "dagster")) as instance:
        yield evaluate


def test_a_folder_is_left_alone_until_its_files_have_finished_copying(kitchen, tick):
    (folder := kitchen.corpus / "arriving").mkdir()
    shutil.copy(kitchen.corpus / kitchen.english / "recipe.md", folder)
    assert tick("new_recipes") == tick("new_recipes") == []
    for size in (1, 2, 3):
        (folder / "video.mp4").write_bytes(bytes(size))
        assert tick("new_recipes") == []
    assert [request.partition_key for request in tick("new_recipes")] == ["arriving"]


def test_a_removed_recipe_is_dropped_and_the_marts_follow_once(kitchen, tick):
    assert tick("stale_marts") == []
    shutil.rmtree(kitchen.corpus / kitchen.japanese)
    tick("new_recipes")
    assert kitchen.rows("select recipe_id from recipes") == [(kitchen.english,)]
    [request] = tick("stale_marts")
    assert dg.AssetKey("corpus_overview") in request.asset_selection
    assert tick("stale_marts") == []
