"""Scenes of plain shapes that owe nothing to the simulator, then the simulator itself."""

import tracemalloc

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.touch import count_matches
from stepshot.sample.camera import render
from stepshot.sample.conditions import ROUGH
from stepshot.sample.film import act_out
from stepshot.sample.script import load_script
from stepshot.sample.truth import true_events
from stepshot.touch.cameras import merge_cameras
from stepshot.touch.events import FRAMES_PER_S, TouchEvent, find_events

_GRAIN = cv2.resize(np.random.default_rng(0).normal(0, 9, (36, 64)), (192, 108))
COUNTER = _GRAIN[..., None] + (150, 140, 120)


def painted(picture, colour, x0, y0, x1, y1):
    picture = picture.copy()
    picture[y0:y1, x0:x1] = colour
    return picture


def shaded(picture, gain, *box):
    return picture * painted(np.ones_like(picture), gain, *box)


def with_cup(picture):
    return painted(picture, (40, 90, 200), 48, 27, 96, 54)


def with_arm(picture):
    return painted(picture, (120, 80, 60), 70, 40, 88, 108)


def filmed(*holds):
    """Each picture is held for its number of seconds, under sensor noise."""
    rng = np.random.default_rng(1)
    pictures = (picture for picture, hold_s in holds for _ in range(round(hold_s * FRAMES_PER_S)))
    for index, picture in enumerate(pictures):
        yield index / FRAMES_PER_S, (picture + rng.normal(0, 2, picture.shape)).clip(0, 255).astype(np.uint8)


def test_a_thing_is_released_when_the_hand_leaves_and_its_key_frames_have_no_hand():
    cup, held = with_cup(COUNTER), with_arm(with_cup(COUNTER))
    put, taken = find_events(filmed((COUNTER, 1), (held, 2), (cup, 2), (held, 1), (COUNTER, 1)))
    assert (put.kind, put.time_s, taken.kind) == ("release", 3, "touch")
    assert 3 <= put.keyframe_s <= taken.keyframe_s < 5 <= taken.time_s + 0.2 <= 6.2


@settings(max_examples=15)
@given(
    st.sampled_from([(250, 250, 250), (20, 20, 20), (200, 40, 30), (100, 95, 80), (120, 170, 110)]),
    st.tuples(st.integers(6, 120), st.integers(6, 50), st.integers(20, 60), st.integers(20, 50)),
    st.booleans(),
)
def test_taking_and_putting_are_told_apart_with_no_memory_of_what_lies_beneath(colour, place, is_put):
    x, y, width, height = place
    holds = [(COUNTER, 0.5), (painted(COUNTER, colour, x, y, x + width, y + height), 0.5)]
    (event,) = find_events(filmed(*(holds if is_put else holds[::-1])))
    assert event.kind == ("release" if is_put else "touch")
    box = np.multiply(event.box, (192, 108, 192, 108))
    assert box == pytest.approx((x, y, x + width, y + height), abs=3)


@pytest.mark.parametrize(
    "disturbed",
    [
        pytest.param(with_cup(COUNTER) * 0.6, id="a lamp goes off"),
        pytest.param(with_cup(COUNTER) * (1.2, 1.05, 0.85), id="a warm lamp comes on"),
        pytest.param(shaded(with_cup(COUNTER), 0.7, 110, 20, 170, 80), id="a hard shadow"),
        pytest.param(with_arm(with_cup(COUNTER)), id="a resting arm"),
    ],
)
def test_nothing_is_reported_when_nothing_is_moved(disturbed):
    assert find_events(filmed((with_cup(COUNTER), 1), (disturbed, 3), (with_cup(COUNTER), 1))) == []


def test_a_thing_that_juts_out_of_the_picture_is_found_once_it_outstays_an_arm():
    (event,) = find_events(filmed((COUNTER, 1), (painted(COUNTER, (200, 40, 30), 0, 30, 50, 80), 5)))
    assert (event.kind, event.time_s, event.x0) == ("release", 1, 0)


def test_a_change_of_frame_shape_starts_afresh():
    upright = COUNTER.swapaxes(0, 1)
    (event,) = find_events(filmed((COUNTER, 1), (upright, 1), (with_cup(upright), 1)))
    assert event.time_s == 2


def test_frames_are_not_kept():
    tracemalloc.start()
    find_events(filmed((COUNTER, 40)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 40 * FRAMES_PER_S * COUNTER.size / 2


def test_a_simulated_film_in_rough_conditions():
    film = act_out(load_script("tomato-spaghetti"), seed=7)
    frames = render(film, "video", ROUGH)
    found = find_events(
        (t, cv2.resize(frame, (192, 108), interpolation=cv2.INTER_AREA)) for t, frame in frames
    )
    truth = true_events(film, "video")
    assert 2 * count_matches(found, truth) / (len(found) + len(truth)) >= 0.9


def sighting(time_s, kind, side=0.5):
    return TouchEvent(time_s, kind, time_s, 0, 0, side, side)


def test_cameras_that_see_one_moment_are_merged_with_the_closest_look_first():
    top = [sighting(1.0, "release", 0.2), sighting(5.0, "touch")]
    side = [sighting(1.3, "release", 0.6), sighting(5.1, "release")]
    moments = merge_cameras({"top": top, "side": side})
    assert [(m.time_s, m.kind, [view.camera for view in m.views]) for m in moments] == [
        (1.0, "release", ["side", "top"]),
        (5.0, "touch", ["top"]),
        (5.1, "release", ["side"]),
    ]


sightings = st.lists(st.builds(sighting, st.floats(0, 10), st.sampled_from(["touch", "release"])), max_size=8)


@given(st.dictionaries(st.sampled_from("abc"), sightings))
def test_merging_loses_nothing_and_ignores_the_order_of_cameras(events):
    moments = merge_cameras(events)
    assert sum(len(moment.views) for moment in moments) == sum(map(len, events.values()))
    assert all(0 <= view.event.time_s - m.time_s <= 0.75 for m in moments for view in m.views)
    assert moments == merge_cameras(dict(reversed(events.items())))
