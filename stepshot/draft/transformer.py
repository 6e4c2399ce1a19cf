"""AlphaCook's captioner (Lu, Chen, Shen and Zhang): a transformer decoder that attends to frames' vectors."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from stepshot.draft.model import FRAMES_A_SEGMENT, Example, Segment
from stepshot.draft.vocabulary import END, MOST_TOKENS, PAD, START, UNKNOWN, Vocabulary
from stepshot.vision.encoder import DIMENSIONS
from stepshot.weights import WeightsFormat

FORMAT = WeightsFormat("captioner", 1, "captioner", "train-captioner")
WIDTH, HEADS, LAYERS = 128, 4, 2
DROPOUT = 0.1
FRAME_DROPOUT = 0.5  # A thousand frames are otherwise soon known by heart.

# The poster shows the model one of a segment's three frames at a time.
Sight = Literal["one frame", "unordered", "in order"]


class Transformer(nn.Module):
    usual_frame: Tensor

    def __init__(self, vocabulary: Vocabulary, sight: Sight) -> None:
        super().__init__()
        self.vocabulary, self.sight = vocabulary, sight
        self.register_buffer("usual_frame", torch.zeros(DIMENSIONS))
        self.project = nn.Sequential(nn.Dropout(FRAME_DROPOUT), nn.Linear(DIMENSIONS, WIDTH))
        self.frame_places = nn.Parameter(torch.randn(FRAMES_A_SEGMENT, WIDTH))
        self.words = nn.Parameter(torch.randn(len(vocabulary.words), WIDTH) / math.sqrt(WIDTH))
        self.word_places = nn.Parameter(torch.randn(MOST_TOKENS, WIDTH) / math.sqrt(WIDTH))
        layer = nn.TransformerDecoderLayer(
            WIDTH, HEADS, 2 * WIDTH, DROPOUT, batch_first=True, norm_first=True
        )
        self.decoder = nn.TransformerDecoder(layer, LAYERS, nn.LayerNorm(WIDTH))

    def forward(self, frames: Tensor, tokens: Tensor) -> Tensor:
        """(segments, 3, dimensions) and (segments, length), to the logits of each next token."""
        seen = self.project((frames - self.usual_frame) * math.sqrt(DIMENSIONS))
        if self.sight == "in order":
            seen = seen + self.frame_places
        elif self.sight == "one frame":
            seen = seen[:, [int(torch.randint(FRAMES_A_SEGMENT, ())) if self.training else 1]]
        length = tokens.shape[1]
        written = nn.functional.embedding(tokens, self.words) + self.word_places[:length]
        future = nn.Transformer.generate_square_subsequent_mask(length)
        return self.decoder(written, seen, future, tgt_is_causal=True) @ self.words.T

    @torch.inference_mode()
    def caption(self, segments: Sequence[Segment]) -> list[str]:
        frames, tokens = frames_of(segments), torch.full((len(segments), 1), START)
        while tokens.shape[1] < MOST_TOKENS and not (tokens == END).any(1).all():
            logits = self(frames, tokens)[:, -1]
            logits[:, [PAD, START, UNKNOWN]] = -torch.inf
            for logit, written in zip(logits, tokens.tolist(), strict=True):
                logit[_repeats(written)] = -torch.inf
            tokens = torch.cat([tokens, logits.argmax(1, keepdim=True)], 1)
        return [self.vocabulary.decode(each) for each in tokens.tolist()]

    @torch.inference_mode()
    def surprise(self, examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
        """For each token of the captions, given those before: its loss, and whether it was the likeliest."""
        losses, hits = [], []
        for example in examples:
            tokens = self.tokens_of([example.caption])
            logits = self(frames_of([example.segment]), tokens[:, :-1])[0]
            losses.append(nn.functional.cross_entropy(logits, tokens[0, 1:], reduction="none"))
            hits.append(logits.argmax(1) == tokens[0, 1:])
        return torch.cat(losses).numpy(), torch.cat(hits).numpy()

    def tokens_of(self, captions: Sequence[str]) -> Tensor:
        return pad_sequence([torch.tensor(self.vocabulary.encode(each)) for each in captions], True, PAD)

    def save(self, file: Path) -> None:
        halves = {name: each.half().numpy() for name, each in self.state_dict().items()}
        file.write_bytes(FORMAT.to_bytes(halves, words=self.vocabulary.words, sight=self.sight))


def load_transformer(file: Path) -> Transformer:
    with FORMAT.reading(file) as (arrays, about):
        model = Transformer(Vocabulary(tuple(about["words"])), about["sight"])
        model.load_state_dict({name: torch.from_numpy(each) for name, each in arrays.items()})
    return model.eval()


def frames_of(segments: Sequence[Segment]) -> Tensor:
    return torch.tensor(np.stack([segment.vectors[segment.three] for segment in segments])).float()


def _repeats(written: list[int]) -> list[int]:
    """The tokens that would say a pair of words again, which is how a greedy decoder starts to loop."""
    return [after for before, after in pairwise(written) if before == written[-1]]
