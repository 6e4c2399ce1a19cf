"""Kills `stepshot run` at random moments, and checks that the next run ends in a clean run's tables.

python -m benchmarks.kills FOLDER [KILLS]
"""

import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import polars as pl

from benchmarks.processes import STEPSHOT
from resources.home import results_folder
from stepshot.sample.corpus import write_sample_corpus

# These record how long the work took, which no two runs agree on.
TIMINGS = ("computations", "run_costs")


def stored(corpus: Path) -> dict[str, object]:
    """Every table and every picture or page. Reading fails if a table is damaged."""
    results = results_folder(corpus)
    tables = [file for file in results.glob("lake/*/*.parquet") if file.parent.name not in TIMINGS]
    files = [file for file in results.glob("files/**/*") if file.is_file()]
    return {
        str(file.relative_to(results)): repr(pl.read_parquet(file, glob=False).rows()) for file in tables
    } | {str(file.relative_to(results)): file.read_bytes() for file in files}


def run(corpus: Path, kill_after_s: float | None = None) -> None:
    with suppress(subprocess.TimeoutExpired):  # It is raised after a SIGKILL.
        subprocess.run([STEPSHOT, "run", corpus], check=True, stderr=subprocess.DEVNULL, timeout=kill_after_s)


def empty(home: Path) -> None:
    """Few frames, so that the kills fall on writing tables and not mostly on embedding."""
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    (home / "settings.toml").write_text("second_look.frames = 0\n[sampling]\nmin_interval_s = 3\n")


if __name__ == "__main__":
    folder, kills = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 20
    os.environ["STEPSHOT_HOME"] = str(home := folder / "home")
    write_sample_corpus(corpus := folder / "corpus", ["avocado-toast"])
    empty(home)
    started = time.perf_counter()
    run(corpus)
    whole_run_s, clean = time.perf_counter() - started, stored(corpus)

    chance, same = random.Random(folder.name), 0
    for _ in range(kills):
        empty(home)
        run(corpus, kill_after_s := chance.uniform(0.3, whole_run_s))
        left = stored(corpus)
        run(corpus)
        same += (is_same := stored(corpus) == clean and left.items() <= clean.items())
        print(
            f"Killed after {kill_after_s:.1f} s with {len(left)} of {len(clean)} files: {is_same}", flush=True
        )
    print(f"{same} of {kills} left nothing wrong, and ended in the same tables")
