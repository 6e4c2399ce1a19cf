import random
from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.entities import english_tally, f1, japanese_tally, named_in, read_japanese
from stepshot.language.entities.tagger.augment import varied
from stepshot.language.entities.tagger.corpus import Sentence, read_conll, sentences
from stepshot.language.entities.tagger.network import best_path
from stepshot.language.entities.tagger.pipeline import MODEL, save_pipeline, trained_pipeline
from stepshot.language.entities.tagger.tokens import labelled_ranges, split_words
from stepshot.language.entities.tagger.train import train

CORPUS = """\
Heat V O B-Ac
the A O O
olive N O B-F
oil N O I-F
to T O O
180C N O B-St
. . O O
Stir-fry V O B-Ac
"""
HEAT = Sentence(
    ["Heat", "the", "olive", "oil", "to", "180", "C", "."],
    ["B-Ac", "O", "B-F", "I-F", "O", "B-St", "I-St", "O"],
)


def test_the_corpus_is_tokenized_as_the_pipeline_does_it(tmp_path):
    (tmp_path / "train.conll03").write_text(CORPUS)
    [recipe] = read_conll(tmp_path / "train.conll03")
    assert sentences(recipe) == [HEAT, Sentence(["Stir", "-", "fry"], ["B-Ac", "I-Ac", "I-Ac"])]


def test_what_torch_learns_the_saved_pipeline_knows(tmp_path):
    vectors = np.random.default_rng(0).integers(-40, 40, (3, 8), np.int8)
    save_pipeline(train([HEAT] * 24, ["heat", "oil"], vectors, networks=2, epochs=25), tmp_path)
    found = trained_pipeline(tmp_path)("Heat the olive oil to 180C.").ents
    assert [(span.text, span.label_) for span in found] == [
        ("Heat", "Ac"),
        ("olive oil", "F"),
        ("180C", "St"),
    ]


def test_the_shipped_pipeline_is_small():
    assert 0 < sum(path.stat().st_size for path in MODEL.rglob("*")) <= 15_000_000


@given(st.text())
def test_tokens_give_back_the_text(text):
    assert "".join(token[0] for token in split_words(text)) == text


@given(st.integers(0, 1000), st.integers(1, 5))
def test_viterbi_finds_the_best_of_all_paths(seed, length):
    rng = np.random.default_rng(seed)
    scores, transitions = rng.normal(size=(length, 3)), rng.normal(size=(3, 3))

    def total(path):
        return scores[range(length), path].sum() + sum(transitions[step] for step in pairwise((0, *path)))

    assert tuple(best_path(scores, transitions)) == max(product(range(3), repeat=length), key=total)


@given(st.integers(0, 1000))
def test_a_varied_sentence_keeps_its_entities(seed):
    words, labels = varied(HEAT, random.Random(seed))
    assert len(words) == len(labels)
    assert [tag for _, _, tag in labelled_ranges(labels)] == ["Ac", "F", "St"]


def test_a_name_counts_only_whole_and_in_order():
    assert named_in("green onion", "slice the Green Onions")
    assert not named_in("green onion", "slice the onion and green pepper")
    assert not named_in("pea", "slice the peach")
    assert not named_in(None, "slice it")


def test_english_reaches_its_target(real_data):
    assert f1(english_tally(read_conll(real_data / "rne-en" / "dev.conll03"), "trained")) >= 0.87


def test_japanese_reaches_its_target(real_data):
    assert f1(japanese_tally(read_japanese(real_data / "rne-ja" / "gold.iob2"))) >= 0.85
