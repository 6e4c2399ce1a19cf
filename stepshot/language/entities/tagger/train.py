"""Trains the English pipeline: python -m stepshot.language.entities.tagger.train DATA/rne-en/train.conll03"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from stepshot.language.entities.tagger.augment import varied
from stepshot.language.entities.tagger.corpus import Sentence, read_conll, sentences
from stepshot.language.entities.tagger.features import token_features, word_form
from stepshot.language.entities.tagger.learner import fit
from stepshot.language.entities.tagger.network import VECTOR_STEP, Network, Vocabulary, Weights
from stepshot.language.entities.tagger.pipeline import MODEL, save_pipeline
from stepshot.language.entities.tagger.tokens import split_words
from stepshot.language.lexicon.concepts import concepts

_VECTOR_SOURCE = "google-bert/bert-base-uncased"
_VECTOR_WIDTH = 128
_VECTOR_SPREAD = 0.6  # about that of the learned features beside them
_NETWORKS = 3
_EPOCHS = 24


def train(
    training: Sequence[Sentence], words: Sequence[str], vectors: np.ndarray, networks: int, epochs: int
) -> Network:
    counts = Counter(name for each in training for token in token_features(each.words) for name in token)
    vocabulary = Vocabulary(words, sorted(name for name, count in counts.items() if count > 1))
    rng = random.Random(0)
    fitted = [
        fit(lambda: [varied(each, rng) for each in training], vocabulary, vectors, epochs, seed)
        for seed in range(networks)
    ]
    return Network(vocabulary, vectors, Weights(*map(np.stack, zip(*fitted, strict=True))))


def word_vectors(training: Sequence[Sentence]) -> tuple[list[str], np.ndarray]:
    """BERT's input embeddings, cut down to the directions in which the words of recipes differ."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(_VECTOR_SOURCE)
    table = AutoModel.from_pretrained(_VECTOR_SOURCE).get_input_embeddings().weight.detach().numpy()
    seen = {word_form(word) for sentence in training for word in sentence.words}
    common = {word for word in tokenizer.vocab if re.fullmatch("[a-z]+", word)}
    words = sorted(word for word in seen | common | _lexicon_words() if tokenizer.tokenize(word))

    pieces = tokenizer(words, add_special_tokens=False)["input_ids"]
    vectors = np.stack([table[rows].mean(axis=0) for rows in pieces])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    is_seen = np.array([word in seen for word in words])
    vectors -= vectors[is_seen].mean(axis=0)
    vectors = vectors @ np.linalg.svd(vectors[is_seen], full_matrices=False).Vh[:_VECTOR_WIDTH].T
    steps = vectors * _VECTOR_SPREAD / vectors[is_seen].std() / VECTOR_STEP
    return words, np.pad(steps.round().clip(-127, 127), ((1, 0), (0, 0))).astype(np.int8)


def _lexicon_words() -> set[str]:
    spellings = (word for each in concepts("F") + concepts("T") + concepts("Ac") for word in each.english)
    return {
        word_form(token[1]) + end for word in spellings for token in split_words(word) for end in ("", "s")
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Trains the English entity tagger.")
    parser.add_argument("corpus", type=Path, help="tagged recipes in CoNLL-2003 format")
    parser.add_argument("--out", type=Path, default=MODEL, help="default: the package's own model")
    arguments = parser.parse_args()
    corpus = [sentence for recipe in read_conll(arguments.corpus) for sentence in sentences(recipe)]
    save_pipeline(train(corpus, *word_vectors(corpus), _NETWORKS, _EPOCHS), arguments.out)
