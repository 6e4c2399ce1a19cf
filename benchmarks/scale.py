"""Grows a corpus of tiny recipes, and at each size times the commands, the ticks and some queries.

python -m benchmarks.scale FOLDER [SIZE...]

Run it again to go on from where it stopped. FOLDER holds the corpus and its STEPSHOT_HOME.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg

from benchmarks.processes import Cost, stepshot
from benchmarks.tiny_corpus import grow, recipe_id
from pipelines.definitions import defs
from pipelines.instance import open_instance
from resources.corpus import open_corpus
from resources.home import home
from resources.project import Project
from stepshot.sample.corpus import write_sample_corpus

SIZES = (12, 120, 1200)
# One of the recipes is a whole sample, so that an edit has work for every model.
WHOLE_RECIPE = "greek-salad"
QUERIES = {
    "a table's rows": "select recipe_id, step, time_s, confidence from step_pictures",
    "one recipe": f"select step, text from step_pictures where recipe_id = '{recipe_id(7)}'",
    "a join": "select language, count(*) from step_pictures join recipes using (recipe_id) group by all",
    "a mart": "from steps_to_review limit 20",
    "show tables": "show tables",
}


def show(size: int, what: str, seconds: float, peak_gb: float | None = None) -> None:
    print(f"| {size} | {what} | {seconds:.2f} | {f'{peak_gb:.2f}' if peak_gb else ''} |", flush=True)


def timed(size: int, what: str, *arguments: object) -> Cost:
    cost = stepshot(*arguments)
    show(size, what, cost.wall_s, cost.peak_gb)
    return cost


def time_first_run(corpus: Path, size: int) -> None:
    cost = stepshot("run", corpus)
    done = [line for line in cost.messages.splitlines() if line.startswith("dish-") and ": done in " in line]
    if done:
        show(size, f"`run` of {len(done)} new recipes, for each", cost.wall_s / len(done), cost.peak_gb)
        last_s = [float(line.split()[-2]) for line in done[-10:]]
        show(size, "The last ten of them, for each", sum(last_s) / len(last_s))


def time_edit(corpus: Path, size: int, edited: str) -> None:
    steps_before, _, last_step = (file := corpus / edited / "recipe.md").read_text().rstrip().rpartition("\n")
    # Words that no cache has seen, so that the models have to load.
    new_step = f"{last_step.split()[0]} Toss the {time.time_ns() % 10**4}-gram leek with the olive oil."
    file.write_text(f"{steps_before}\n{new_step}\n")
    cost = timed(size, f"`run` after a step of {edited} is edited", "run", corpus)
    assert cost.messages.count(": done in ") == 2, cost.messages


def time_ticks(corpus: Path, size: int, state: str, names: list[str]) -> None:
    """As the code server evaluates them, which is what Dagster's limit of 60 s applies to."""
    definitions, cursors = defs(), dict[str, str | None]()
    with open_instance(Project(open_corpus(corpus))) as instance:
        for name in names:
            started = time.perf_counter()
            if name == "nightly_reprocessing":
                context = dg.build_schedule_context(instance, repository_def=definitions.get_repository_def())
                requests = definitions.resolve_schedule_def(name).evaluate_tick(context).run_requests
            else:
                sensing = dg.build_sensor_context(instance, cursors.get(name), definitions=definitions)
                result = definitions.resolve_sensor_def(name).evaluate_tick(sensing)
                requests, cursors[name] = result.run_requests, result.cursor
            show(size, f"`{name}` tick, {state}: {len(requests or [])} runs", time.perf_counter() - started)


@contextmanager
def everything_stale() -> Iterator[None]:
    (settings := home() / "settings.toml").write_text("[sampling]\nframes = 151\n")
    try:
        yield
    finally:
        settings.unlink()


@contextmanager
def everything_new() -> Iterator[None]:
    usual = str(home())
    with tempfile.TemporaryDirectory() as os.environ["STEPSHOT_HOME"]:
        yield
    os.environ["STEPSHOT_HOME"] = usual


def measure(corpus: Path, size: int) -> None:
    grow(corpus, size - 1)
    time_first_run(corpus, size)
    for name in ("run", "status"):
        cost = timed(size, f"`{name}` with nothing changed", name, corpus)
        assert f"{size} of {size} recipes are up to date" in cost.output + cost.messages
        assert "done in" not in cost.messages
    for edited in (recipe_id(0), WHOLE_RECIPE):
        time_edit(corpus, size, edited)
    for name, query in QUERIES.items():
        timed(size, f"`sql`, {name}", "sql", query, "--format", "csv")
    timed(size, "`search`", "search", "--words", f"{size} leeks in a pan")
    timed(size, "`export --format site`", "export", corpus, "--out", site := corpus.with_name("site"))
    shutil.rmtree(site)

    time_ticks(corpus, size, "all fresh", ["nightly_reprocessing", "new_recipes", "stale_marts"])
    with everything_stale():
        time_ticks(corpus, size, "all stale", ["nightly_reprocessing"])
    with everything_new():
        time_ticks(corpus, size, "all new", ["new_recipes", "new_recipes", "nightly_reprocessing"])


def use(folder: Path) -> Path:
    """Returns the corpus."""
    os.environ["STEPSHOT_HOME"] = str(folder / "home")
    os.environ["STEPSHOT_CORPUS"] = str(corpus := folder / "corpus")
    (home() / "settings.toml").unlink(missing_ok=True)  # Left by a benchmark that was interrupted.
    print("| Recipes | What | Seconds | Peak GB |\n|---|---|---|---|")
    return corpus


if __name__ == "__main__":
    corpus = use(Path(sys.argv[1]).resolve())
    if not (corpus / WHOLE_RECIPE).exists():
        write_sample_corpus(corpus, [WHOLE_RECIPE])
        stepshot("run", corpus)
    for size in sorted(map(int, sys.argv[2:])) or SIZES:
        if len(list(corpus.glob("dish-*"))) <= size:
            measure(corpus, size)
