"""A recipe as the paper's model reads it: tokens, each with a pretrained vector."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor

from stepshot.vision.hub import download

# They bound the cost of a batch.
MOST_TOKENS, MOST_LINES = 48, 40
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_TABLE = "text_model.embeddings.token_embedding.weight"


@dataclass(frozen=True)
class Tokens:
    title: list[int]
    ingredients: list[list[int]]
    sentences: list[list[int]]


@dataclass(frozen=True)
class Vocabulary:
    """SigLIP 2's tokens and their input vectors, which cover both languages, in place of word2vec's."""

    model: str
    revision: str

    def tokens(self, title: str, ingredients: list[str], steps: list[str]) -> Tokens:
        sentences = [each for step in steps for each in _SENTENCE_END.split(step) if each.strip()]
        return Tokens(self._line(title), self._lines(ingredients), self._lines(sentences))

    def vectors(self, tokens: Iterable[int]) -> np.ndarray:
        """Reads only these rows of a table of 800 MB."""
        file = download(self.model, self.revision, ["model.safetensors"]) / "model.safetensors"
        with safe_open(file, "numpy") as weights:
            table = weights.get_slice(_TABLE)
            return np.concatenate([table[token : token + 1] for token in tokens]).astype(np.float32)

    def _lines(self, texts: list[str]) -> list[list[int]]:
        return [self._line(text) for text in texts[:MOST_LINES] or [""]]

    def _line(self, text: str) -> list[int]:
        return self._tokenizer.encode(f" {text.lower()}")[:MOST_TOKENS] or [self._tokenizer.eos_id()]

    @cached_property
    def _tokenizer(self) -> SentencePieceProcessor:
        folder = download(self.model, self.revision, ["tokenizer.model"])
        return SentencePieceProcessor(model_proto=(folder / "tokenizer.model").read_bytes())
