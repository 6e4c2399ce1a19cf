"""Runs the trained networks, which are BiLSTM-CRFs, in NumPy: torch would take seconds to import."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

import numpy as np

from stepshot.language.entities.tagger.features import token_features, word_form

# The corpus adds Ac2 (the far part of a split verb) and At (action by a tool) to the eight tags.
_CORPUS_TAGS = ("F", "T", "Ac", "Af", "Sf", "St", "D", "Q", "Ac2", "At")
LABELS = ("O", *(f"{place}-{tag}" for tag in _CORPUS_TAGS for place in "BI"))
MOST_FEATURES = 10  # of one token: its word, two endings, six tags and a category
VECTOR_STEP = 1 / 40  # word vectors are stored as bytes, in these steps


@dataclass(frozen=True)
class Vocabulary:
    """Numbers words and features from 1; 0 stands for an unknown one."""

    words: Sequence[str]
    features: Sequence[str]

    def encode(self, sentence: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        word_rows, feature_rows = self._rows
        features = np.zeros((len(sentence), MOST_FEATURES), np.int64)
        for row, names in zip(features, token_features(sentence), strict=True):
            row[: len(names)] = [feature_rows.get(name, 0) for name in names]
        return np.array([word_rows.get(word_form(word), 0) for word in sentence]), features

    @cached_property
    def _rows(self) -> tuple[dict[str, int], ...]:
        return tuple(
            {name: row for row, name in enumerate(names, 1)} for names in (self.words, self.features)
        )


@dataclass(frozen=True)
class Weights:
    """Of several networks whose scores are averaged; the LSTM's have a forward and a backward half."""

    embeddings: np.ndarray  # network, feature, width
    from_input: np.ndarray  # network, direction, input, gate
    from_state: np.ndarray  # network, direction, state, gate
    gate_bias: np.ndarray  # network, direction, 1, gate
    to_label: np.ndarray  # network, direction, state, label
    label_bias: np.ndarray  # network, label
    transitions: np.ndarray  # network, label, next label


@dataclass(frozen=True)
class Network:
    vocabulary: Vocabulary
    vectors: np.ndarray  # word, width; bytes
    weights: Weights

    def label(self, sentence: Sequence[str]) -> list[str]:
        transitions = self.weights.transitions.mean(axis=0) + forbidden_transitions()
        return [LABELS[label] for label in best_path(self.scores(sentence), transitions)]

    def scores(self, sentence: Sequence[str]) -> np.ndarray:
        """One row per token, one column per label."""
        words, features = self.vocabulary.encode(sentence)
        weights = self.weights
        learned = weights.embeddings[:, features].sum(axis=2)
        fixed = self.vectors[words].astype(np.float32) * VECTOR_STEP
        inputs = np.concatenate([np.stack([fixed] * len(learned)), learned], axis=2)
        both_ways = np.stack([inputs, inputs[:, ::-1]], axis=1)
        states = _lstm(both_ways @ weights.from_input + weights.gate_bias, weights.from_state)
        forward, backward = (states @ weights.to_label).mean(axis=0)
        return forward + backward[::-1] + weights.label_bias.mean(axis=0)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "words.txt").write_text("\n".join(self.vocabulary.words), encoding="utf-8")
        (folder / "features.txt").write_text("\n".join(self.vocabulary.features), encoding="utf-8")
        np.save(folder / "vectors.npy", self.vectors)
        for field in fields(Weights):
            np.save(folder / f"{field.name}.npy", getattr(self.weights, field.name).astype(np.float16))


def load_network(folder: Path) -> Network:
    words, features = (
        (folder / name).read_text(encoding="utf-8").split("\n") for name in ("words.txt", "features.txt")
    )
    arrays = (np.load(folder / f"{field.name}.npy").astype(np.float32) for field in fields(Weights))
    return Network(Vocabulary(words, features), np.load(folder / "vectors.npy"), Weights(*arrays))


def forbidden_transitions() -> np.ndarray:
    """I-F continues only an F."""
    forbidden = [[after[0] == "I" and label[2:] != after[2:] for after in LABELS] for label in LABELS]
    return np.array(forbidden, np.float32) * -1e4


def best_path(scores: np.ndarray, transitions: np.ndarray) -> list[int]:
    """Viterbi, as if label 0 came before the first token."""
    best = transitions[0] + scores[0]
    came_from = []
    for row in scores[1:]:
        candidates = best[:, None] + transitions
        came_from.append(candidates.argmax(axis=0))
        best = candidates.max(axis=0) + row
    path = [int(best.argmax())]
    for previous in reversed(came_from):
        path.append(int(previous[path[-1]]))
    return path[::-1]


def _lstm(driven: np.ndarray, from_state: np.ndarray) -> np.ndarray:
    """`driven` is the inputs' share of the gates, in torch's order; time is its last axis but one."""
    width = from_state.shape[-2]
    state = cell = np.zeros((*from_state.shape[:-2], 1, width), np.float32)
    states = []
    for time in range(driven.shape[-2]):
        gates = driven[..., time : time + 1, :] + state @ from_state
        opened = 0.5 + 0.5 * np.tanh(gates / 2)  # the logistic function, without overflow
        admit, keep, _, show = (opened[..., gate * width : (gate + 1) * width] for gate in range(4))
        cell = keep * cell + admit * np.tanh(gates[..., 2 * width : 3 * width])
        state = show * np.tanh(cell)
        states.append(state)
    return np.concatenate(states, axis=-2)
