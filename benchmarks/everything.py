"""Times every command, the review page's requests and a materialization in the UI, with peak memory.

python -m benchmarks.everything [RECIPE_FOLDER]

RECIPE_FOLDER holds recipe.md, video.* and labels.csv; without one, a sample is filmed with a new seed. Cold
is the first call, and warm is the same call again. `run` and the commands that take a video start with
an empty STEPSHOT_HOME; the others share the one that `run` fills.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import dagster as dg
import httpx
import psutil

from benchmarks.processes import stepshot
from benchmarks.serving import graphql, running, ui, wait_for
from benchmarks.tiny_corpus import grow
from resources.home import home, results_folder
from resources.warehouse import Warehouse
from stepshot.sample.corpus import write_sample_corpus

Timing = tuple[str, float, float, float]  # What, seconds cold and warm, and peak GB.

SAMPLE, SEED = "tomato-spaghetti", 77
# One pass through the examples, since the time is in proportion.
SETTINGS = "training.epochs = 1\nsearch.epochs = 1\ndraft.epochs = 1\nmemorability.photos = 'photos'"
LAUNCH = """mutation ($recipe: String!) {
  launchRun(executionParams: {
    selector: {
      jobName: "process_recipe", repositoryName: "__repository__", repositoryLocationName: "stepshot"
    },
    executionMetadata: {tags: [{key: "dagster/partition", value: $recipe}]}
  }) { ... on LaunchRunSuccess { run { runId } } }
}"""


def twice(what: str, *arguments: object) -> Timing:
    cold, warm = (stepshot(*arguments) for _ in range(2))
    return f"`{what}`", cold.wall_s, warm.wall_s, max(cold.peak_gb, warm.peak_gb)


def videos_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.m[po][4v]"))


def on_a_video(folder: Path, scratch: Path) -> Iterator[Timing]:
    yield twice("--help", "--help")
    yield twice("parse", "parse", folder / "recipe.md")
    for name, *recipe in (("summarize",), ("draft",), ("illustrate", folder / "recipe.md")):
        shutil.rmtree(home(), ignore_errors=True)
        yield twice(name, name, *recipe, *videos_in(folder), "--out", scratch / name)


def on_a_corpus(corpus: Path, recipe_id: str, scratch: Path) -> Iterator[Timing]:
    shutil.rmtree(home())
    home().mkdir()
    (home() / "settings.toml").write_text(SETTINGS)
    yield twice("run", "run", corpus)
    yield twice("status", "status", corpus)
    yield twice("sql", "sql", "from step_pictures")
    photo = min((scratch / "illustrate").rglob("*.jpg"))
    for kind, query in (("words", "a knife on a board"), ("photo", photo), ("ask", "what is fried")):
        yield twice(f"search --{kind}", "search", f"--{kind}", query)
    for style in ("site", "pdf", "clips"):
        yield twice(f"export --format {style}", "export", corpus, "--format", style, "--out", scratch / style)
    write_scored_photos(corpus, home() / "photos")
    for name in ("evaluate", "train-search", "train-captioner", "train-memorability"):
        yield twice(name, name, corpus)
    if Warehouse(results_folder(corpus)).select("from touch_events", ["touch_events"]).height:
        yield twice("train-detector", "train-detector", corpus)  # It needs a fixed camera.
    (undrafted := corpus / "undrafted").mkdir()
    for video in videos_in(corpus / recipe_id):
        (undrafted / video.name).symlink_to(video)
    yield twice("draft-corpus", "draft-corpus", corpus)
    shutil.rmtree(undrafted)


def write_scored_photos(corpus: Path, folder: Path) -> None:
    """Its key frames, with scores that mean nothing."""
    (folder / "images").mkdir(parents=True)
    thumbnails = Warehouse(results_folder(corpus)).select("select thumbnail from keyframes", ["keyframes"])
    lines = ["image,score"]
    for number, thumbnail in enumerate(thumbnails.to_series()):
        (folder / "images" / f"{number}.png").write_bytes(thumbnail)
        lines.append(f"{number}.png,{number / len(thumbnails)}")
    (folder / "scores.csv").write_text("\n".join(lines))


def seconds(act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    return time.perf_counter() - started


def peak_gb(process: psutil.Process) -> float:
    """Of the process or any that it has started."""
    statuses = [Path(f"/proc/{each.pid}/status").read_text() for each in [process, *process.children(True)]]
    return max(int(size) for status in statuses for size in re.findall(r"VmHWM:\s*(\d+)", status)) / 1e6


def in_review(corpus: Path, recipe_id: str) -> Iterator[Timing]:
    with running("review", corpus, "--port", 0, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = server.stdout.readline().split()[2]
        client = httpx.Client(
            base_url=f"{address}api", params={"recipe": recipe_id}, trust_env=False, timeout=60
        )

        def timed(what: str, method: str, path: str, *queries: dict) -> Timing:
            cold_s, warm_s = (
                seconds(lambda query=query: client.request(method, path, params=query).raise_for_status())
                for query in queries
            )
            return f"Review: {what}", cold_s, warm_s, peak_gb(psutil.Process(server.pid))

        yield timed("list the recipes", "GET", "corpus", {}, {})
        yield timed("open a recipe", "GET", "recipe", {}, {})
        view = client.get("recipe").json()
        moments = [
            {"camera": step["alternatives"][-1][0], "time_s": step["alternatives"][-1][1]}
            | {"step": step["step"], "version": view["version"], "choice": "frame"}
            for step in view["steps"][:2]
        ]
        yield timed("show a frame, then another", "GET", "frame", *moments)
        yield timed("correct and republish, twice", "PUT", "correction", *moments)
        yield timed(
            "search, then other words", "GET", "search/words", {"words": "a pan"}, {"words": "a bowl"}
        )


def in_the_ui(corpus: Path, recipe_id: str) -> Iterator[Timing]:
    """Each time after an edit, so that there is work for the models."""

    def materialize(address: str, food: str) -> float:
        with (corpus / recipe_id / "recipe.md").open("a") as recipe:
            recipe.write(f"\n99. Add the {food}.\n")
        started = time.perf_counter()
        run_id = graphql(address, LAUNCH, recipe=recipe_id)["launchRun"]["run"]["runId"]
        run = wait_for(
            lambda: (run := instance.get_run_by_id(run_id)) and run.is_finished and run, pause_s=0.3
        )
        assert run.is_success
        return time.perf_counter() - started

    def peak() -> float:
        return max(map(peak_gb, psutil.Process().children()))

    starts_s, quiet = [], {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    for is_last in (False, True):
        started = time.perf_counter()
        with ui(corpus, **quiet) as address:
            starts_s.append(time.perf_counter() - started)
            if is_last:
                yield "`ui`, until it answers", *starts_s, peak()
                instance = dg.DagsterInstance.from_config(str(results_folder(corpus) / "dagster"))
                times_s = [materialize(address, food) for food in ("parsley", "capers")]
                yield "UI: materialize a recipe with a new step", *times_s, peak()


def measure(source: Path) -> Iterator[Timing]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["STEPSHOT_HOME"] = str(scratch / "home")
        folder = shutil.copytree(source, scratch / "corpus" / source.name, copy_function=shutil.copyfile)
        grow(folder.parent, 1)  # Training needs a second recipe.
        yield from on_a_video(folder, scratch)
        yield from on_a_corpus(folder.parent, folder.name, scratch)
        yield from in_review(folder.parent, folder.name)
        stepshot("run", folder.parent)  # Or the UI's sensors would first launch what the above left stale.
        (home() / "settings.toml").write_text(f"{SETTINGS}\nautomation.sensor_interval_s = 3600")
        yield from in_the_ui(folder.parent, folder.name)


if __name__ == "__main__":
    print("| What | Cold seconds | Warm seconds | Peak GB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as sample:
        if not sys.argv[1:]:
            write_sample_corpus(Path(sample), [SAMPLE], SEED)
        for what, *costs in measure(Path(sys.argv[1]) if sys.argv[1:] else Path(sample, SAMPLE)):
            print(f"| {what} |", " | ".join(f"{each:.2f}" for each in costs), "|", flush=True)
