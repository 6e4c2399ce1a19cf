"""The encoder, loaded once per process and only when the cache lacks a vector."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from resources.cache import Cache
from resources.code_version import code_version
from resources.digests import digest
from resources.settings import EncoderSettings
from stepshot.progress import track
from stepshot.vision.encoder import DIMENSIONS, FRAME_SHAPE, Encoder
from stepshot.vision.hub import models_folder
from stepshot.vision.thumbnails import WHOLE, Window, pixels_of


@cache
def load_encoder(settings: EncoderSettings) -> Encoder:
    return Encoder(settings.model, settings.revision, settings.precision)


@cache
def _vocabulary_cache() -> Cache:
    return Cache(models_folder() / "vocabulary.sqlite")


@dataclass(frozen=True)
class CachedEncoder:
    """Vectors are cached by what was embedded, so nothing is embedded twice, whichever recipe asks."""

    settings: EncoderSettings
    cache: Cache

    def frames(self, thumbnails: Sequence[bytes], windows: Sequence[Window] | None = None) -> np.ndarray:
        """(frames, regions, dimensions)"""
        views = list(zip(thumbnails, windows or [WHOLE] * len(thumbnails), strict=True))
        keys = [digest([digest(thumbnail), *map(float, window)]) for thumbnail, window in views]
        view_of = dict(zip(keys, views, strict=True))

        def embed(missing: list[str]) -> Iterable[tuple[str, bytes]]:
            vectors = self._encoder.embed_frames(
                pixels_of(*view_of[key], self._encoder.side) for key in missing
            )
            return zip(missing, map(_packed, track(vectors, "Looking at frames", len(missing))), strict=True)

        return _unpacked(self.cache.through(self._shelf("frames"), keys, embed), keys, FRAME_SHAPE)

    def texts(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, dimensions)"""

        def embed(missing: list[str]) -> Iterable[tuple[str, bytes]]:
            return zip(missing, map(_packed, self._encoder.embed_texts(missing)), strict=True)

        return _unpacked(self.cache.through(self._shelf("texts"), texts, embed), texts, (DIMENSIONS,))

    def vocabulary(self, texts: Sequence[str]) -> np.ndarray:
        """For Stepshot's own fixed prompts, whose vectors are kept with the prepared models."""
        return replace(self, cache=_vocabulary_cache()).texts(texts).astype(np.float32)

    def load(self) -> None:
        """Gets the model ready ahead of its first use."""
        self._encoder.runtime.load("image")
        self._encoder.runtime.load("text")

    @property
    def _encoder(self) -> Encoder:
        return load_encoder(self.settings)

    def _shelf(self, kind: str) -> str:
        model = f"{self.settings.model}@{self.settings.revision} on {self._encoder.runtime.name}"
        return f"{kind} {code_version(Encoder.__module__)} {model}"


def _packed(vector: np.ndarray) -> bytes:
    return vector.astype(np.float16).tobytes()


def _unpacked(values: dict[str, bytes], keys: Sequence[str], shape: tuple[int, ...]) -> np.ndarray:
    """The last of `shape` is the base model's, and serves only where there is no vector to tell it."""
    flat = np.frombuffer(b"".join(values[key] for key in keys), np.float16)
    return flat.reshape(len(keys), *shape[:-1], -1 if keys else shape[-1])
