"""The paper's rules, for any seed and any number of pictures."""

from collections import defaultdict
from itertools import combinations, pairwise
from random import Random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stepshot.memorability.game.collection import collection
from stepshot.memorability.game.record import Game, picture_name
from stepshot.memorability.game.sequence import FIXATION_MS, PICTURE_MS, deal, targets_among

seeds = st.integers(0, 2**32)


def names(count):
    return [picture_name("ab", second) for second in range(count)]


games = st.builds(lambda count, seed: deal(names(count), Random(seed)), st.integers(37, 300), seeds)


def places(showings, role):
    found = defaultdict(list)
    for place, showing in enumerate(showings):
        if showing.role == role:
            found[showing.picture].append(place)
    return found


@given(games)
def test_each_target_repeats_once_after_8_to_40_images(showings):
    assert len(places(showings, "target")) >= 10
    for first, second in places(showings, "target").values():
        assert 8 <= second - first <= 40
        assert 8 <= len(showings[first + 1 : second]) <= 40


@given(games)
def test_0_to_3_fillers_stand_between_targets(showings):
    targets = [place for place, showing in enumerate(showings) if showing.role == "target"]
    assert {after - before - 1 for before, after in pairwise([-1, *targets])} == {0, 1, 2, 3}


@given(games)
def test_vigilance_repeats_come_soon_and_all_through_the_game(showings):
    checks = places(showings, "vigilance").values()
    assert all(1 <= second - first <= 7 for first, second in checks)
    assert {2 * second // len(showings) for _, second in checks} == {0, 1}


@given(games)
def test_nothing_else_repeats(showings):
    assert all(len(each) == 1 for each in places(showings, "filler").values())
    assert len(set(showings)) == len({showing.picture for showing in showings})


@given(st.integers(185, 600), seeds)
def test_a_whole_game_has_50_targets_and_takes_nine_minutes(count, seed):
    showings = deal(names(count), Random(seed))
    assert set(places(showings, "target")) == set(names(50))
    assert len(showings) * (PICTURE_MS + FIXATION_MS) == 9 * 60_000


def test_the_seed_decides_the_order():
    assert deal(names(200), Random(1)) == deal(names(200), Random(1)) != deal(names(200), Random(2))


def test_too_few_pictures_make_no_game():
    assert [targets_among(count) for count in (0, 36, 37, 184, 185)] == [0, 0, 10, 49, 50]


def footage(views, frames, noise, seed):
    """Frames that each show one of so many views."""
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(views, 768))[np.arange(frames) % views]
    vectors += noise * random.normal(size=vectors.shape)
    return dict(zip(names(frames), vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))


@given(st.integers(2, 40), st.floats(0, 0.5), seeds)
def test_no_two_pictures_are_near_duplicates(views, noise, seed):
    vectors = footage(views, 80, noise, seed)
    chosen = collection(vectors, [], "Ann")
    assert len(chosen) >= views
    assert all(vectors[one] @ vectors[other] < 0.9001 for one, other in combinations(chosen, 2))


def test_pictures_are_further_apart_where_there_are_plenty():
    vectors = footage(200, 600, 0.38, 0)  # Frames of one view have a cosine of 0.87.
    views = {names(600).index(name) % 200 for name in collection(vectors, [], "Ann")}
    assert len(views) == 185


def test_a_team_shares_its_targets_and_a_second_game_has_new_pictures():
    vectors = footage(600, 600, 0, 0)
    first = collection(dict(list(vectors.items())[:300]), [], "Ann")  # The corpus grows after her game.
    played = Game(
        **{"id": "0" * 16, "player": "Ann", "played_at": 0, "picture_ms": 1, "fixation_ms": 1},
        **{"showings": deal(first, Random(0)), "shown": 250, "pressed": ()},
    )
    assert set(collection(vectors, [played], "Ben")[:50]) == set(first[:50])
    assert not set(collection(vectors, [played], "ann")) & set(first)
