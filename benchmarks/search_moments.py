"""Moments from words in both languages, on `youcook2`'s stills and in `kitchen12`'s videos.

It was tuned on the `youcook2` videos at even places and on `kitchen12`'s narrations, so neither counts.
"""

import json
import random
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.cases import as_written
from benchmarks.search_figures import FIGURES, bootstrapped, heading, ranks
from benchmarks.trials import video_tables
from resources.models import CachedEncoder
from resources.photos import whole_vectors
from resources.project import Project
from resources.search_vectors import embed_prompts
from stepshot.alignment.scores import unit
from stepshot.search.prompts import moment_prompts
from stepshot.search.ranking import Frames, distinct_moments

STILL_QUERIES = 300
SLACK_S = 3


def report(data: Path, project: Project) -> None:
    encoder = project.given("encoder", "").value
    heading("Data", "Query", FIGURES)
    _stills(data / "youcook2", encoder)
    _videos(data, encoder)


def kitchen_frames(data: Path) -> pl.DataFrame:
    return pl.concat(
        video_tables(data, case.video)["frame_embeddings"].with_columns(recipe_id=pl.lit(case.video))
        for case in as_written(data, "en")
    )


def _queries(encoder: CachedEncoder, texts: dict[str, list[str]]) -> dict[str, np.ndarray]:
    def by_default(language: str) -> np.ndarray:
        return np.stack([embed_prompts(encoder, moment_prompts(text)) for text in texts[language]])

    typed = unit(encoder.texts(texts["ja"]).astype(np.float32))
    return {"English": by_default("en"), "Japanese, as typed": typed, "Japanese, default": by_default("ja")}


def _stills(folder: Path, encoder: CachedEncoder) -> None:
    stills = list(map(json.loads, (folder / "stills.jsonl").read_text("utf-8").splitlines()))
    held_out = set(sorted({still["video"] for still in stills})[1::2])
    stills = [still for still in stills if still["video"] in held_out]
    frames = unit(np.stack(list(whole_vectors(encoder, [folder / still["image"] for still in stills]))))
    asked = random.Random(0).sample([still for still in stills if still["ja"]], STILL_QUERIES)
    is_right = np.array([[still is each for still in stills] for each in asked])
    texts = {language: [each[language] for each in asked] for language in ("en", "ja")}
    for name, queries in _queries(encoder, texts).items():
        found = ranks(queries @ frames.T, is_right)
        print(f"| youcook2, {len(stills)} stills | {name} | {bootstrapped(found)} |")


def _videos(data: Path, encoder: CachedEncoder) -> None:
    """A rank is a place in the list of distinct moments that a user sees, over all twelve videos."""
    rows = kitchen_frames(data).select("recipe_id", "camera", "time_s", "embedding")
    frames = Frames(*(column.to_numpy() for column in rows))
    steps = {
        language: [(case.video, step) for case in as_written(data, language) for step, _, _ in case.targets()]
        for language in ("en", "ja")
    }
    is_right = np.zeros((len(steps["en"]), len(rows)), bool)
    for row, (video, step) in zip(is_right, steps["en"], strict=True):
        for start_s, end_s in step.spans:
            is_near = (frames.times_s >= start_s - SLACK_S) & (frames.times_s <= end_s + SLACK_S)
            row |= is_near & (frames.recipes == video)
    texts = {language: [step.text for _, step in each] for language, each in steps.items()}
    for name, queries in _queries(encoder, texts).items():
        found = [
            np.append(right[distinct_moments(frames, frames.vectors @ query, len(rows))], True).argmax() + 1
            for query, right in zip(queries, is_right, strict=True)
        ]
        print(f"| kitchen12, {len(rows)} frames | {name} | {bootstrapped(np.array(found))} |")
