import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.sample.film import FRAMES_PER_S, act_out
from stepshot.sample.script import load_script, recipe_markdown, sample_ids
from stepshot.sample.things import catalogue

films = st.builds(act_out, st.sampled_from(sample_ids()).map(load_script), st.integers(0, 10_000))


def steps_of(recipe_id):
    return re.findall(r"^\d+\. (.+)", recipe_markdown(recipe_id).decode(), re.MULTILINE)


def test_six_recipes_are_english_and_six_japanese():
    assert sorted(steps_of(recipe_id)[0].isascii() for recipe_id in sample_ids()) == [False] * 6 + [True] * 6


@pytest.mark.parametrize("recipe_id", sample_ids())
def test_a_script_follows_the_verbs_of_its_recipe(recipe_id):
    actions = load_script(recipe_id).actions
    steps = steps_of(recipe_id)
    assert sorted({action.step for action in actions}) == list(range(1, len(steps) + 1))
    for number, text in enumerate(steps, 1):
        stems = [a.verb.removesuffix("する")[:-1] for a in actions if a.step == number]  # Japanese inflects.
        assert re.search(".*".join(stems), text.lower())


def test_the_catalogue_holds_exactly_what_the_films_use():
    scenes = [scene for recipe_id in sample_ids() for scene in act_out(load_script(recipe_id)).scenes]
    shown = {item.thing for scene in scenes for item in scene.things + scene.hands}
    parts = {part.what for parts in catalogue().values() for part in parts if isinstance(part.what, str)}
    assert shown | parts == set(catalogue())


@given(films)
def test_phrases_are_performed_one_after_another_within_the_film(film):
    times_s = [time_s for done in film.performances for time_s in done.span_s or ()]
    assert times_s == sorted(times_s)
    assert 0 < times_s[0] < times_s[-1] < film.duration_s < 60


@given(films)
def test_a_phrase_ends_on_its_result_with_no_hand_in_the_way(film):
    for action, done in zip(film.script.actions, film.performances, strict=True):
        assert (done.span_s is not None) == action.is_filmed
        if done.span_s:
            scene = film.scenes[round(done.span_s[1] * FRAMES_PER_S) - 1]
            assert set((action.makes or action.adds).split()) <= {item.thing for item in scene.things}
            assert not scene.hands


@given(films)
def test_what_is_taken_was_there_and_then_is_gone(film):
    for handling in film.handlings:
        index = round(handling.time_s * FRAMES_PER_S)
        if handling.kind == "take":
            assert set(handling.things) <= set(film.scenes[index - 1].things)
            assert not set(handling.things) & set(film.scenes[index].things)
