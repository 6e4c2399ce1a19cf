import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.alignment.scores import Scores, unit
from stepshot.alignment.second_look import FEWEST_FRAMES, frames_to_show, revised


@given(st.integers(1, 30), st.integers(1, 400), st.integers(1, 60), st.integers(0, 1000))
def test_frames_are_shown_once_each_and_within_the_budget(phrases, frames, most, seed):
    random = np.random.default_rng(seed)
    shown = frames_to_show(
        random.normal(size=(phrases, frames)), random.dirichlet([0.3] * frames, phrases), most
    )
    assert shown == sorted(set(shown))
    assert min(frames, most, FEWEST_FRAMES) <= len(shown) <= max(most, frames // 5)


def test_each_phrase_has_its_likeliest_frame_shown_before_any_has_two():
    chances = np.full((3, 15), 0.001)
    chances[0, [1, 7]], chances[1, 4], chances[2, 12] = 0.5, 0.1, 0.1
    assert frames_to_show(np.zeros((3, 15)), chances, most=3) == [1, 4, 12]


def first_look(frames):
    random = np.random.default_rng(0)
    values = random.normal(size=(3, 2, frames))
    return Scores(*values), unit(random.normal(size=(frames, 200)))


def test_a_second_look_that_agrees_changes_nothing_whatever_its_scale():
    scores, vectors = first_look(30)
    shown = np.arange(0, 30, 3)
    found = revised(scores, vectors, shown, 3 * scores.score[:, shown] + 1, scores.similarity[:, shown] / 2)
    assert found.score == pytest.approx(scores.score)
    assert found.similarity == pytest.approx(scores.similarity)


def test_a_revision_reaches_the_frames_that_look_alike():
    scores, vectors = first_look(30)
    vectors[29] = vectors[0]
    shown = np.arange(20)
    second = scores.score[:, shown].copy()
    second[0, 0] += 3
    change = (revised(scores, vectors, shown, second, scores.similarity[:, shown]).score - scores.score)[0]
    assert change[0] > change[29] > 3 * np.abs(change[20:29]).max()
