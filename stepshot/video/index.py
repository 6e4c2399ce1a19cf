"""When each of a clip's frames is shown, found without decoding any."""

from dataclasses import dataclass

import numpy as np

from stepshot.video.packets import packet_table
from stepshot.video.recording import Clip
from stepshot.video.stills import list_stills


@dataclass(frozen=True)
class FrameIndex:
    times_s: np.ndarray  # Ascending, within the clip, rounded to microseconds.
    is_key: np.ndarray  # Whether the frame decodes on its own, which makes it cheap to fetch.


def frame_index(clip: Clip) -> FrameIndex:
    if clip.path.is_dir():
        times_s = list_stills(clip.path).times_s
        return FrameIndex(times_s, np.ones(len(times_s), bool))
    table = packet_table(clip.path)
    return FrameIndex(table.times_s, np.isin(table.shown_rows, table.key_rows))
