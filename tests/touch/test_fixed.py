import itertools

import av
import cv2
import numpy as np
import pytest

from benchmarks.touch import shrink
from stepshot.sample.camera import render
from stepshot.sample.conditions import ROUGH, spoil
from stepshot.sample.film import act_out
from stepshot.sample.script import load_script
from stepshot.touch.fixed import PROBE_FRAMES, is_fixed


def room(seed):
    return cv2.resize(np.random.default_rng(seed).integers(40, 220, (40, 64, 3), np.uint8), (256, 160))


def view(picture, x=0, y=0):
    return picture[y : y + 108, x : x + 192].copy()


def cuts():
    return [view(room(shot)) for shot in [0] * 20 + [1] * 6 + [2] * 6]


def test_a_cook_who_hides_a_third_of_the_picture_does_not_matter():
    frames = [view(room(0)) for _ in range(PROBE_FRAMES)]
    for index, frame in enumerate(frames):
        frame[:, 4 * index : 4 * index + 64] = view(room(index + 1))[:, :64]
    assert is_fixed(frames)


def test_noise_and_changing_light_do_not_matter():
    frames = [frame for _, frame in render(act_out(load_script("miso-soup")), "video")][::7]
    rough = spoil(frames, ROUGH, np.random.default_rng(0))
    assert is_fixed(cv2.resize(frame, (192, 108), interpolation=cv2.INTER_AREA) for frame in rough)


def test_a_camera_held_in_the_hand_is_moving():
    offsets = np.random.default_rng(0).integers(0, 8, (PROBE_FRAMES, 2))
    assert not is_fixed(view(room(0), x, y) for x, y in offsets)


def test_cuts_count_as_moving_even_if_one_shot_fills_most_of_the_video():
    assert not is_fixed(cuts())


def test_a_letterbox_is_no_landmark():
    assert not is_fixed(np.pad(frame[:72], ((18, 18), (0, 0), (0, 0))) for frame in cuts())


def test_a_caption_is_no_landmark():
    assert not is_fixed(np.vstack([frame[:84], view(room(9))[84:]]) for frame in cuts())


@pytest.mark.parametrize("frames", [[], [view(room(0))], [np.zeros((108, 192, 3), np.uint8)] * 8])
def test_frames_that_cannot_tell_count_as_moving(frames):
    assert not is_fixed(frames)


def test_real_head_cameras_are_moving(real_data):
    videos = sorted(real_data.glob("kitchen12/en/*/video.*"))
    assert videos
    for video in videos:
        with av.open(str(video)) as container:
            packets = [packet for packet in container.demux(video=0) if packet.size]
            spread = itertools.islice(packets, 0, None, max(len(packets) // PROBE_FRAMES, 1))
            frames = [shrink(frame.to_image()) for packet in spread for frame in packet.decode()]
        assert len(frames) >= 20
        assert not is_fixed(frames), video
