"""The real webserver and daemon, as `stepshot ui` starts them."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import dagster as dg
import pytest
from playwright.sync_api import sync_playwright

from benchmarks.serving import ui, wait_for
from pipelines.batches import work_of
from pipelines.liveness import process_of


@pytest.fixture
def start_ui(kitchen):
    def start(nightly):
        kitchen.configure(
            f"[automation]\nsensor_interval_s = 5\nconcurrent_runs = 1\nnightly = '{nightly}'\n"
        )
        address = stack.enter_context(ui(kitchen.corpus))
        return address, dg.DagsterInstance.from_config(str(kitchen.results / "dagster"))

    with ExitStack() as stack:
        yield start


def finished(instance, **tags):
    runs = instance.get_runs(dg.RunsFilter(tags={f"dagster/{name}": value for name, value in tags.items()}))
    assert not any(run.is_failure for run in runs)
    return runs if all(run.is_success for run in runs) else []


def test_the_sensor_picks_up_a_new_recipe_and_the_schedule_launches_only_the_stale_one(
    kitchen, start_ui, capfd
):
    kitchen.edit("Breakfast", "Lunch")
    _, instance = start_ui("* * * * *")
    [nightly] = wait_for(lambda: finished(instance, schedule_name="nightly_reprocessing"))
    events = instance.all_logs(nightly.run_id, dg.DagsterEventType.ASSET_MATERIALIZATION)
    materialized = [event.asset_materialization for event in events]
    assert {each.partition for each in materialized} == {kitchen.english}
    assert dg.AssetKey("keyframes") not in {each.asset_key for each in materialized}

    shutil.copytree(kitchen.corpus / kitchen.english, kitchen.corpus / "twin")
    [run] = wait_for(lambda: finished(instance, sensor_name="new_recipes"))
    assert list(work_of(run)) == ["twin"]
    wait_for(lambda: kitchen.rows("select page from corpus_overview where recipe_id = 'twin'"))
    assert process_of(run) == process_of(nightly)  # Which loaded the models once.
    assert "DEBUG" not in "".join(capfd.readouterr())


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on the path")
def test_a_recipe_is_materialized_from_the_browser(kitchen, start_ui):
    kitchen.edit("Breakfast", "Lunch")
    address, instance = start_ui("0 0 29 2 *")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1600, "height": 1000})
        page.set_default_timeout(60_000)
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.goto(f"{address}/locations/stepshot/jobs/process_recipe")
        page.get_by_role("button", name="Materialize all").click()
        page.get_by_text("Select a partition or create one").click()
        page.get_by_text(kitchen.english).first.click()
        page.get_by_text("Launch runs to materialize").click()
        page.get_by_role("button", name="Launch 1 run").click()
        page.get_by_text("Launch runs to materialize").wait_for(state="hidden")
    wait_for(lambda: finished(instance, partition=kitchen.english))
    [(published,)] = kitchen.rows(
        f"select page from illustrated_recipes where recipe_id = '{kitchen.english}'"
    )
    assert "Lunch" in Path(published).read_text()
