"""Which frames are worth decoding."""

from itertools import pairwise

import numpy as np

from stepshot.video.index import FrameIndex

# A stream's key frame costs a fifth of any other to decode, which is worth this much unevenness.
WIDEST_GAP = 1.75
# Long enough for a shake of the camera to pass, and too short for the action to.
SAME_MOMENT_S = 0.25
NEIGHBOURS = 3


def spread_times(index: FrameIndex, interval_s: float) -> np.ndarray:
    """About one frame per interval: the stream's own key frames, and others only where those are too few."""
    keys_s = index.times_s[index.is_key]
    _, first_in_interval = np.unique(keys_s // interval_s, return_index=True)
    chosen_s = keys_s[first_in_interval]

    edges_s = np.r_[index.times_s[0], chosen_s, index.times_s[-1]]
    fillers_s = [
        np.linspace(start_s, end_s, round((end_s - start_s) / interval_s) + 1)[1:-1]
        for start_s, end_s in pairwise(edges_s)
        if end_s - start_s > WIDEST_GAP * interval_s
    ]
    return nearest_times(index.times_s, np.concatenate([index.times_s[:1], chosen_s, *fillers_s]))


def times_just_after(index: FrameIndex, time_s: float) -> list[float]:
    """A few frames that show the same moment. Those after a frame cost little to decode along with it."""
    same_moment_s = index.times_s[(index.times_s > time_s) & (index.times_s <= time_s + SAME_MOMENT_S)]
    wanted_s = time_s + np.linspace(0, SAME_MOMENT_S, NEIGHBOURS + 1)[1:]
    return nearest_times(same_moment_s, wanted_s).tolist() if len(same_moment_s) else []


def nearest_times(times_s: np.ndarray, wanted_s: np.ndarray) -> np.ndarray:
    """Those of the ascending `times_s` that are nearest to a wanted time, each once."""
    return np.unique(times_s[np.searchsorted((times_s[:-1] + times_s[1:]) / 2, wanted_s)])
