import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.detection.categories import category_of, concept_of
from stepshot.detection.model import Detection
from stepshot.detection.open_vocabulary import BACKGROUND, detect
from stepshot.detection.self_labelling import things_in_view
from stepshot.evaluation.heat_map import spread_over_time
from stepshot.language.model import Entity, Instruction, Phrase
from stepshot.paper.key_objects import key_objects
from stepshot.paper.methods import best_frames, cosines, frames_in_order, weighted_by_scene
from stepshot.paper.scenes import importances, scene_changes
from stepshot.touch.events import TouchEvent
from stepshot.vision.regions import REGION_BOXES

NAMES = ["knife", "leek", "pan", "tofu"]
names = st.sampled_from(NAMES)


@given(
    st.lists(st.lists(names, unique=True), min_size=1, max_size=4),
    st.lists(st.dictionaries(names, st.floats(0.01, 1)), min_size=1, max_size=4),
)
def test_cosines_are_those_of_the_vectors_written_out(phrases, frames):
    for phrase, row in zip(phrases, cosines(phrases, frames), strict=True):
        for frame, cosine in zip(frames, row, strict=True):
            one, other = np.array([(name in phrase, frame.get(name, 0)) for name in NAMES], float).T
            assert cosine * np.linalg.norm(one) * np.linalg.norm(other) == pytest.approx(one @ other)
            assert (cosine > 0) == bool(set(phrase) & set(frame))


def test_order_and_scene_importance_each_change_the_pick():
    cosine = np.array([[0.8, 0.8, 0.0, 0.9], [0.0, 0.0, 0.7, 0.0], [0.0, 0.0, 0.0, 0.0]])
    assert best_frames(cosine) == [3, 2, None]
    assert frames_in_order(cosine) == [0, 2, None]
    assert frames_in_order(weighted_by_scene(cosine, np.array([0.1, 0.9, 0.5, 0.5]), 0.5)) == [1, 2, None]


def test_importance_is_the_rank_of_the_change():
    changes = scene_changes(np.array([[1, 0], [1, 0], [0, 1], [0, 1], [0.6, 0.8]]))
    assert changes[1:] == pytest.approx([0, 2**0.5, 0, 0.4**0.5])
    assert importances(changes).tolist() == [0.5, 0.25, 0.875, 0.25, 0.625]
    assert importances(scene_changes(np.ones((1, 2)))).tolist() == [0.5]


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("Sliced_Aubergines", "eggplant"),
        ("eggplant slices", "eggplant"),
        ("tomato_chopped", "tomato"),
        ("なす", "eggplant"),
        ("冷凍ほうれん草", "spinach"),
        ("フライパン", "frying pan"),
        ("skillet", "frying pan"),
        ("ＫＮＩＦＥ", "knife"),
    ],
)
def test_class_names_fold_to_concepts_in_both_languages(name, category):
    assert category_of(name) == category


def test_a_name_that_the_lexicon_lacks_is_kept():
    assert (concept_of("Teddy_Bear"), category_of("Teddy_Bear")) == (None, "teddy bear")


def test_a_word_is_found_in_its_region_of_the_window():
    prompts = np.eye(2 + len(BACKGROUND))
    regions = np.tile(prompts[-1], (len(REGION_BOXES), 1))
    regions[-1] = prompts[0]  # at the bottom right
    leek, tofu = detect(regions, (0.25, 0, 0.75, 1), prompts, ["leek", "tofu"])
    assert leek.box == pytest.approx((0.25 + 4 / 14, 8 / 14, 0.75, 1))
    assert (leek.probability, tofu.probability) == pytest.approx((1, 0))


def test_an_omitted_food_is_left_out_of_the_vector_unless_asked_for():
    phrase = Phrase(1, 2, 17, 37, "cut it with a knife", "cut")
    entities = [
        Entity(1, 7, 13, "F", "potato", "potato", "potato"),
        Entity(1, 31, 36, "T", "knife", "knife", "knife"),
    ]
    instruction = Instruction(2, 1, 2, False, "Cut", food_names=["potato"], omitted_food_names=["potato"])
    as_in_the_paper = key_objects(phrase, instruction, entities, fill_omitted=False)
    assert (as_in_the_paper.categories, as_in_the_paper.omitted) == (["knife"], ["potato"])
    assert key_objects(phrase, instruction, entities, fill_omitted=True).categories == ["knife", "potato"]


def test_a_thing_keeps_its_training_box_until_its_place_changes():
    large, small = (0.1, 0.1, 0.9, 0.9), (0.4, 0.4, 0.6, 0.6)
    board, leek, rings = (
        Detection("board", 1, large),
        Detection("leek", 1, small),
        Detection("rings", 1, small),
    )
    story = [("release", board), ("release", leek), ("release", rings), ("touch", board), ("release", leek)]
    events = [TouchEvent(time_s, kind, time_s, *thing.box) for time_s, (kind, thing) in enumerate(story)]
    assert things_in_view(events, [thing for _, thing in story]) == {
        0: [board],
        1: [board, leek],
        2: [board, rings],
        3: [board, rings],
        4: [leek],
    }


@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 5)), min_size=1, max_size=40), st.integers(1, 20))
def test_a_heat_map_shows_every_peak_at_its_time(frames, width):
    places, scores = np.array(sorted(frames)).T
    [columns] = spread_over_time(scores[None], places, width)
    assert set(columns) <= set(scores)
    assert (columns[np.minimum(places * width, width - 1).astype(int)] >= scores).all()
