"""The two detectors, behind one interface."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import polars as pl

from resources.cache import Cache
from resources.code_version import code_version
from resources.digests import digest
from resources.footage import Footage
from resources.models import CachedEncoder
from stepshot.detection import open_vocabulary
from stepshot.detection.model import Detection
from stepshot.detection.yolo import Yolo
from stepshot.progress import track
from stepshot.video.timeline import Moment
from stepshot.vision.thumbnails import Window

PICTURES_AT_ONCE = 32


@dataclass(frozen=True)
class Frames:
    """Key frames, at whichever size a detector wants."""

    keyframes: pl.DataFrame
    recordings: pl.DataFrame
    footage: Footage

    def thumbnails(self) -> list[bytes]:
        return self.keyframes["thumbnail"].to_list()

    def windows(self) -> list[Window]:
        return list(map(tuple, self.keyframes["window"].to_list()))

    def pictures(self) -> Iterator[bytes]:
        for some in self.keyframes.iter_slices(PICTURES_AT_ONCE):
            moments: list[Moment] = some.select("camera", "time_s").rows()
            yield from map(self.footage.pictures(self.recordings, moments).__getitem__, moments)


class Detector(Protocol):
    def detect(self, frames: Frames, vocabulary: Sequence[str]) -> list[list[Detection]]:
        """What each frame shows. `vocabulary` is the recipe's foods and tools, for a detector that asks."""


@dataclass(frozen=True)
class OpenVocabularyDetector:
    encoder: CachedEncoder
    least_probability: float

    def detect(self, frames: Frames, vocabulary: Sequence[str]) -> list[list[Detection]]:
        prompts = self.encoder.texts(open_vocabulary.prompts(vocabulary))
        windows = frames.windows()
        found = (
            open_vocabulary.detect(regions, window, prompts, vocabulary)
            for regions, window in zip(
                self.encoder.frames(frames.thumbnails(), windows), windows, strict=True
            )
        )
        return [
            [thing for thing in things if thing.probability >= self.least_probability] for things in found
        ]


@dataclass(frozen=True)
class UltralyticsDetector:
    weights: Path
    version: str  # of the weights and of Ultralytics
    least_probability: float
    cache: Cache

    def detect(self, frames: Frames, vocabulary: Sequence[str]) -> list[list[Detection]]:
        yolo = _load(self.weights, self.version)
        if yolo.takes_prompts and not vocabulary:
            return [[] for _ in range(frames.keyframes.height)]
        asked = [self.version, self.least_probability, list(vocabulary) if yolo.takes_prompts else None]
        shelf = f"boxes {code_version(Yolo.__module__)} {digest(asked)}"

        def look_at(picture: bytes) -> list[Detection]:
            if (stored := self.cache.get(shelf, key := digest(picture))) is None:
                things = yolo.detect(picture, vocabulary, self.least_probability)
                self.cache.put(shelf, key, stored := json.dumps(list(map(vars, things))).encode())
            return [Detection(**thing | {"box": tuple(thing["box"])}) for thing in json.loads(stored)]

        return list(map(look_at, track(frames.pictures(), "Detecting objects", frames.keyframes.height)))


@lru_cache(maxsize=1)
def _load(weights: Path, version: str) -> Yolo:
    """`version` tells new weights from the old ones that had their path."""
    return Yolo(weights)
