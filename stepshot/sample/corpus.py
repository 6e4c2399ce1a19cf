"""Writes the sample corpus: for each recipe its text, its videos and its labels."""

import csv
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from stepshot.atomic import replacing
from stepshot.errors import BadInput
from stepshot.progress import track
from stepshot.sample.camera import render
from stepshot.sample.conditions import CLEAN, Conditions
from stepshot.sample.film import FRAMES_PER_S, HEIGHT, WIDTH, Film, act_out, random_source
from stepshot.sample.script import load_script, recipe_markdown, sample_ids

# How far each strays from the true times, in seconds, and how often each finds no suitable frame.
_ANNOTATORS = {"simulated_a": (0.1, 0.0), "simulated_b": (0.3, 0.08)}
# One thread, so that the bytes do not depend on the number of cores.
_X264_OPTIONS = {"preset": "superfast", "crf": "20", "g": str(FRAMES_PER_S), "bf": "0", "threads": "1"}


def write_sample_corpus(
    folder: Path, recipe_ids: Sequence[str] | None = None, seed: int = 0, conditions: Conditions = CLEAN
) -> None:
    """Films the recipes that `folder` lacks. Each one's folder appears whole or not at all."""
    wanted = sample_ids() if recipe_ids is None else recipe_ids
    if unknown := [recipe_id for recipe_id in wanted if recipe_id not in sample_ids()]:
        raise BadInput(folder / unknown[0], f"no such sample; choose from {', '.join(sample_ids())}")
    missing = [recipe_id for recipe_id in dict.fromkeys(wanted) if not (folder / recipe_id).exists()]

    def film(recipe_id: str) -> None:
        with replacing(folder / recipe_id) as draft:
            _write_recipe(draft, act_out(load_script(recipe_id), seed), conditions)

    # Most of the time goes to x264 and OpenCV, which work outside Python's global lock.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(track(pool.map(film, missing), "Filming the simulated kitchen", len(missing), "recipe"))


def _write_recipe(folder: Path, film: Film, conditions: Conditions) -> None:
    folder.mkdir()
    (folder / "recipe.md").write_bytes(recipe_markdown(film.script.recipe_id))
    with (folder / "labels.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(_label_rows(film))
    for camera in film.script.cameras:
        write_video(folder / f"{camera}.mp4", film, camera, conditions)


def _label_rows(film: Film) -> Iterator[tuple[object, ...]]:
    """The camera is left blank, which means any: they all see every action."""
    yield "annotator", "step", "start_s", "end_s", "phrase", "camera"
    for annotator, (stray_s, refusals) in _ANNOTATORS.items():
        rng = random_source(film.script, film.seed, annotator)
        for done in film.performances:
            times = ["", ""]
            if done.span_s and rng.random() >= refusals:
                times = [f"{time_s:.2f}" for time_s in done.span_s + rng.uniform(-stray_s, stray_s, 2)]
            yield annotator, done.step, *times, done.phrase, ""


def write_video(path: Path, film: Film, camera: str, conditions: Conditions = CLEAN) -> None:
    import av
    import cv2

    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", rate=FRAMES_PER_S, options=_X264_OPTIONS)
        stream.width, stream.height, stream.pix_fmt = WIDTH, HEIGHT, "yuv420p"
        for _, frame in render(film, camera, conditions):
            planes = np.asarray(cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420), np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")))
        container.mux(stream.encode())
