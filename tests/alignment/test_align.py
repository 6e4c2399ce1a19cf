import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.alignment.align import Plan, align
from stepshot.alignment.closer import times_around
from stepshot.alignment.queries import food_prompt, prompts
from stepshot.alignment.scores import Frames, Scores, shows_something_new, unit
from stepshot.language.model import Instruction

TIMES_S = np.arange(60) * 4.0


def scores(*peaks):
    """A row for each phrase, from {frame: height}. A phrase without peaks is not in the video."""
    score = np.zeros((len(peaks), len(TIMES_S)))
    for row, heights in zip(score, peaks, strict=True):
        row[list(heights)] = list(heights.values())
    is_there = np.array([[bool(heights)] for heights in peaks]) * np.ones_like(score)
    return Scores(score, 0.03 + 0.12 * is_there, 4 * is_there)


def plan(steps, *arguments, **options):
    return Plan(steps, ["Cut"] * len(steps), *arguments, **options)


def picks(found):
    return [candidates[0].frame for candidates in found.candidates]


def test_the_order_decides_between_two_likely_moments():
    found = align(scores({5: 4}, {2: 4.5, 20: 4}, {40: 4}), TIMES_S, plan([1, 2, 3]))
    assert picks(found) == [5, 20, 40]


@pytest.mark.parametrize(("unordered", "expected"), [({(1, 2)}, [30, 10]), (set(), [30, 50])])
def test_only_independent_steps_change_places(unordered, expected):
    found = align(scores({30: 9}, {10: 7, 50: 5}), TIMES_S, plan([1, 2], unordered))
    assert picks(found) == expected


def test_a_step_that_is_not_shown_is_absent_and_disturbs_no_other():
    found = align(scores({10: 4}, {}, {11: 4}), TIMES_S, plan([1, 2, 3]))
    assert (found.presence > 0.5).tolist() == [True, False, True]
    assert picks(found)[::2] == [10, 11]


def test_a_video_that_shows_no_step_is_the_wrong_one():
    assert align(scores({}, {}, {}), TIMES_S, plan([1, 2, 3])).right_video < 0.5
    assert align(scores({1: 4}, {9: 4}, {20: 4}), TIMES_S, plan([1, 2, 3])).right_video > 0.5


def test_a_correction_moves_its_neighbour():
    evidence = scores({5: 4}, {10: 5, 45: 4.5})
    assert picks(align(evidence, TIMES_S, plan([1, 2]))) == [5, 10]
    assert picks(align(evidence, TIMES_S, plan([1, 2], pinned_s={0: 121.0}))) == [30, 45]


def test_a_pick_with_a_rival_is_less_sure():
    alone, rivalled = (align(scores(peaks), TIMES_S, plan([1])) for peaks in ({10: 6}, {10: 6, 40: 5.9}))
    assert alone.candidates[0][0].confidence > rivalled.candidates[0][0].confidence


@given(st.integers(1, 8), st.integers(1, 30), st.integers(0, 1000))
def test_no_frame_is_picked_twice_and_chances_are_chances(phrases, frames, seed):
    random = np.random.default_rng(seed)
    evidence = Scores(
        *(random.normal(mean, spread, (phrases, frames)) for mean, spread in ((0, 2), (0.1, 0.02), (2, 1)))
    )
    found = align(evidence, np.arange(frames) * 2.0, plan(range(1, phrases + 1)))
    best = [candidates[0].frame for candidates in found.candidates if candidates]
    assert len(set(best)) == len(best) == min(phrases, frames)
    assert found.first_chances.sum(1) == pytest.approx(1)
    assert all(0 <= each.confidence <= 1 for candidates in found.candidates for each in candidates)


def test_a_still_scene_counts_once_for_each_camera():
    a, b = unit(np.eye(2))
    frames = Frames(np.array(list("xyxyxy")), np.array([a, a, a, b, b, b])[:, None], np.ones(6))
    assert shows_something_new(frames).tolist() == [True, True, False, True, True, False]


def test_a_closer_look_stays_between_the_neighbouring_frames():
    found = times_around(np.array([8.0]), np.array([0.0, 4, 8, 12, 16]), np.arange(17.0))
    assert found.tolist() == [5, 6, 7, 9, 10, 11]


@pytest.mark.parametrize(
    ("verb", "gerund"),
    [("chop", "chopping"), ("slice", "slicing"), ("peel", "peeling"), ("mix", "mixing"), ("fry", "frying")],
)
def test_prompts_name_the_stated_food(verb, gerund):
    instruction = Instruction(
        1,
        1,
        1,
        False,
        "Cut",
        verb,
        food_names=["leek", "oil"],
        omitted_food_names=["oil"],
        english=f"{verb} the leek",
    )
    assert prompts(instruction, "ねぎ") == [f"{verb} the leek", f"{gerund} leek"]
    assert food_prompt(instruction) == "a photo of leek"


def test_a_phrase_that_was_not_understood_is_asked_as_written():
    assert prompts(Instruction(1, 1, 1, False, "Note"), "Émincez le poireau.") == ["Émincez le poireau."]
