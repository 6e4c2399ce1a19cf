"""SigLIP 2: frames and text as unit vectors in one space."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol

import numpy as np
from sentencepiece import SentencePieceProcessor

from stepshot.vision.hub import download
from stepshot.vision.regions import REGION_BOXES

TOKENS = 64  # The text tower was trained on lower-case text padded to this length.
# Of the base model, whose vectors the tables hold.
SIDE = 224
DIMENSIONS = 768
FRAME_SHAPE = (len(REGION_BOXES), DIMENSIONS)

Precision = Literal["auto", "int8", "bf16", "fp32"]
TowerName = Literal["image", "text"]


class Runtime(Protocol):
    @property
    def name(self) -> str:
        """Runtimes of one name give the same vectors."""

    def load(self, tower: TowerName) -> None:
        """Gets a tower ready ahead of its first use."""

    def run(self, tower: TowerName, inputs: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """An output for each input, in order, and unaffected by the other inputs."""


def side_of(checkpoint: Path) -> int:
    """The width and height in pixels that a model reads. Its file names only what differs from the base's."""
    return json.loads((checkpoint / "config.json").read_bytes())["vision_config"].get("image_size", SIDE)


class Encoder:
    def __init__(self, model: str, revision: str, precision: Precision) -> None:
        self.model, self.revision, self.precision = model, revision, precision

    @cached_property
    def runtime(self) -> Runtime:
        from stepshot.vision.on_gpu import TorchRuntime, find_gpu
        from stepshot.vision.on_processor import OpenVinoRuntime

        if gpu := find_gpu():
            return TorchRuntime(self.checkpoint, gpu, self.precision)
        return OpenVinoRuntime(self.checkpoint, f"{self.model}@{self.revision}", self.precision)

    @cached_property
    def side(self) -> int:
        return side_of(download(self.model, self.revision, ["config.json"]))

    def checkpoint(self) -> Path:
        return download(self.model, self.revision, ["config.json", "model.safetensors"])

    def embed_frames(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """From RGB bytes, `side` pixels square, to a vector for each region."""
        self.runtime.load("image")  # Now, and not inside the caller's progress bar.
        return self.runtime.run("image", frames)

    def embed_texts(self, texts: Sequence[str]) -> Iterator[np.ndarray]:
        return self.runtime.run("text", map(self._tokens, texts))

    def _tokens(self, text: str) -> np.ndarray:
        tokens = [*self._tokenizer.encode(text.lower())[: TOKENS - 1], self._tokenizer.eos_id()]
        return np.pad(tokens, (0, TOKENS - len(tokens)), constant_values=self._tokenizer.pad_id())

    @cached_property
    def _tokenizer(self) -> SentencePieceProcessor:
        # The same tokens as transformers' tokenizer gives, which takes seconds to load.
        folder = download(self.model, self.revision, ["tokenizer.model"])
        return SentencePieceProcessor(model_proto=(folder / "tokenizer.model").read_bytes())
