"""Trains the transformer captioner."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from stepshot.draft.metrics import bleu4, ciders
from stepshot.draft.model import Example
from stepshot.draft.transformer import Sight, Transformer, frames_of
from stepshot.draft.vocabulary import PAD, vocabulary_of
from stepshot.progress import track

BATCH = 32
LEARNING_RATE = 0.005
WEIGHT_DECAY = 0.1
UNPICTURED_EPOCHS = 4
FEWEST_BATCHES = 100  # A few examples are gone through more often, since fewer updates leave it babbling.


def train(
    examples: Sequence[Example],
    unpictured: Sequence[str],
    epochs: int,
    most_words: int,
    sight: Sight = "in order",
    seed: int = 0,
) -> Transformer:
    """Sentences that have no picture are shown with the usual frame, and teach it the language of recipes."""
    captions = [example.caption for example in examples]
    epochs = max(epochs, FEWEST_BATCHES * BATCH // len(examples))
    with torch.random.fork_rng([]):
        torch.manual_seed(seed)
        model = Transformer(vocabulary_of([*captions, *unpictured], most_words), sight)
        pictured = frames_of([example.segment for example in examples])
        model.usual_frame.copy_(pictured.mean((0, 1)))
        frames = torch.cat([pictured, model.usual_frame.expand_as(pictured[:1])])
        tokens = model.tokens_of([*captions, *unpictured])
        turns = torch.cat(
            [
                torch.arange(len(captions)).repeat(epochs),
                torch.arange(len(captions), len(tokens)).repeat(UNPICTURED_EPOCHS),
            ]
        )
        _fit(model, frames, tokens, list(_batches(turns, (tokens != PAD).sum(1))))
    return model.eval()


def scores_of(model: Transformer, examples: Sequence[Example]) -> dict[str, float]:
    losses, hits = model.surprise(examples)
    captions = model.caption([example.segment for example in examples])
    references = [example.caption for example in examples]
    return {
        "perplexity": float(np.exp(losses.mean())),
        "token_accuracy": float(hits.mean()),
        "bleu4": bleu4(captions, references),
        "cider": float(np.mean(ciders(captions, references))),
    }


def _fit(model: Transformer, frames: Tensor, tokens: Tensor, batches: list[Tensor]) -> None:
    """The last of the frames serves all the captions that have none."""
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, len(batches), pct_start=0.15)
    for batch in track(batches, "Training the captioner", len(batches), "batch"):
        said = tokens[batch, : int((tokens[batch] != PAD).sum(1).max())]
        logits = model(frames[batch.clamp(max=len(frames) - 1)], said[:, :-1])
        loss = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), said[:, 1:].flatten(), ignore_index=PAD
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()


def _batches(turns: Tensor, lengths: Tensor) -> Iterator[Tensor]:
    """Shuffled, but each of captions of much the same length, so that little work goes on padding."""
    for pool in turns[torch.randperm(len(turns))].split(8 * BATCH):
        batches = pool[lengths[pool].argsort(stable=True)].split(BATCH)
        yield from (batches[place] for place in torch.randperm(len(batches)))
