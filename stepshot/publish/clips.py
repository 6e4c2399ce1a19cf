"""A short silent MP4 for each step, around the moment of its picture."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from stepshot.errors import BadInput
from stepshot.progress import track
from stepshot.publish.layout import step_stem
from stepshot.publish.model import ClipTime, IllustratedRecipe

if TYPE_CHECKING:
    from av import VideoFrame

LENGTH_S = 4.0
FRAMES_PER_S = 30
LONGEST_SIDE_PX = 1280
MOST_AT_ONCE = 8  # Each holds several frames, which at 4K adds up.
_BT709 = 1


def export_clips(recipes: dict[str, IllustratedRecipe], folder: Path, base_url: str | None = None) -> None:
    moments = {
        folder / recipe_id / f"{step_stem(number)}.mp4": shown.moment
        for recipe_id, illustrated in recipes.items()
        for number, _, shown in illustrated.numbered()
        if shown.moment
    }
    # Decoding, scaling and encoding all work outside Python's global lock.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE)) as pool:
        list(track(pool.map(_write_clip, moments.values(), moments), "Cutting clips", len(moments), "clip"))


def _write_clip(moment: ClipTime, path: Path) -> None:
    """Frames are encoded afresh, so that the clip is upright, tone-mapped, and free of sound and location."""
    import av

    frames = _steady_frames(moment)
    first = next(frames, None)
    if first is None:
        raise BadInput(moment.clip.path, f"has no readable frame near {moment.time_s:.1f} s")
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(path, "w", options={"movflags": "faststart", "fflags": "bitexact"}) as container:
        stream = container.add_stream("libx264", FRAMES_PER_S, {"crf": "22", "preset": "veryfast"})
        stream.width, stream.height, stream.pix_fmt = first.width, first.height, "yuv420p"
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.thread_count = 2  # x264's output depends on it.
        for tick, frame in enumerate(chain([first], frames)):
            frame.pts, frame.time_base = tick, Fraction(1, FRAMES_PER_S)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


def _steady_frames(moment: ClipTime) -> Iterator["VideoFrame"]:
    """A frame for every tick of the clip. Sparse footage and stills repeat theirs."""
    import av
    import numpy as np

    from stepshot.video.decode import read_frames
    from stepshot.video.index import frame_index

    clip = moment.clip
    times_s = frame_index(clip).times_s
    start_s = max(times_s[0], min(moment.time_s - LENGTH_S / 2, clip.duration_s - LENGTH_S))
    ticks = max(1, round(min(LENGTH_S, clip.duration_s - start_s) * FRAMES_PER_S))
    # The nearest frame, not the latest: in sparse footage that one may belong to another action.
    places = np.rint(np.interp(start_s + np.arange(ticks) / FRAMES_PER_S, times_s, np.arange(len(times_s))))
    wanted_s = times_s[places.astype(int)]
    scale = min(1.0, LONGEST_SIDE_PX / max(clip.width, clip.height))
    width, height = (max(2, round(side * scale / 2) * 2) for side in (clip.width, clip.height))
    shown = 0
    for frame in read_frames(clip, np.unique(wanted_s)):
        rgb = av.VideoFrame.from_ndarray(frame.pixels(width, height), format="rgb24")
        yuv = rgb.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
        due = int(np.searchsorted(wanted_s, frame.time_s, side="right"))
        yield from [yuv] * (due - shown)
        shown = due
