"""What the transformer gains from seeing three frames in order, on kitchen12's narrations.

Two cooks' at a time are scored by models trained on the other four's. These models are not kept.
"""

from pathlib import Path
from typing import get_args

import numpy as np

from benchmarks.draft_kitchens import narrations
from benchmarks.trials import video_tables
from stepshot.draft.metrics import ciders
from stepshot.draft.model import FRAMES_A_SEGMENT, Example, Segment
from stepshot.video.timeline import camera_index

EPOCHS, MOST_WORDS = 8, 1800
RESAMPLES = 2000


def report(data: Path) -> None:
    from stepshot.draft.training import train
    from stepshot.draft.transformer import Sight

    examples = [
        example
        for video, rows in sorted(narrations(data).items())
        for example in _examples(data, video, rows)
    ]
    cooks = sorted({example.video for example in examples})
    pairs = [cooks[at : at + 2] for at in range(0, len(cooks), 2)]
    references = [example.caption for example in examples]
    print(f"{len(examples)} narrations by {len(cooks)} cooks")
    print(
        "frames       perplexity  token accuracy  CIDEr  right first word (gain on one frame, 95% interval)"
    )
    verbs: dict[str, np.ndarray] = {}
    for sight in get_args(Sight):
        captions, surprises = [], []
        for pair in pairs:
            model = train(
                [each for each in examples if each.video not in pair], [], EPOCHS, MOST_WORDS, sight
            )
            own = [each for each in examples if each.video in pair]
            captions += model.caption([each.segment for each in own])
            surprises.append(model.surprise(own))
        losses, hits = map(np.concatenate, zip(*surprises, strict=True))
        verbs[sight] = np.array(
            [a.split()[:1] == b.split()[:1] for a, b in zip(captions, references, strict=True)]
        )
        print(
            f"{sight:12} {np.exp(losses.mean()):10.1f} {hits.mean():15.3f} "
            f"{np.mean(ciders(captions, references)):6.3f}  {verbs[sight].mean():.3f} "
            f"({_gain(verbs[sight], verbs['one frame'])})",
            flush=True,
        )
    print(f"in order against unordered, right first word: {_gain(verbs['in order'], verbs['unordered'])}")


def _examples(data: Path, video: str, rows: list[dict[str, str]]) -> list[Example]:
    """Most narrations hold one or two frames, so the neighbours of the middle one make up the three."""
    tables = video_tables(data, video)
    footage, encoder = (tables.project.given(name, video).value for name in ("footage", "encoder"))
    camera, window = tables["keyframes"].select("camera", "window").row(0)
    every_s = camera_index(footage.clips(tables["recordings"]), camera).times_s.tolist()
    thumbnails = footage.thumbnails(tables["recordings"], [(camera, time_s) for time_s in every_s])
    vectors = encoder.frames(list(thumbnails.values()), [tuple(window)] * len(thumbnails))[:, 0]
    times_s, examples = np.array([time_s for _, time_s in thumbnails]), []
    for row in rows:
        inside = np.flatnonzero((times_s >= float(row["start_s"])) & (times_s <= float(row["end_s"])))
        if 0 < len(inside) < FRAMES_A_SEGMENT:
            inside = (inside[len(inside) // 2] + np.arange(-1, 2)).clip(0, len(times_s) - 1)
        if len(inside):
            examples.append(Example(video[:3], row["narration"], Segment(vectors[inside].astype(np.float32))))
    return examples


def _gain(ours: np.ndarray, theirs: np.ndarray) -> str:
    gains = ours.astype(float) - theirs
    drawn = np.random.default_rng(0).integers(len(gains), size=(RESAMPLES, len(gains)))
    low, high = np.percentile(gains[drawn].mean(1), [2.5, 97.5])
    return f"{gains.mean():+.3f}, {low:+.3f} to {high:+.3f}"
