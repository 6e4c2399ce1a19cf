import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stepshot.video.index import FrameIndex
from stepshot.video.sampling import SAME_MOMENT_S, WIDEST_GAP, spread_times, times_just_after


def stream(seconds, frames_between_keys):
    frames = np.arange(seconds * 30)
    return FrameIndex(frames / 30, frames % frames_between_keys == 0)


@given(st.integers(1, 120), st.integers(1, 300), st.floats(0.5, 4))
def test_samples_are_real_frames_that_leave_no_wide_gap_and_are_few(seconds, frames_between_keys, interval_s):
    index = stream(seconds, frames_between_keys)
    times_s = spread_times(index, interval_s)
    assert np.isin(times_s, index.times_s).all()
    assert np.diff([0, *times_s, index.times_s[-1]]).max() <= WIDEST_GAP * interval_s + 1 / 30
    assert len(times_s) <= 1.5 * seconds / interval_s + 1


def test_a_phone_s_key_frames_are_enough():
    index = stream(100, 30)
    assert np.isin(spread_times(index, 3.3), index.times_s[index.is_key]).all()


def test_neighbours_show_the_same_moment():
    assert all(2 < time_s <= 2 + SAME_MOMENT_S for time_s in times_just_after(stream(5, 30), 2))
    assert len(times_just_after(stream(5, 30), 2)) == 3
    assert times_just_after(FrameIndex(np.array([0.0, 2, 4]), np.ones(3, bool)), 2) == []
