import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.search_figures import ranks
from stepshot.alignment.scores import unit
from stepshot.recipes.model import Ingredient, Recipe, Step
from stepshot.search.prompts import moment_prompts, recipe_prompts
from stepshot.search.ranking import (
    DISTINCT_S,
    Frames,
    best_first,
    claims,
    distinct_moments,
    photo_scores,
    settled,
)

seeds = st.integers(0, 1000).map(np.random.default_rng)


@given(seeds, st.integers(0, 3000), st.integers(1, 500))
def test_best_first_is_a_stable_sort(random, count, levels):
    scores = random.integers(levels, size=count).astype(np.float32)
    assert list(best_first(scores)) == np.argsort(-scores, kind="stable").tolist()


@given(seeds, st.integers(1, 40))
def test_moments_are_apart_and_hide_only_worse_neighbours(random, limit):
    recipes, times_s, scores = random.choice(["a", "b"], 60), random.uniform(0, 100, 60), random.random(60)
    chosen = distinct_moments(Frames(recipes, recipes, times_s, scores), scores, limit)
    near = (recipes[:, None] == recipes) & (abs(times_s[:, None] - times_s) < DISTINCT_S)
    assert near[np.ix_(chosen, chosen)].sum() == len(chosen) <= limit
    for frame in np.flatnonzero(scores > scores[chosen[-1]]):
        assert (near[frame, chosen] & (scores[chosen] >= scores[frame])).any()


def test_a_photo_that_another_recipe_claims_gives_way():
    recipes, photos = np.eye(3)[:2], unit(np.array([[0.10, 0, 1], [0.11, 0.2, 1]]))
    assert (photos @ recipes[0]).argmax() == 1
    assert photo_scores(recipes[0], photos, claims(photos, recipes)).argmax() == 0


@given(seeds)
def test_without_rivals_photos_are_in_order_of_cosine(random):
    recipe, photos = unit(random.normal(size=8)), unit(random.normal(size=(20, 8)))
    scores = photo_scores(recipe, photos, claims(photos, recipe[None]))
    assert scores.argsort().tolist() == (photos @ recipe).argsort().tolist()


def test_the_benchmark_counts_a_tie_against_the_method():
    assert ranks(np.array([[1.0, 1, 0], [0, 2, 1]]), np.eye(2, 3, dtype=bool)).tolist() == [2, 1]


@pytest.mark.parametrize(
    ("words", "english"),
    [
        ("onions turning brown", []),
        ("玉ねぎが茶色くなる", ["onion become brown"]),
        ("冷蔵庫を開ける", ["open the refrigerator"]),
        ("ありがとう", []),
    ],
)
def test_japanese_is_also_asked_in_english(words, english):
    assert moment_prompts(words) == [words, *english]


def test_a_recipe_s_captions_name_its_most_visible_foods():
    lines = [Ingredient(line) for line in ("1 tsp salt", "2 leeks (or onions)", "3 potatoes")]
    prompts = recipe_prompts(Recipe("Cawl (Welsh Soup) II", "en", [Step("Simmer.")], lines), [])
    assert {"Welsh Soup with leek and potato", "Cawl, Welsh Soup recipe"} <= set(prompts)


@given(st.lists(st.floats(0, 0.1), min_size=1, max_size=12, unique=True), st.integers(0, 100))
def test_a_larger_encoder_reorders_only_the_close_leaders(values, seed):
    scores, asked = np.array(values), []

    def larger(contenders):
        asked.extend(contenders)
        return np.random.default_rng(seed).random(len(contenders))

    before, after = list(best_first(scores)), list(best_first(settled(scores, larger)))
    assert len(asked) in (0, 2, 3, 4, 5)
    assert after[len(asked) :] == before[len(asked) :]


def test_a_larger_encoder_can_overturn_a_narrow_lead():
    assert settled(np.array([0.20, 0.19, 0.05]), np.array([0.1, 0.2, 0.9]).take).argmax() == 1
