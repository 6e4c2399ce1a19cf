"""What the draft assets are given."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from resources.cache import Cache
from resources.corpus import CorpusOfOne
from resources.digests import digest
from resources.footage import Footage
from resources.given import Given, Provider
from resources.lake import WHOLE_CORPUS
from resources.models import CachedEncoder
from resources.photos import whole_vectors
from resources.settings import in_home
from resources.settings.draft import DraftSettings
from stepshot.draft.habits import shipped_habits
from stepshot.draft.looks import looks_of
from stepshot.draft.model import SHIPPED_TRANSFORMER, Captioner, Example, Segment
from stepshot.draft.recognizer import Recognizer
from stepshot.draft.smolvlm import SmolVlm
from stepshot.draft.stills import CaptionedStills, read_stills
from stepshot.errors import BadInput

if TYPE_CHECKING:
    from resources.project import Project

TRAINED_WEIGHTS = "captioner.safetensors"


@dataclass(frozen=True)
class VideoToDraft(CorpusOfOne):
    """The footage given to `draft`, with the settings that its options replace."""

    choices: dict[str, str] = field(default_factory=dict)

    def without_recipe(self) -> list[str]:
        return self.recipe_ids()


@dataclass(frozen=True)
class Undrafted:
    """The folders that lack a recipe."""

    folders: list[str]
    footage: Callable[[str], Footage]  # by folder
    cache: Cache

    def once(self, footage: Footage, method: list[str], draft: Callable[[], list[dict]]) -> list[dict]:
        """All folders share one table, but the same footage is not drafted twice by the same method."""
        key = digest([method, {name: footage.digests[path] for name, path in footage.sources.items()}])
        return json.loads(
            self.cache.through("drafts", [key], lambda _: [(key, json.dumps(draft()).encode())])[key]
        )


@dataclass(frozen=True)
class Drafter:
    """The models that write drafts, loaded when they are first needed."""

    settings: DraftSettings
    encoder: CachedEncoder
    weights: Path
    version: str

    @cached_property
    def recognizer(self) -> Recognizer:
        return Recognizer(looks_of(self.encoder.vocabulary), shipped_habits())

    @cached_property
    def captioner(self) -> Captioner:
        if self.settings.captioner == "transformer":
            from stepshot.draft.transformer import load_transformer

            return load_transformer(self.weights)
        if self.settings.captioner == "smolvlm":
            return SmolVlm(self.settings.smolvlm, self.settings.smolvlm_revision)
        return self.recognizer


@dataclass(frozen=True)
class TrainingLimits:
    epochs: int
    most_words: int


def examples_in(stills: CaptionedStills, encoder: CachedEncoder) -> list[Example]:
    vectors = whole_vectors(encoder, [picture for still in stills.pictured for picture in still.pictures])
    return [
        Example(still.video, still.caption, Segment(np.stack([next(vectors) for _ in still.pictures])))
        for still in stills.pictured
    ]


def _undrafted(project: "Project", recipe_id: str) -> Given:
    def version(folder: str) -> str:
        try:
            return project.footage(folder).version
        except BadInput as error:
            return str(error)  # It fails by itself when its turn comes.

    project.corpus.recipe_ids()  # Raises if the whole corpus is away.
    folders = project.corpus.without_recipe()
    undrafted = Undrafted(folders, lambda folder: project.footage(folder).value, project.cache)
    return Given(undrafted, digest({folder: version(folder) for folder in folders}))


def _drafter(project: "Project", recipe_id: str) -> Given:
    choices = project.corpus.choices if isinstance(project.corpus, VideoToDraft) else {}
    settings = project.settings.draft.model_copy(update=choices)
    weights, encoder = _weights(project), project.given("encoder", WHOLE_CORPUS)
    model = [settings.smolvlm, settings.smolvlm_revision] if settings.captioner == "smolvlm" else []
    if settings.captioner == "transformer":
        if not weights.is_file():
            raise BadInput(weights, "no such file; correct `weights` under [draft] in settings.toml")
        model = [project.file_digest(weights)]
    version = digest([settings.language, settings.captioner, model, encoder.version])
    return Given(Drafter(settings, encoder.value, weights, version), version)


def _weights(project: "Project") -> Path:
    if chosen := project.settings.draft.weights:
        return in_home(chosen)
    trained = project.lake.attachments("captioner_weights", WHOLE_CORPUS) / TRAINED_WEIGHTS
    return trained if trained.exists() else SHIPPED_TRANSFORMER


def _captioned_stills(project: "Project", recipe_id: str) -> Given:
    if not (folder := project.settings.draft.examples):
        return Given(None, "none")
    stills = read_stills(in_home(folder))
    pictured = [
        [still.video, still.caption, *map(project.file_digest, still.pictures)] for still in stills.pictured
    ]
    return Given(stills, digest([pictured, [[each.video, each.caption] for each in stills.unpictured]]))


def _captioner_limits(project: "Project", recipe_id: str) -> Given:
    limits = TrainingLimits(project.settings.draft.epochs, project.settings.draft.vocabulary)
    return Given(limits, digest(vars(limits)))


PROVIDERS: dict[str, Provider] = {
    "undrafted": _undrafted,
    "drafter": _drafter,
    "captioned_stills": _captioned_stills,
    "captioner_limits": _captioner_limits,
}
