"""Scores touch and release events on simulated films, and the test for a fixed camera.

python -m benchmarks.touch [DATA] [--seeds 101 102]

A found event matches a true one of the same kind within 1 s whose box it overlaps with an
intersection over union of 0.5 or more. Each event matches at most once.
"""

import argparse
import colorsys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment

from stepshot.detection.model import area, shared_area
from stepshot.sample.conditions import ROUGH
from stepshot.sample.corpus import write_video
from stepshot.sample.film import Film, act_out, random_source
from stepshot.sample.script import load_script, sample_ids
from stepshot.sample.truth import TrueEvent, true_events
from stepshot.touch.events import FRAME_SIDE_PX, TouchEvent, find_events
from stepshot.touch.fixed import PROBE_FRAMES, is_fixed

HELD_OUT_SEEDS = (101, 102, 103)  # The constants were chosen on seeds 1 and 2.
TOLERANCE_S, LEAST_OVERLAP = 1.0, 0.5
KINDS = {"take": "touch", "put": "release"}

Frames = list[tuple[float, np.ndarray]]


def overlap(found: TouchEvent, true: TrueEvent) -> float:
    shared = shared_area(found.box, true.box)
    return shared / (area(found.box) + area(true.box) - shared)


def is_match(found: TouchEvent, true: TrueEvent) -> bool:
    on_time = abs(found.time_s - true.time_s) <= TOLERANCE_S
    return on_time and found.kind == KINDS[true.kind] and overlap(found, true) >= LEAST_OVERLAP


def count_matches(found: list[TouchEvent], truth: list[TrueEvent]) -> int:
    pairs = np.array([is_match(f, t) for f in found for t in truth]).reshape(len(found), len(truth))
    return int(pairs[linear_sum_assignment(pairs, maximize=True)].sum())


def shrink(picture: Image.Image) -> np.ndarray:
    scale = FRAME_SIDE_PX / max(picture.size)
    size = (round(picture.width * scale), round(picture.height * scale))
    return np.asarray(picture.resize(size, Image.Resampling.BOX))


def small_frames(video: Path) -> Frames:
    with av.open(str(video)) as container:
        return [(frame.time, shrink(frame.to_image())) for frame in container.decode(video=0)]


def probe(frames: Frames) -> list[np.ndarray]:
    return [frames[index][1] for index in np.linspace(0, len(frames) - 1, PROBE_FRAMES, dtype=int)]


def rough_footage(seed: int) -> Iterator[tuple[Film, str, Frames]]:
    """Every sample video, on a counter of a random colour, in rough conditions and through H.264."""
    for script in map(load_script, sample_ids()):
        hsv = random_source(script, seed, "colour").uniform((0, 0, 0.3), (1, 0.5, 0.9))
        colour = "#" + bytes(round(255 * channel) for channel in colorsys.hsv_to_rgb(*hsv)).hex()
        film = act_out(replace(script, counter=colour), seed)
        for camera in script.cameras:
            with tempfile.TemporaryDirectory() as scratch:
                write_video(Path(scratch, "video.mp4"), film, camera, ROUGH)
                yield film, camera, small_frames(Path(scratch, "video.mp4"))


def report_simulated(seeds: list[int]) -> None:
    counts = {kind: Counter() for kind in KINDS.values()}
    fixed, frame_count, cpu_s = [], 0, 0.0
    for film, camera, frames in (footage for seed in seeds for footage in rough_footage(seed)):
        started_s = time.process_time()
        events = find_events(frames)
        cpu_s += time.process_time() - started_s
        frame_count += len(frames)
        fixed.append(is_fixed(probe(frames)))
        for true_kind, kind in KINDS.items():
            found = [event for event in events if event.kind == kind]
            truth = [event for event in true_events(film, camera) if event.kind == true_kind]
            counts[kind].update(true=len(truth), found=len(found), matched=count_matches(found, truth))
    print("kind      true  found  precision  recall     F1")
    for kind, n in {**counts, "all": sum(counts.values(), Counter())}.items():
        precision, recall = n["matched"] / max(n["found"], 1), n["matched"] / n["true"]
        f1 = 2 * n["matched"] / (n["true"] + n["found"])
        print(f"{kind:8}{n['true']:6}{n['found']:7}{precision:11.3f}{recall:8.3f}{f1:7.3f}")
    print(f"{1000 * cpu_s / frame_count:.1f} ms of processor time a frame")
    print(f"Simulated fixed cameras called fixed: {sum(fixed)} of {len(fixed)}")


def report_real(data: Path) -> None:
    videos = sorted(data.glob("kitchen12/en/*/video.*"))
    moving = sum(not is_fixed(probe(small_frames(video))) for video in videos)
    print(f"Head cameras of kitchen12 called moving: {moving} of {len(videos)}")
    # Three stills stand for three shots. Some of these videos really were made on one tripod.
    shots = [sorted(folder.glob("*.jpg")) for folder in sorted(data.glob("youcook2/stills/*"))]
    edits = [
        [shrink(Image.open(still).convert("RGB")) for still in stills] for stills in shots if len(stills) == 3
    ]
    moving = sum(not is_fixed([a] * 16 + [b] * 10 + [c] * 6) for a, b, c in edits)
    print(f"Edited videos of youcook2 called moving: {moving} of {len(edits)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder that holds kitchen12 and youcook2")
    parser.add_argument("--seeds", type=int, nargs="+", default=HELD_OUT_SEEDS)
    arguments = parser.parse_args()
    report_simulated(arguments.seeds)
    if arguments.data:
        report_real(arguments.data)


if __name__ == "__main__":
    main()
