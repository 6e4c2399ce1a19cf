"""Shows a camera's footage to the touch detector, at the size and rate that it expects."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np

from stepshot.progress import track
from stepshot.touch.events import FRAME_SIDE_PX, FRAMES_PER_S, TouchEvent, find_events
from stepshot.video.decode import read_frames
from stepshot.video.recording import Clip
from stepshot.video.sampling import nearest_times
from stepshot.video.timeline import camera_index, locate

_Frame = tuple[float, np.ndarray]
_FRAMES_AHEAD = 24


def watch(clips: list[Clip], camera: str) -> list[TouchEvent]:
    """A fixed camera's events over all of its clips, on the recording's clock."""
    shown_s = camera_index(clips, camera).times_s
    times_s = nearest_times(shown_s, np.arange(shown_s[0], shown_s[-1] + 1 / FRAMES_PER_S, 1 / FRAMES_PER_S))
    frames = _decoded_ahead(_frames(clips, camera, times_s.tolist()))
    return find_events(track(frames, f"Watching {camera}", len(times_s)))


def _frames(clips: list[Clip], camera: str, times_s: list[float]) -> Iterator[_Frame]:
    by_clip: dict[Clip, list[float]] = {}
    for time_s in times_s:
        clip, in_clip_s = locate(clips, camera, time_s)
        by_clip.setdefault(clip, []).append(in_clip_s)
    for clip, wanted_s in by_clip.items():
        for frame in read_frames(clip, wanted_s):
            yield round(clip.start_s + frame.time_s, 6), frame.pixels(*_small(clip))


def _decoded_ahead(frames: Iterator[_Frame]) -> Iterator[_Frame]:
    """Decodes on a second core while the first compares."""

    def decode_some() -> list[_Frame]:
        return list(islice(frames, _FRAMES_AHEAD))

    with ThreadPoolExecutor(1) as decoder:
        coming = decoder.submit(decode_some)
        while ready := coming.result():
            coming = decoder.submit(decode_some)
            yield from ready


def _small(clip: Clip) -> tuple[int, int]:
    scale = FRAME_SIDE_PX / max(clip.width, clip.height)
    return max(round(clip.width * scale), 1), max(round(clip.height * scale), 1)
