"""The default method's accuracy on rougher recipes, its honesty, and what each of its parts is worth.

python -m benchmarks.matching DATA
"""

import random
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.cases import Case, as_written, drawn, merged, padded, swapped, with_absent_steps
from benchmarks.trials import GRAPH, Pick, Tables, Trial, video_tables
from stepshot.alignment.tuning import DEFAULT, Tuning
from stepshot.vision.thumbnails import WHOLE

WITHOUT = {
    "the contrast with the recipe's other phrases": {"contrast": 0},
    "the middle region": {"centre": 0},
    "the preference for sharp frames": {"sharpness": 0},
    "runs of frames": {"threshold": 30},
    "credit from neighbouring frames": {"neighbours": 0},
    "swapping independent steps": {"swap": 1000},
    "the recipe's order": {"out_of_order": -1000},
}
CHOICES = {
    "contrast": (0, 0.4, 0.7),
    "centre": (0, 0.4, 0.8),
    "second_look": (0.7, 1.2, 1.7),
    "threshold": (1.5, 2, 3),
    "out_of_order": (4, 8, 16),
    "swap": (0.5, 1, 3),
    "neighbours": (0, 0.45, 1),
}
RANDOM_TUNINGS = 12
# Other seeds than those that the constants of presence were fitted on.
SEEDS = range(10, 13)
MORE_SEEDS = range(10, 16)


def rates(picks: list[Pick]) -> str:
    shown = [pick for pick in picks if pick.target.spans]
    return " / ".join(f"{np.mean([pick.hits(slack_s) for pick in shown]):.2f}" for slack_s in (0, 3))


def picks_of(trials: list[Trial], tuning: Tuning = DEFAULT) -> list[Pick]:
    return [pick for trial in trials for pick in trial.picks(tuning)]


def row(name: str, *cells: str) -> None:
    print("|", " | ".join([name, *cells]), "|", flush=True)


def variants(data: Path, english: list[Case]) -> None:
    row("Steps merged into paragraphs", rates(picks_of([Trial(data, merged(case)) for case in english])))
    row("Padded with quantities and tips", rates(picks_of([Trial(data, padded(case)) for case in english])))
    trials = [Trial(data, swapped(case, seed, True)) for case in english for seed in SEEDS]
    row("Two independent steps swapped, and no step's meaning changed", rates(picks_of(trials)))
    trials = [Trial(data, swapped(case, seed, False)) for case in english for seed in SEEDS]
    row("Any two independent steps swapped", rates(picks_of(trials)))
    row("The same, without swapping in the decoder", rates(picks_of(trials, replace(DEFAULT, swap=1000))))


def honesty(data: Path, trials: list[Trial]) -> None:
    cases = [trial.case for trial in trials]
    picks = picks_of(
        [Trial(data, with_absent_steps(data, case, cases, seed)) for case in cases for seed in MORE_SEEDS]
    )
    refused = np.mean([pick.time_s is None for pick in picks if not pick.target.spans])
    row("Absent steps without a picture", f"{refused:.2f}, and the other steps reach {rates(picks)}")

    wrong = [
        Trial(data, replace(case, video=other.video))
        for case in cases
        for other in cases
        if other.cook != case.cook
    ]
    for name, pairs in (("Wrong", wrong), ("Right", trials)):
        row(
            f"{name} videos called wrong",
            f"{sum(each.default[2].right_video < 0.5 for each in pairs)} of {len(pairs)}",
        )

    made = [pick for pick in picks_of(trials) if pick.time_s is not None]
    sure = [pick for pick in made if pick.confidence >= 0.8]
    row("Picks with a confidence of 0.8", f"{len(sure)} of {len(made)}, reaching {rates(sure)}")


def ablation(data: Path, sets: list[list[Trial]]) -> None:
    def without(name: str, stand_ins: Callable[[Trial], dict]) -> None:
        changed = [[Trial(data, trial.case, **stand_ins(trial)) for trial in trials] for trials in sets]
        row(f"Without {name}", *(rates(picks_of(trials)) for trials in changed))

    row("The default", *(rates(picks_of(trials)) for trials in sets))
    for name, change in WITHOUT.items():
        row(f"Without {name}", *(rates(picks_of(trials, replace(DEFAULT, **change))) for trials in sets))
    without("the closer look", lambda _: _emptied("closer_frames"))
    without(
        "English queries",
        lambda trial: {"cooking_programs": trial.tables["cooking_programs"].with_columns(english=None)},
    )
    without("the second look", lambda _: _emptied("second_looks"))
    without(
        "the second look or the middle square",
        lambda trial: _whole_frames(data, trial.case.video) | _emptied("second_looks"),
    )


def cook_left_out(sets: list[list[Trial]]) -> None:
    """Each cook is scored with the tuning that did best on the others."""
    chance, trials = random.Random(0), [trial for trials in sets for trial in trials]
    tunings = [
        Tuning(**{name: chance.choice(values) for name, values in CHOICES.items()})
        for _ in range(RANDOM_TUNINGS)
    ]
    picks = {(tuning, trial): trial.picks(tuning) for tuning in tunings for trial in trials}

    def hits(tuning: Tuning, cook: str) -> int:
        others = [pick for trial in trials if trial.case.cook != cook for pick in picks[tuning, trial]]
        return sum(pick.hits(0) + pick.hits(3) for pick in others)

    best = {
        cook: max(tunings, key=partial(hits, cook=cook)) for cook in {trial.case.cook for trial in trials}
    }
    cells = [rates([pick for trial in each for pick in picks[best[trial.case.cook], trial]]) for each in sets]
    row("Constants chosen without that cook", *cells)


def _emptied(table: str) -> dict[str, pl.DataFrame]:
    return {table: GRAPH[table].table.conform([])}


@cache
def _whole_frames(data: Path, video: str) -> dict[str, pl.DataFrame]:
    seen = video_tables(data, video)
    keyframes = seen["keyframes"].with_columns(window=list(map(float, WHOLE)))
    return {"frame_embeddings": Tables(seen.project, video, keyframes=keyframes)["frame_embeddings"]}


if __name__ == "__main__":
    data = Path(sys.argv[1])
    english, japanese = as_written(data, "en"), as_written(data, "ja")
    lists = [case for seed in range(4) for case in drawn(data, seed)]
    sets = [[Trial(data, case) for case in cases] for cases in (english, japanese, lists)]
    variants(data, english)
    honesty(data, sets[0])
    honesty(data, sets[1])
    cook_left_out(sets)
    ablation(data, sets)
