"""The captioners that are compared, trained on YouCook2 without the videos of one fold."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from resources.cache import Cache
from resources.corpus import FolderCorpus
from resources.digests import digest
from resources.draft import examples_in
from resources.project import Project
from stepshot.draft import smolvlm
from stepshot.draft.habits import learn_habits
from stepshot.draft.looks import Looks, looks_of
from stepshot.draft.model import Example, Segment
from stepshot.draft.recognizer import Recognizer
from stepshot.draft.stills import read_stills
from stepshot.photos import read_photo

if TYPE_CHECKING:
    from stepshot.draft.transformer import Transformer

METHODS = ("nearest", "recognizer", "transformer", "smolvlm")
FOLDS = 3


def fold_of(video: str) -> int:
    return zlib.crc32(video.encode()) % FOLDS


@dataclass(frozen=True)
class Nearest:
    """Copies the caption of the nearest training still."""

    examples: list[Example]

    def caption(self, segments: Sequence[Segment]) -> list[str]:
        stills = np.stack([example.segment.vectors[0] for example in self.examples])
        return [self.examples[(stills @ each.vectors.mean(0)).argmax()].caption for each in segments]


@dataclass(frozen=True)
class Remembered:
    """SmolVLM is too slow to be asked twice."""

    model: smolvlm.SmolVlm
    cache: Cache

    def caption(self, segments: Sequence[Segment]) -> list[str]:
        keys = [digest(each.thumbnails[each.three[1]]) for each in segments]
        segment_of = dict(zip(keys, segments, strict=True))
        shelf = f"captions {digest([repr(self.model), smolvlm.QUESTION, smolvlm.OPENING])}"
        found = self.cache.through(
            shelf, keys, lambda new: ((key, self.model.caption([segment_of[key]])[0].encode()) for key in new)
        )
        return [found[key].decode() for key in keys]


class YouCook2:
    def __init__(self, data: Path) -> None:
        self.data, self.project = data, Project(FolderCorpus(data / "kitchen12" / "en"))
        self.encoder = self.project.given("encoder", "").value
        self.stills = read_stills(data / "youcook2")

    @cached_property
    def examples(self) -> list[Example]:
        """With their thumbnails, which SmolVLM reads."""
        return [
            replace(each, segment=Segment(each.segment.vectors, list(map(read_photo, still.pictures))))
            for each, still in zip(examples_in(self.stills, self.encoder), self.stills.pictured, strict=True)
        ]

    @cached_property
    def looks(self) -> Looks:
        return looks_of(self.encoder.vocabulary)

    def nearest(self, held_out: int | None = None) -> Nearest:
        return Nearest(self._training(held_out)[0])

    def recognizer(self, held_out: int | None = None) -> Recognizer:
        examples, unpictured = self._training(held_out)
        sentences = [example.caption for example in examples] + unpictured
        return Recognizer(self.looks, learn_habits(sentences, examples, self.looks))

    def transformer(self, held_out: int | None = None) -> "Transformer":
        from stepshot.draft.training import train

        settings = self.project.settings.draft
        return train(*self._training(held_out), settings.epochs, settings.vocabulary)

    def smolvlm(self, held_out: int | None = None) -> Remembered:
        return self._smolvlm

    @cached_property
    def _smolvlm(self) -> Remembered:
        settings = self.project.settings.draft
        return Remembered(smolvlm.SmolVlm(settings.smolvlm, settings.smolvlm_revision), self.project.cache)

    def _training(self, held_out: int | None) -> tuple[list[Example], list[str]]:
        examples = [each for each in self.examples if fold_of(each.video) != held_out]
        return examples, [each.caption for each in self.stills.unpictured if fold_of(each.video) != held_out]
