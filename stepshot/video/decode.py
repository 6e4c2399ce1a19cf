"""Fetches the frames at given times, and decodes as little else as the codec allows."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from PIL import Image

from stepshot.video.container import open_video
from stepshot.video.frames import DecodedFrame, Geometry
from stepshot.video.packets import packet_table
from stepshot.video.recording import Clip
from stepshot.video.runs import decode_rows
from stepshot.video.stills import list_stills, load_still

# Times that went through a sum or a text file still name their frame; no two frames are this close.
TIME_TOLERANCE_S = 1e-4


class Frame(Protocol):
    @property
    def time_s(self) -> float:
        """The frame's time in its clip's index."""

    def picture(self) -> Image.Image:
        """The frame as a player shows it: upright, in sRGB, at full size and without metadata."""

    def pixels(self, width: int, height: int) -> np.ndarray:
        """The picture squeezed to a size, quickly, as RGB bytes of shape (height, width, 3)."""


def read_frames(clip: Clip, times_s: Sequence[float] | np.ndarray) -> Iterator[Frame]:
    """The frames at these times of the clip's index, each once and in order, without the damaged ones.

    A frame is the same whichever others are asked for. A time that is not in the index is a ValueError.
    """
    read = _read_stills if clip.path.is_dir() else _read_video
    return read(clip.path, times_s)


def _read_video(path: Path, times_s: Sequence[float] | np.ndarray) -> Iterator[Frame]:
    table = packet_table(path)
    places = _places(table.times_s, times_s)
    time_of_row = dict(zip(table.shown_rows[places].tolist(), table.times_s[places].tolist(), strict=True))
    with open_video(path) as video:
        for row, frame in decode_rows(video, table, list(time_of_row)):
            yield DecodedFrame(time_of_row[row], frame, Geometry.of(frame, video.stream.sample_aspect_ratio))


def _read_stills(folder: Path, times_s: Sequence[float] | np.ndarray) -> Iterator[Frame]:
    stills = list_stills(folder)
    for place in _places(stills.times_s, times_s):
        if still := load_still(stills.paths[place], float(stills.times_s[place])):
            yield still


def _places(index_s: np.ndarray, times_s: Sequence[float] | np.ndarray) -> np.ndarray:
    wanted_s = np.asarray(times_s, float)
    places = np.searchsorted((index_s[:-1] + index_s[1:]) / 2, wanted_s)
    is_known = np.abs(index_s[places] - wanted_s) <= TIME_TOLERANCE_S
    if not is_known.all():
        raise ValueError(f"no frame is shown at {wanted_s[~is_known][0]} s; take times from frame_index")
    return np.unique(places)
