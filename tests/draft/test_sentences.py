"""Reading, writing and scoring sentences."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.draft.document import draft_recipe, is_unedited, to_markdown
from stepshot.draft.gist import clauses_of, pairs_of
from stepshot.draft.metrics import bleu4, ciders, precision_recall_f1
from stepshot.draft.repertoire import Gist, actions, foods, gist_of, vessels
from stepshot.draft.story import joined, worth_telling
from stepshot.draft.wording import sentence
from stepshot.recipes.read import read_recipe

EVERY_GIST = [
    Gist(action, (food,), vessel)
    for action in actions()
    for food in filter(action.suits, foods())
    for vessel in [each for each in vessels() if each.name in action.vessels] or [None]
    if not vessel or (food.is_among(vessel.foods) and food.name not in (vessel.name, *vessel.covers))
]
gists = st.sampled_from(EVERY_GIST)


def read(text):
    return gist_of(clauses_of(text)[0])


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Peel and dice 2 aubergines.", {("peel", "eggplant"), ("dice", "eggplant")}),
        ("Tip the peas into a wok and stir", {("transfer", "pea"), ("stir", "pea")}),
        ("Oil the tin, then whisk the eggs", {("grease", "egg"), ("whisk", "egg")}),
        ("Shape the mixture into balls", set()),
        ("A quiet kitchen", set()),
    ],
)
def test_pairs(text, pairs):
    assert pairs_of(text) == pairs


@pytest.mark.parametrize(
    ("text", "english", "japanese"),
    [
        ("mince the shallot", "Cut the shallots.", "エシャロットを切る。"),
        ("saute kale in a skillet", "Fry the kale in the pan.", "フライパンでケールを炒める。"),
        ("fry the steak", "Fry the steak.", "ステーキを焼く。"),
        (
            "rub with cumin, dill and miso",
            "Season with cumin, dill and miso.",
            "クミン、ディル、味噌で味をつける。",
        ),
        ("soak the rice", "Rinse the rice.", "米を洗う。"),
        ("serve rice and tofu", "Serve the rice and tofu.", "ご飯と豆腐を盛る。"),
    ],
)
def test_wording(text, english, japanese):
    assert (sentence(read(text), "en"), sentence(read(text), "ja")) == (english, japanese)


def test_whatever_the_recognizer_can_say_is_read_back_with_its_food_and_vessel():
    def is_understood(gist):
        again = read(sentence(gist, "en"))
        return again and (again.foods, again.vessel) == (gist.foods, gist.vessel)

    assert [sentence(gist, "en") for gist in EVERY_GIST if not is_understood(gist)] == []


@given(st.lists(gists, min_size=1, max_size=6), st.sampled_from(["en", "ja"]))
def test_a_draft_is_read_back_as_it_was_written(tmp_path_factory, told, language):
    recipe = draft_recipe([(sentence(gist, language), [gist.foods[0].name], 1) for gist in told], language)
    (file := tmp_path_factory.mktemp("draft") / "recipe.md").write_bytes(to_markdown(recipe).encode())
    assert read_recipe(file) == recipe


@given(st.data())
def test_any_edit_is_noticed(data):
    written = to_markdown(draft_recipe([("Grate the daikon.", ["daikon"], 3)], "en")).encode()
    at = data.draw(st.integers(0, len(written)))
    edited = written[:at] + data.draw(st.binary(max_size=3)) + written[at + data.draw(st.integers(0, 3)) :]
    assert is_unedited(edited) == (edited == written)


@pytest.mark.parametrize(
    ("seen", "kept"),
    [
        (["cut the okra", "cut the tofu", "cut the okra"], [0, 1]),
        (["fry the okra in a wok", "add the okra to the wok", "boil the okra in a pot"], [0]),
        (["add the okra to the wok", "cut the okra", "add the okra to the wok"], [1, 2]),
        (["serve the okra", "cut the okra"], [1]),
        (["boil the beets in a pot", "peel the beets"], [0, 1]),
        (["slice the pizza", "bake the pizza", "slice the pizza"], [1, 2]),
        (["spread the jam", "spread the honey on a bun"], [1]),
    ],
)
def test_what_is_worth_telling(seen, kept):
    assert worth_telling(list(map(read, seen))) == kept


@given(st.lists(gists, max_size=12).map(lambda some: some + some[::2]))
def test_no_step_is_told_twice(seen):
    told = [(seen[place].action, seen[place].foods) for place in worth_telling(seen)]
    assert len(set(told)) == len(told)


def test_foods_that_are_mixed_together_share_a_step_and_those_that_are_cut_do_not():
    both = joined(read("mix the oats in a bowl"), read("mix the raisins in a bowl"))
    assert sentence(both, "en") == "Mix the oats and raisins in a bowl."
    assert joined(read("cut the okra"), read("cut the tofu")) is None


def test_bleu():
    assert bleu4(["a b c d e"], ["a b c d e"]) == 1
    assert bleu4(["a b c d"], ["a b c d e"]) == pytest.approx(math.exp(-1 / 4))
    assert bleu4(["a b c d x"], ["a b c d e"]) == pytest.approx((4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** (1 / 4))
    assert bleu4([""], ["a"]) == 0


def test_cider_rewards_rare_words_only():
    references = ["now grate some fresh daikon", "now whisk four quail eggs", "now toast both rye buns"]
    assert ciders([references[0], "now", ""], references) == pytest.approx([10, 0, 0])


def test_f1():
    assert precision_recall_f1([{1, 2}, set()], [{1}, {1, 2, 3}]) == pytest.approx((1 / 2, 1 / 4, 1 / 3))
