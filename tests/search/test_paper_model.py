import json

import numpy as np
import pytest
import torch

from resources.settings import EncoderSettings
from stepshot.alignment.scores import unit
from stepshot.errors import BadInput
from stepshot.search.network import MARGIN, AttentiveGru, ranking_loss
from stepshot.search.pairs import read_pairs
from stepshot.search.paper_model import load, train
from stepshot.search.vocabulary import Vocabulary

VOCABULARY = Vocabulary(EncoderSettings().model, EncoderSettings().revision)
FOODS = ["leek", "beef", "rice", "卵", "plum", "tofu"]
PHOTOS = unit(np.random.default_rng(0).normal(size=(len(FOODS), 32)).astype(np.float32))


@pytest.mark.parametrize("part", ["title", "ingredients", "steps"])
def test_it_learns_from_each_part_of_a_recipe(part):
    def tokens(food):
        telling = {"title": food, "ingredients": ["salt", food], "steps": [f"Wait. Boil the {food}."]}
        return VOCABULARY.tokens(**{"title": "", "ingredients": [], "steps": ["Cook."], part: telling[part]})

    recipes = list(map(tokens, FOODS))
    model, _ = train(recipes, PHOTOS, VOCABULARY, 30)
    assert (model.photos(PHOTOS) @ model.recipes(recipes).T).argmax(1).tolist() == list(range(len(FOODS)))


def test_weights_are_repeatable_and_survive_a_file(tmp_path):
    recipes = [VOCABULARY.tokens(food, [food], [food]) for food in FOODS]
    for name in "ab":
        (model := train(recipes, PHOTOS, VOCABULARY, 2)[0]).save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert np.array_equal(load(tmp_path / "a", VOCABULARY).recipes(recipes), model.recipes(recipes))
    (tmp_path / "a").write_bytes(b"cut short")
    with pytest.raises(BadInput, match="train-search"):
        load(tmp_path / "a", VOCABULARY)


def test_attention_ignores_padding_and_follows_the_context_vector():
    torch.manual_seed(0)
    encoder, words = AttentiveGru(4), torch.randn(2, 5, 4)
    alone = encoder(words[:1, :3], torch.tensor([3]))[0]
    assert torch.allclose(encoder(words, torch.tensor([3, 5]))[0], alone, atol=1e-6)
    encoder.context.data *= -5
    assert not torch.allclose(encoder(words[:1, :3], torch.tensor([3]))[0], alone, atol=1e-3)


def test_the_loss_asks_for_the_margin_and_spares_photos_of_the_same_recipe():
    apart, alike, pairs = torch.eye(2), torch.eye(2)[[0, 0]], torch.eye(2, dtype=torch.bool)
    assert ranking_loss(apart, apart, pairs) == 0
    assert ranking_loss(alike, alike, pairs) == pytest.approx(2 * MARGIN)
    assert ranking_loss(alike, alike, torch.ones_like(pairs)) == 0


def test_reading_pairs(tmp_path):
    (tmp_path / "toast.jpg").touch()
    line = {"title": "Toast\u00a0", "steps": ["Toast the bread."], "image": "toast.jpg"}
    lines = [json.dumps(line), "", json.dumps(line | {"image": None})]
    (file := tmp_path / "pairs.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    assert [(pair.title, pair.photo) for pair in read_pairs(file)] == [("Toast", tmp_path / "toast.jpg")]
    file.write_text("\n".join([*lines, json.dumps(line | {"steps": "Toast it."})]))
    with pytest.raises(BadInput, match="line 4: steps"):
        read_pairs(file)
