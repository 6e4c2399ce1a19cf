"""Grows a corpus of tiny recipes, and at each size times the commands, the ticks and some queries.

python -m benchmarks.scale FOLDER [SIZE...]

Run it again to go on from where it stopped. FOLDER holds the corpus and its STEPSHOT_HOME.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import dagster as dg

from benchmarks.kills import STEPSHOT
from benchmarks.tiny_corpus import grow, recipe_id
from pipelines.definitions import defs
from pipelines.instance import open_instance
from resources.corpus import open_corpus
from resources.home import home
from resources.project import Project

SIZES = (12, 120, 1200)
QUERIES = {
    "a table's rows": "select recipe_id, step, time_s, confidence from step_pictures",
    "one recipe": f"select step, text from step_pictures where recipe_id = '{recipe_id(7)}'",
    "a join": "select language, count(*) from step_pictures join recipes using (recipe_id) group by all",
    "a mart": "from steps_to_review limit 20",
    "show tables": "show tables",
}


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_gb: float | None = None

    def show(self, size: int, what: str, per: int = 1) -> None:
        peak = "" if self.peak_gb is None else f"{self.peak_gb:.2f}"
        print(f"| {size} | {what} | {self.wall_s / per:.2f} | {self.cpu_s / per:.2f} | {peak} |", flush=True)


def command(*arguments: object) -> tuple[Cost, str]:
    """What a whole process cost, and all that it printed."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen([STEPSHOT, *map(str, arguments)], stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        # A child's peak starts at this process's size, so a smaller one cannot be known.
        is_known = usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak_gb = usage.ru_maxrss / 2**20 if is_known else None
        cost = Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak_gb)
        output.seek(0)
        printed = output.read()
    if status:
        sys.exit(f"stepshot {arguments[0]} failed:\n{printed[-2000:]}")
    return cost, printed


def time_first_run(corpus: Path, size: int) -> None:
    cost, printed = command("run", corpus)
    done = [line for line in printed.splitlines() if line.startswith("dish-") and ": done in " in line]
    if done:
        cost.show(size, f"`run` of {len(done)} recipes, for each", per=len(done))
        last_s = [float(line.split()[-2]) for line in done[-10:]]
        print(f"| {size} | The last ten of them, for each | {sum(last_s) / len(last_s):.2f} | | |")


def time_edit(corpus: Path, size: int) -> None:
    text = (file := corpus / recipe_id(0) / "recipe.md").read_text()
    # A word that no cache has seen, so that the models have to load.
    file.write_text(f"{text.partition('2. ')[0]}2. Boil the leek for {time.time_ns() % 10**6} seconds.\n")
    cost, printed = command("run", corpus)
    assert printed.count(": done in ") == 2, printed
    cost.show(size, "`run` after one step is edited")


def time_ticks(corpus: Path, size: int, state: str, names: list[str]) -> None:
    """As the code server evaluates them, which is what Dagster's limit of 60 s applies to."""
    definitions, cursors = defs(), dict[str, str | None]()
    with open_instance(Project(open_corpus(corpus))) as instance:
        for name in names:
            wall_s, cpu_s = time.perf_counter(), time.process_time()
            if name == "nightly_reprocessing":
                context = dg.build_schedule_context(instance, repository_def=definitions.get_repository_def())
                requests = definitions.resolve_schedule_def(name).evaluate_tick(context).run_requests
            else:
                sensing = dg.build_sensor_context(instance, cursors.get(name), definitions=definitions)
                result = definitions.resolve_sensor_def(name).evaluate_tick(sensing)
                requests, cursors[name] = result.run_requests, result.cursor
            cost = Cost(time.perf_counter() - wall_s, time.process_time() - cpu_s)
            cost.show(size, f"`{name}` tick, {state}: {len(requests or [])} runs")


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
    grow(corpus, size)
    time_first_run(corpus, size)
    for name in ("run", "status"):
        cost, printed = command(name, corpus)
        assert f"{size} of {size} recipes are up to date" in printed, printed
        assert "done in" not in printed, printed
        cost.show(size, f"`{name}` with nothing changed")
    time_edit(corpus, size)
    for name, query in QUERIES.items():
        command("sql", query, "--format", "csv")[0].show(size, f"`sql`, {name}")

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
    print("| Recipes | What | Seconds | CPU seconds | Peak GB |\n|---|---|---|---|---|")
    return corpus


if __name__ == "__main__":
    corpus = use(Path(sys.argv[1]).resolve())
    for size in sorted(map(int, sys.argv[2:])) or SIZES:
        if len(list(corpus.glob("dish-*"))) <= size:
            measure(corpus, size)
