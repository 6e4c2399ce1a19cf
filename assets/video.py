"""The first pass over the footage."""

import numpy as np
import polars as pl

from assets import checks, previews
from assets.lineage.node import Rows, asset
from assets.tables.video import KEYFRAMES, RECORDINGS
from resources.footage import Footage
from resources.settings import SamplingSettings
from stepshot.errors import BadInput
from stepshot.video.sampling import spread_times
from stepshot.video.timeline import camera_index
from stepshot.vision.framing import window_of
from stepshot.vision.repeats import without_repeats


@asset(RECORDINGS, group="video", checks=[checks.UNDAMAGED])
def recordings(footage: Footage) -> Rows:
    return footage.probe()


@asset(KEYFRAMES, group="video", drawing=previews.thumbnail_sheet)
def keyframes(recordings: pl.DataFrame, footage: Footage, sampling: SamplingSettings) -> Rows:
    return sampled(recordings, footage, sampling)


def sampled(recordings: pl.DataFrame, footage: Footage, sampling: SamplingSettings) -> Rows:
    clips = footage.clips(recordings)
    even_s = sum(clip.duration_s for clip in clips) / sampling.frames
    interval_s = np.clip(even_s, sampling.min_interval_s, sampling.max_interval_s)
    rows = []
    for camera in recordings["camera"].unique(maintain_order=True):
        times_s = spread_times(camera_index(clips, camera), interval_s).tolist()
        frames = footage.thumbnails(recordings, [(camera, time_s) for time_s in times_s])
        thumbnails = without_repeats(frames.values()) if sampling.skip_repeats else frames.values()
        window = window_of(list(frames.values())) if frames else None
        rows += [
            {"camera": camera, "time_s": time_s, "window": window, "thumbnail": thumbnail}
            for (_, time_s), thumbnail in zip(frames, thumbnails, strict=True)
        ]
    if not rows:
        raise BadInput(clips[0].path, "none of its frames can be decoded")
    return sorted(rows, key=lambda row: row["time_s"])
