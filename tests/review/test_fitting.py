import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.corrections.fitting import Present, StepWording
from stepshot.corrections.model import DISH, Anchor, Annotation, Correction
from stepshot.corrections.pairing import pair_up

WASH, CUT, BOIL, DRAIN, STIR = (
    "Wash the leeks.",
    "Cut the leeks into thin strips.",
    "Bring a pot of water to the boil.",
    "Drain everything in a colander.",
    "Stir well.",
)


def fit(old, step, new, foods=()):
    present = Present([StepWording(text, (text,), foods) for text in new], {})
    [found] = present.fit_corrections([Correction("a", Anchor(tuple(old), step))])
    assert (found.step is None) == bool(found.problem)
    return found.step


@pytest.mark.parametrize(
    ("old", "step", "new", "expected"),
    [
        pytest.param([WASH, CUT], 2, [BOIL, WASH, CUT], 3, id="inserted before"),
        pytest.param([WASH, CUT, BOIL], 3, [CUT, BOIL], 2, id="removed before"),
        pytest.param([WASH, CUT, BOIL], 3, [BOIL, WASH, CUT], 1, id="moved"),
        pytest.param([WASH, CUT], 2, [WASH, "Cut the leeks into very fine strips"], 2, id="reworded"),
        pytest.param([WASH, CUT], 2, [WASH, BOIL, "Cut the leeks in fine strips"], 3, id="and renumbered"),
        pytest.param([WASH, CUT, BOIL], 2, [WASH, BOIL, "Cut the leek into thin strips"], 3, id="and moved"),
        pytest.param(
            ["葱を洗う", "葱を薄く切る"], 2, ["湯を沸かす", "葱を洗う", "葱をごく薄く切る。"], 3, id="ja"
        ),
        pytest.param([WASH, CUT, BOIL], 2, [WASH, BOIL], None, id="removed"),
        pytest.param([WASH, CUT, BOIL], 2, [WASH, DRAIN, BOIL], None, id="replaced"),
        pytest.param([CUT, "Cut the leeks into thick strips."], 2, [CUT], None, id="a look-alike stays"),
        pytest.param([WASH, STIR, BOIL, STIR], 4, [CUT, WASH, STIR, BOIL, STIR], 5, id="twins renumbered"),
        pytest.param([WASH, STIR, BOIL, STIR], 2, [WASH, BOIL, STIR], None, id="this twin removed"),
        pytest.param([WASH, STIR, BOIL, STIR], 4, [WASH, BOIL, STIR], 3, id="the other twin removed"),
        pytest.param(
            [WASH, STIR, BOIL, STIR], 4, [WASH, STIR, BOIL, "Stir very well."], 4, id="twin reworded"
        ),
        pytest.param([WASH, STIR, STIR, BOIL], 2, [WASH, STIR, BOIL], None, id="either twin removed"),
        pytest.param([WASH, BOIL, STIR], 3, [WASH, STIR, BOIL, STIR], 4, id="twin added"),
        pytest.param([WASH, STIR], 2, [WASH, STIR, STIR], None, id="twin added beside it"),
        pytest.param([STIR, STIR], 2, [STIR, STIR], 2, id="only twins"),
        pytest.param(
            [WASH, STIR, BOIL], 2, [WASH, "Stir very well.", BOIL, STIR], None, id="moved or reworded"
        ),
        pytest.param(
            [WASH, STIR, BOIL, STIR], 4, [WASH, STIR, BOIL, STIR, DRAIN, STIR], None, id="third twin"
        ),
        pytest.param(["Add 1/2 cup.", "Add 12 cup."], 1, ["Add 12 cup."], None, id="figures differ"),
        pytest.param([WASH], DISH, [BOIL], DISH, id="the dish"),
    ],
)
def test_a_correction_follows_its_step_or_fits_nowhere(old, step, new, expected):
    assert fit(old, step, new) == expected


def test_the_same_words_about_another_food_are_another_step():
    assert fit([WASH, CUT], 2, [WASH, "Cut the beets into thin strips."], ("beets",)) is None
    assert fit([WASH, "Cut the leks into thin strips."], 2, [WASH, CUT], ("leeks",)) == 2


def test_a_phrase_is_followed_within_its_step():
    anchor = Anchor(("Wash the leeks, and cut them up.",), 1, ("Wash the leeks", "cut them up"), 2)

    def phrase_after(*phrases):
        present = Present([StepWording(", and ".join(phrases), phrases)], {})
        [found] = present.fit_corrections([Correction("a", anchor)])
        return found.phrase or found.problem

    assert phrase_after("Wash the leeks", "dry them", "cut them up") == 3
    assert phrase_after("Wash the leeks", "salt to taste") == "its phrase was removed or rewritten"


def test_of_two_corrections_that_come_to_one_step_the_later_fits():
    earlier, later = Correction("a", Anchor((WASH, CUT), 2)), Correction("b", Anchor((CUT,), 1))
    fits = Present([StepWording(CUT, (CUT,))], {}).fit_corrections([earlier, later])
    assert [(each.step, each.problem) for each in fits] == [
        (None, "a later choice took its place"),
        (1, None),
    ]


def test_no_suitable_frame_holds_only_for_the_footage_that_was_seen():
    nothing = Annotation("a", Anchor((CUT,), 1), "Aiko", (), ("old video",))
    [found] = Present([StepWording(CUT, (CUT,))], {}).fit_annotations([nothing])
    assert "footage has changed" in found.problem


STEPS = st.lists(st.sampled_from([WASH, CUT, BOIL, DRAIN, STIR, "Stir very well."]), max_size=9)


@given(STEPS, STEPS)
def test_no_two_steps_become_one(old, new):
    pairs = pair_up(old, new)
    assert len(set(pairs.values())) == len(pairs)


@given(STEPS)
def test_an_unchanged_recipe_keeps_every_step(steps):
    assert pair_up(steps, steps) == {place: place for place in range(len(steps))}


@given(STEPS, st.integers(0, 9))
def test_a_new_step_shifts_those_after_it(steps, at):
    edited = [*steps[:at], "Heat the oven to 180 °C.", *steps[at:]]
    assert pair_up(steps, edited) == {place: place + (place >= at) for place in range(len(steps))}


@given(st.lists(st.sampled_from([WASH, BOIL, DRAIN, STIR]), min_size=1, max_size=9), st.data())
def test_a_removed_step_is_never_taken_for_another(steps, data):
    at = data.draw(st.integers(0, len(steps) - 1))
    pairs = pair_up(steps, steps[:at] + steps[at + 1 :])
    assert at not in pairs
    assert all(new == old - (old > at) for old, new in pairs.items())
