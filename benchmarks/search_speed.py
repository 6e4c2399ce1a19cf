"""A search for moments in 100,000 frames: `kitchen12`'s real ones, repeated under many names."""

import json
import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl

from benchmarks.search_figures import heading
from benchmarks.search_moments import kitchen_frames
from pipelines.search.searcher import Searcher
from resources.project import Project

FRAMES, FRAMES_A_RECIPE = 100_000, 160
QUERIES = 30


def report(data: Path, project: Project) -> None:
    frames = kitchen_frames(data).select("camera", "time_s", "embedding", "sharpness")
    lines = map(json.loads, (data / "youcook2" / "steps.jsonl").read_text("utf-8").splitlines())
    steps = [step for step in lines if step["ja"]][: QUERIES + 1]
    # A home of its own, so that no query's vector is in the cache.
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, STEPSHOT_HOME=home):
        _fill(large := Project(project.corpus), frames)
        searcher = Searcher(large)
        heading("Queries", "The first, in s", "Median ms", "Slowest ms", "Median ms of processor time")
        for language in ("en", "ja"):
            first, *rest = (_timed(searcher, step[language]) for step in steps)
            wall_ms, processor_ms = 1000 * np.array(rest).T
            times = f"{np.median(wall_ms):.0f} | {wall_ms.max():.0f} | {np.median(processor_ms):.0f}"
            print(f"| {language} | {first[0]:.1f} | {times} |")


def _fill(project: Project, frames: pl.DataFrame) -> None:
    for start in range(0, FRAMES, FRAMES_A_RECIPE):
        recipe_id, some = f"recipe-{start}", frames[np.arange(start, start + FRAMES_A_RECIPE) % len(frames)]
        for table, rows in {"frame_embeddings": some, "recipes": pl.DataFrame({"title": [""]})}.items():
            (file := project.lake.file(table, recipe_id)).parent.mkdir(parents=True, exist_ok=True)
            rows.with_columns(recipe_id=pl.lit(recipe_id)).write_parquet(file)


def _timed(searcher: Searcher, words: str) -> tuple[float, float]:
    wall_s, processor_s = time.perf_counter(), time.process_time()
    searcher.moments(words, 10)
    return time.perf_counter() - wall_s, time.process_time() - processor_s
