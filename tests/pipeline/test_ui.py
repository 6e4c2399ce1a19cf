"""The real webserver and daemon, as `stepshot ui` starts them."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import dagster as dg
import httpx
import pytest
from playwright.sync_api import sync_playwright

from benchmarks.kills import STEPSHOT

PATIENCE_S = 180


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(1)
    return found


def is_serving(address):
    with suppress(httpx.TransportError):
        return httpx.get(f"{address}/server_info", trust_env=False).is_success


@pytest.fixture
def start_ui(kitchen):
    started = []

    def start(nightly):
        kitchen.configure(f"[automation]\nsensor_interval_s = 5\nnightly = '{nightly}'\n")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        started.append(
            subprocess.Popen([STEPSHOT, "ui", kitchen.corpus, "--port", str(port)], start_new_session=True)
        )
        wait_for(lambda: is_serving(f"http://127.0.0.1:{port}"))
        return f"http://127.0.0.1:{port}", dg.DagsterInstance.from_config(str(kitchen.results / "dagster"))

    yield start
    for process in started:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def finished(instance, **tags):
    runs = instance.get_runs(dg.RunsFilter(tags={f"dagster/{name}": value for name, value in tags.items()}))
    assert not any(run.is_failure for run in runs)
    return runs if all(run.is_success for run in runs) else []


def test_the_sensor_picks_up_a_new_recipe_and_the_schedule_launches_only_the_stale_one(kitchen, start_ui):
    kitchen.edit("Breakfast", "Lunch")
    _, instance = start_ui("* * * * *")
    [run] = wait_for(lambda: finished(instance, schedule_name="nightly_reprocessing"))
    assert run.tags["dagster/partition"] == kitchen.english
    assert dg.AssetKey("keyframes") not in run.asset_selection

    shutil.copytree(kitchen.corpus / kitchen.english, kitchen.corpus / "twin")
    [run] = wait_for(lambda: finished(instance, sensor_name="new_recipes"))
    assert run.tags["dagster/partition"] == "twin"
    wait_for(lambda: kitchen.rows("select page from corpus_overview where recipe_id = 'twin'"))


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
    wait_for(lambda: len(finished(instance, partition=kitchen.english)) == 2)
    [(published,)] = kitchen.rows(
        f"select page from illustrated_recipes where recipe_id = '{kitchen.english}'"
    )
    assert "Lunch" in Path(published).read_text()
