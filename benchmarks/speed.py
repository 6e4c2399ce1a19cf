"""Accuracy and seconds of `stepshot illustrate` and the plain baseline, as whole processes, side by side.

python -m benchmarks.speed BASELINE CORPUS... [--only METHOD...]

BASELINE is plain_baseline.py. Each folder of a corpus holds recipe.md, video.* and labels.csv. Models must
have been prepared by an earlier run; results and frames are not kept from one run to the next.
"""

import argparse
import csv
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.processes import cost_of, stepshot
from stepshot.recipes.labels import read_labels

Run = tuple[str, float, float]  # The picks as CSV, seconds, and peak memory in GB.


def product(settings: str, folder: Path, scratch: Path) -> Run:
    os.environ["STEPSHOT_HOME"] = str(scratch)
    (scratch / "settings.toml").write_text(settings)
    cost = stepshot("illustrate", folder / "recipe.md", *folder.glob("video.*"), "--out", scratch / "out")
    picks = stepshot("sql", "--format", "csv", "select step, time_s from step_pictures").output
    return picks, cost.wall_s, cost.peak_gb


def baseline(command: list[str], folder: Path, scratch: Path) -> Run:
    (scratch / folder.name).symlink_to(folder.resolve())
    os.environ.pop("OMP_WAIT_POLICY", None)  # Importing Stepshot sets it, and it may slow the baseline.
    cost = cost_of(sys.executable, *command, scratch)
    return cost.output, cost.wall_s, cost.peak_gb


def hits(picks: str, folder: Path, slack_s: float) -> list[bool]:
    time_of = {int(row["step"]): float(row["time_s"] or "nan") for row in csv.DictReader(picks.splitlines())}
    labels = read_labels(folder / "labels.csv")
    return [
        any(
            each.start_s - slack_s <= time_of[step] <= each.end_s + slack_s
            for each in labels
            if each.step == step
        )
        for step in {each.step for each in labels}
    ]


def measure(method: Callable[[Path, Path], Run], folder: Path) -> Run:
    with folder.joinpath(*[file.name for file in folder.glob("video.*")]).open("rb") as video:
        while video.read(1 << 24):  # Into the system's cache, so that no method pays for the disk.
            pass
    with tempfile.TemporaryDirectory() as scratch:
        return method(folder, Path(scratch))


def report(corpus: Path, methods: dict[str, Callable[[Path, Path], Run]]) -> None:
    """The methods take turns at each video, so that all meet the machine in the same state."""
    folders = sorted(file.parent for file in corpus.glob("*/labels.csv"))
    runs = {(name, folder): measure(methods[name], folder) for folder in folders for name in methods}
    for name in methods:
        picks, seconds, memory = zip(*(runs[name, folder] for folder in folders), strict=True)
        cells = []
        for slack_s in (0, 3):
            found = [hit for each in zip(picks, folders, strict=True) for hit in hits(*each, slack_s)]
            cells.append(f"{sum(found)} of {len(found)}")
        ratio = (
            sum(runs["bf16", folder][1] for folder in folders) / sum(seconds) if "bf16" in methods else None
        )
        cells += [f"{sum(seconds) / len(seconds):.1f}", f"{ratio:.1f}" if ratio else "", f"{max(memory):.1f}"]
        print("|", " | ".join([corpus.name, name, *cells]), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline")
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--only", nargs="+", default=["default", "every-frame", "one-look", "bf16"])
    arguments = parser.parse_args()
    methods = {
        "default": partial(product, ""),
        "every-frame": partial(product, "[sampling]\nskip_repeats = false"),
        "one-look": partial(product, "[second_look]\nframes = 0"),
        "bf16": partial(baseline, [arguments.baseline, "--bf16"]),
        "argmax": partial(baseline, [arguments.baseline, "--bf16", "--argmax"]),
        "fp32": partial(baseline, [arguments.baseline]),
    }
    print("| Corpus | Method | hit0 | hit3 | Seconds a video | Times bf16's speed | Peak GB |")
    print("|---" * 7 + "|")
    for corpus in arguments.corpora:
        report(corpus, {name: methods[name] for name in arguments.only})
