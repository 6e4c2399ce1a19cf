"""The cutting, the captioners and what they are trained on."""

import json
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from resources.cache import Cache
from resources.draft import Drafter, examples_in
from resources.models import CachedEncoder
from resources.settings import Settings
from resources.settings.draft import DraftSettings
from stepshot.draft.cutting import few_that_explain, steady_path
from stepshot.draft.gist import clauses_of, pairs_of
from stepshot.draft.habits import learn_habits
from stepshot.draft.model import SHIPPED_TRANSFORMER, Example, Segment
from stepshot.draft.repertoire import actions, food_named, foods
from stepshot.draft.steps import steps_in
from stepshot.draft.stills import read_stills
from stepshot.draft.training import scores_of, train
from stepshot.draft.transformer import load_transformer
from stepshot.draft.vocabulary import NUMBER, UNKNOWN, vocabulary_of
from stepshot.errors import BadInput
from stepshot.vision.encoder import DIMENSIONS

tables = arrays(np.int64, st.tuples(st.integers(1, 5), st.integers(1, 3)), elements=st.integers(-5, 5))


@pytest.fixture(scope="module")
def drafter(tmp_path_factory):
    encoder = CachedEncoder(Settings().encoder, Cache(tmp_path_factory.mktemp("cache") / "frames.sqlite"))
    return Drafter(Settings().draft, encoder, SHIPPED_TRANSFORMER, "")


def scenes(drafter, *descriptions):
    """Four frames of each. A description's vector, moved to where pictures lie, stands for its frames."""
    vectors = drafter.encoder.vocabulary(descriptions) - drafter.recognizer.looks.cooking.mean(0)
    return Segment(np.repeat(drafter.recognizer.habits.usual_frame + 0.3 * vectors, 4, axis=0))


@given(tables, st.integers(0, 4))
def test_the_steady_path_is_the_best_of_all(scores, cost):
    def worth(path):
        return scores[range(len(path)), path].sum() - cost * sum(a != b for a, b in pairwise(path))

    frames, states = scores.shape
    assert worth(steady_path(scores, cost)) == max(map(worth, product(range(states), repeat=frames)))


@given(tables, st.integers(1, 6))
def test_no_state_that_would_pay_for_itself_is_left_out(gains, cost):
    chosen = few_that_explain(gains, cost)
    worth = gains[:, chosen].max(1, initial=0).sum()
    assert worth >= cost * len(chosen)
    assert all(
        gains[:, [*chosen, each]].max(1, initial=0).sum() < worth + cost for each in range(gains.shape[1])
    )


def test_chores_are_dropped_and_a_step_goes_on_across_one(drafter):
    chopping = "chopping carrots with a knife"
    video = scenes(
        drafter, chopping, "opening the fridge", chopping, "cracking an egg", "washing dishes in the sink"
    )
    steps = steps_in(video, np.ones(20), drafter.recognizer, drafter.recognizer, "en")
    assert [(step.action, step.foods) for step in steps] == [("cut", ["carrot"]), ("crack", ["egg"])]
    assert [step.frames for step in steps] == [[0, 1, 2, 3, 8, 9, 10, 11], [12, 13, 14, 15]]


def test_a_blurred_frame_is_not_the_picture(drafter):
    video, sharpness = scenes(drafter, "cracking an egg"), np.array([1, 1, 90, 90])
    [step] = steps_in(video, sharpness, drafter.recognizer, drafter.recognizer, "en")
    assert step.picture in (2, 3)


def test_a_captioners_own_words_are_kept_as_plain_text_and_babble_is_dropped(drafter):
    class Chatty:
        def caption(self, segments):
            return ["finely *chop* the [carrots] <b>", "A lovely day."]

    video = scenes(drafter, "chopping carrots with a knife", "cracking an egg")
    [step] = steps_in(video, np.ones(8), drafter.recognizer, Chatty(), "en")
    assert step.text == "Finely chop the carrots b."


