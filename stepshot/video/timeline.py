"""Frames named by camera and time on the recording's clock, whichever clip holds them."""

from bisect import bisect_right

import numpy as np

from stepshot.video.index import FrameIndex, frame_index
from stepshot.video.recording import Clip

Moment = tuple[str, float]  # A camera, and a time on the recording's clock.


def camera_index(clips: list[Clip], camera: str) -> FrameIndex:
    parts = _parts(clips, camera)
    ends_s = [part.start_s for part in parts[1:]] + [np.inf]
    times_s, is_key = [], []
    for part, end_s in zip(parts, ends_s, strict=True):
        index = frame_index(part)
        on_clock_s = (index.times_s + part.start_s).round(6)
        times_s.append(on_clock_s[on_clock_s < end_s])
        is_key.append(index.is_key[on_clock_s < end_s])
    return FrameIndex(np.concatenate(times_s), np.concatenate(is_key))


def locate(clips: list[Clip], camera: str, time_s: float) -> tuple[Clip, float]:
    """The clip that holds a moment, and the time within it."""
    parts = _parts(clips, camera)
    part = parts[max(bisect_right(parts, time_s, key=lambda part: part.start_s) - 1, 0)]
    return part, round(time_s - part.start_s, 6)


def _parts(clips: list[Clip], camera: str) -> list[Clip]:
    return sorted((clip for clip in clips if clip.camera == camera), key=lambda clip: clip.part)
