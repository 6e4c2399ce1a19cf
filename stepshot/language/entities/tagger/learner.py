"""Fits one BiLSTM-CRF with torch. Its settings were chosen on a fifth of the training recipes."""

import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from stepshot.language.entities.tagger.corpus import Sentence
from stepshot.language.entities.tagger.network import LABELS, VECTOR_STEP, Vocabulary, forbidden_transitions

if TYPE_CHECKING:
    from torch import Tensor, nn

_FEATURE_WIDTH = 64
_STATE_WIDTH = 128
_BATCH = 24  # sentences
_TOKENS_PER_BATCH = 300  # roughly; a fixed divisor weighs all tokens alike, in short batches and long
_LEARNING_RATE = 4e-3
_DROPOUT = 0.45
# Hiding features and vectors teaches it to tag a word that it has never seen.
_FEATURE_DROPOUT = 0.15
_VECTOR_DROPOUT = 0.05


def fit(
    epoch_sentences: Callable[[], list[Sentence]],
    vocabulary: Vocabulary,
    vectors: np.ndarray,
    epochs: int,
    seed: int,
) -> list[np.ndarray]:
    """One network's arrays, in the order of `Weights`."""
    import torch

    torch.manual_seed(seed)
    rng = random.Random(seed)
    layers = new_layers(len(vocabulary.features), vectors)
    optimiser = torch.optim.AdamW(layers.parameters(), _LEARNING_RATE, weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        batches = _batches(epoch_sentences(), rng)
        for number, batch in enumerate(batches):
            done = (epoch + number / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(0.04 + 10 * done, (1 - done) / 0.9)
            words, features, labels, lengths = as_tensors(batch, vocabulary)
            optimiser.zero_grad()
            _loss(layers, scores(layers, words, features, lengths), labels, lengths).backward()
            torch.nn.utils.clip_grad_norm_(layers.parameters(), 1.0)
            optimiser.step()
    return exported(layers)


def new_layers(feature_count: int, vectors: np.ndarray) -> "nn.ModuleDict":
    import torch
    from torch import nn

    width = vectors.shape[1] + _FEATURE_WIDTH
    layers = nn.ModuleDict(
        {
            "vectors": nn.Embedding.from_pretrained(torch.tensor(vectors) * VECTOR_STEP),
            "features": nn.Embedding(feature_count + 1, _FEATURE_WIDTH, padding_idx=0),
            "ahead": nn.LSTM(width, _STATE_WIDTH, batch_first=True),
            "back": nn.LSTM(width, _STATE_WIDTH, batch_first=True),
            "labels": nn.Linear(2 * _STATE_WIDTH, len(LABELS)),
            "transitions": nn.Embedding.from_pretrained(torch.zeros(len(LABELS), len(LABELS)), freeze=False),
        }
    )
    layers.get_parameter("features.weight").data *= 0.2
    return layers


def scores(layers: "nn.ModuleDict", words: "Tensor", features: "Tensor", lengths: "Tensor") -> "Tensor":
    import torch
    from torch.nn.functional import dropout

    if layers.training:
        words = words * (torch.rand(words.shape) > _VECTOR_DROPOUT)
        features = features * (torch.rand(features.shape) > _FEATURE_DROPOUT)
    inputs = torch.cat([layers["vectors"](words), layers["features"](features).sum(2)], 2)
    inputs = dropout(inputs, _DROPOUT, layers.training)
    # Reverses each sentence and leaves its padding at the end.
    flip = torch.arange(len(words))[:, None], (lengths[:, None] - 1 - torch.arange(words.shape[1]))
    states = torch.cat([layers["ahead"](inputs)[0], layers["back"](inputs[flip])[0][flip]], 2)
    return layers["labels"](dropout(states, _DROPOUT, layers.training))


def as_tensors(batch: Sequence[Sentence], vocabulary: Vocabulary) -> list["Tensor"]:
    """Padded words, features and labels, then the lengths."""
    import torch

    rows = [(*vocabulary.encode(words), [LABELS.index(label) for label in labels]) for words, labels in batch]
    columns = ([torch.tensor(each) for each in column] for column in zip(*rows, strict=True))
    padded = [torch.nn.utils.rnn.pad_sequence(column, batch_first=True) for column in columns]
    return [*padded, torch.tensor([len(sentence.words) for sentence in batch])]


def exported(layers: "nn.ModuleDict") -> list[np.ndarray]:
    arrays = {name: tensor.numpy() for name, tensor in layers.state_dict().items()}

    def both_ways(name: str) -> np.ndarray:
        return np.stack([arrays[f"{way}.{name}_l0"].T for way in ("ahead", "back")])

    return [
        arrays["features.weight"],
        both_ways("weight_ih"),
        both_ways("weight_hh"),
        (both_ways("bias_ih") + both_ways("bias_hh"))[:, None],
        arrays["labels.weight"].T.reshape(2, _STATE_WIDTH, len(LABELS)),
        arrays["labels.bias"],
        arrays["transitions.weight"],
    ]


def _batches(sentences: list[Sentence], rng: random.Random) -> list[list[Sentence]]:
    """Of about equal length, so that little is padding."""
    ordered = sorted(sentences, key=lambda sentence: len(sentence.words) + 4 * rng.random())
    batches = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
    rng.shuffle(batches)
    return batches


def _loss(layers: "nn.ModuleDict", emitted: "Tensor", labels: "Tensor", lengths: "Tensor") -> "Tensor":
    """The CRF's negative log-likelihood."""
    import torch

    transitions = layers.get_parameter("transitions.weight") + torch.tensor(forbidden_transitions())
    previous = torch.nn.functional.pad(labels, (1, -1))
    right = emitted.gather(2, labels[..., None])[..., 0] + transitions[previous, labels]
    is_token = torch.arange(labels.shape[1]) < lengths[:, None]

    odds = transitions.exp()
    totals = [transitions[0] + emitted[:, 0]]
    for row in emitted.unbind(1)[1:]:
        peak = totals[-1].amax(1, keepdim=True).detach()
        totals.append(((totals[-1] - peak).exp() @ odds + 1e-30).log() + peak + row)
    everything = torch.stack(totals, 1)[torch.arange(len(lengths)), lengths - 1].logsumexp(1)
    return (everything.sum() - right[is_token].sum()) / _TOKENS_PER_BATCH