def test_habits_come_from_the_sentences(drafter):
    examples = [Example("a", "grate the daikon", scenes(drafter, "grating with a grater"))]
    habits = learn_habits(["grate some cheddar cheese"] * 50, examples, drafter.recognizer.looks)
    action, food = np.unravel_index(habits.pair_prior.argmax(), habits.pair_prior.shape)
    assert (actions()[action].name, foods()[food]) == ("grate", food_named("cheese"))


def test_the_shipped_transformer_names_what_it_sees(drafter):
    [caption] = load_transformer(SHIPPED_TRANSFORMER).caption([scenes(drafter, "chopping an onion")])
    assert "onion" in {food for _, food in pairs_of(caption)}


def test_the_vocabulary_is_capped_and_numbers_are_one_token():
    vocabulary = vocabulary_of(["add 2 figs", "add 1/2 yam", "add figs"], most_words=2)
    assert vocabulary.words[5:] == ("add", "figs")
    assert vocabulary.encode("add 37.5 yam")[2:4] == [NUMBER, UNKNOWN]
    assert vocabulary.decode(vocabulary.encode("Add 9 figs.")) == "add ? figs"


@pytest.mark.parametrize(("sight", "tells_apart"), [("in order", True), ("unordered", False)])
def test_only_frames_in_order_tell_an_action_from_its_reverse(sight, tells_apart, tmp_path):
    frames = np.random.default_rng(0).normal(size=(3, DIMENSIONS)) / DIMENSIONS**0.5
    examples = [
        Example("a", "fill the jar", Segment(frames)),
        Example("a", "empty the jar", Segment(frames[::-1])),
    ]
    train(examples, [], 1, 10, sight).save(tmp_path / "weights")
    model = load_transformer(tmp_path / "weights")
    captions = model.caption([example.segment for example in examples])
    assert (captions == ["fill the jar", "empty the jar"]) == tells_apart
    assert scores_of(model, examples)["token_accuracy"] == (1 if tells_apart else 7 / 8)


def test_a_file_that_is_no_captioner_is_refused(tmp_path):
    (tmp_path / "weights").write_text("nothing")
    with pytest.raises(BadInput, match="holds no captioner"):
        load_transformer(tmp_path / "weights")


def test_captioned_stills(tmp_path, drafter):
    Image.new("L", (64, 48)).save(tmp_path / "a.png")
    lines = [
        {"video": 1, "en": "zest a yuzu", "image": "a.png"},
        {"video": 2, "en": "x", "image": ["a.png"] * 2},
    ]
    (tmp_path / "stills.jsonl").write_text("\r\n".join(map(json.dumps, lines)), "utf-8-sig")
    (tmp_path / "steps.jsonl").write_text('{"video": 1, "en": "zest a yuzu"}\n{"video": 1, "en": "eat it"}\n')
    stills = read_stills(tmp_path)
    assert [len(each.segment.vectors) for each in examples_in(stills, drafter.encoder)] == [1, 2]
    assert [each.caption for each in stills.unpictured] == ["eat it"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"video": "a"}', "line 1: en: Field required"),
        ("video,en", "line 1: Invalid JSON"),
        ('{"video": "a", "en": "b", "image": "c.jpg"}', "line 1: image: there is no .*c.jpg"),
        ('{"video": "a", "en": "b", "Image": "c.jpg"}', "line 1: image: Field required"),
        ('{"video": "a", "en": " ", "image": null}', "line 1: en: is blank"),
    ],
)
def test_bad_stills(tmp_path, line, cause):
    (tmp_path / "stills.jsonl").write_text(line)
    with pytest.raises(BadInput, match=cause):
        read_stills(tmp_path)


def test_smolvlm_answers_with_an_instruction(drafter, real_data):
    example = read_stills(real_data / "youcook2").pictured[7]
    smolvlm = replace(drafter, settings=DraftSettings(captioner="smolvlm")).captioner
    [caption] = smolvlm.caption([Segment(np.zeros((1, DIMENSIONS)), [example.pictures[0].read_bytes()])])
    assert clauses_of(caption)
