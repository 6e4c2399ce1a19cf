"""What the memorability assets are given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from resources.digests import digest
from resources.footage import Footage
from resources.given import Given, Provider
from resources.home import home
from resources.lake import WHOLE_CORPUS
from resources.models import CachedEncoder
from resources.photos import whole_vectors
from resources.settings import EncoderSettings, in_home
from stepshot.errors import BadInput
from stepshot.memorability.bonus import Bonus
from stepshot.memorability.game.shelf import GameShelf
from stepshot.memorability.head import Head, blank_head, read_head, shipped_head
from stepshot.memorability.scored_photos import read_scores
from stepshot.memorability.training import Example

if TYPE_CHECKING:
    from resources.project import Project

TRAINED_HEAD = "head.safetensors"


@dataclass(frozen=True)
class HeadPlan:
    start: Head  # The shipped one, or a blank one for another encoder or for the user's photos.
    photos: dict[Path, float]
    augmentation: str
    footage: Callable[[str], Footage]  # by recipe


@dataclass(frozen=True)
class SummaryPlan:
    most_frames: int
    memorability_weight: float


def game_shelf() -> GameShelf:
    """Beside the corrections, since games too are people's work. All corpora share it."""
    return GameShelf(home() / "user-data" / "games")


def encoder_name(encoder: EncoderSettings) -> str:
    return f"{encoder.model}@{encoder.revision}"


def photo_examples(photos: dict[Path, float], encoder: CachedEncoder) -> list[Example]:
    vectors = whole_vectors(encoder, list(photos))
    return [Example(vector[None], score) for vector, score in zip(vectors, photos.values(), strict=True)]


def head_in_use(project: "Project") -> Head | None:
    """None if no head has been trained on the encoder's vectors."""
    choice, encoder = project.settings.memorability.head, encoder_name(project.settings.encoder)
    if choice not in ("auto", "shipped"):
        if (head := _read(in_home(choice), project)).encoder != encoder:
            raise BadInput(in_home(choice), f"is for the encoder {head.encoder}; train one for {encoder}")
        return head
    trained = project.lake.attachments("memorability_weights", WHOLE_CORPUS) / TRAINED_HEAD
    heads = [_read(trained, project)] if choice == "auto" and trained.exists() else []
    return next((head for head in [*heads, shipped_head()] if head.encoder == encoder), None)


def _read(file: Path, project: "Project") -> Head:
    return _read_once(file, project.file_digest(file) if file.is_file() else None)


# Every look at every recipe asks for the head and its version.
@lru_cache(maxsize=2)
def _read_once(file: Path, _digest: str | None) -> Head:
    return read_head(file)


@lru_cache(maxsize=2)
def _version(head: Head) -> str:
    return digest(head.to_bytes())


def _head(project: "Project", recipe_id: str) -> Given:
    head = head_in_use(project)
    return Given(head, _version(head) if head else "none")


def _dish_bonus(project: "Project", recipe_id: str) -> Given:
    """Without a weight, a page neither loads a head nor goes stale with it."""
    if not (weight := project.settings.memorability.dish_weight):
        return Given(Bonus(), "none")
    head = _head(project, recipe_id)
    return Given(Bonus(head.value, weight), digest([head.version, weight]))


def _summary_plan(project: "Project", recipe_id: str) -> Given:
    settings = project.settings.memorability
    plan = SummaryPlan(settings.summary_frames, settings.summary_weight)
    return Given(plan, digest(vars(plan)))


def _games(project: "Project", recipe_id: str) -> Given:
    return Given(shelf := game_shelf(), digest(sorted(map(project.file_digest, shelf.files()))))


def _head_plan(project: "Project", recipe_id: str) -> Given:
    settings, encoder = project.settings.memorability, encoder_name(project.settings.encoder)
    photos = read_scores(in_home(settings.photos)) if settings.photos else {}
    start = shipped_head() if shipped_head().encoder == encoder and not photos else blank_head(encoder)
    plan = HeadPlan(start, photos, settings.augmentation, lambda each: project.footage(each).value)
    scored = [[project.file_digest(photo), score] for photo, score in photos.items()]
    return Given(plan, digest([_version(start), scored, settings.augmentation]))


PROVIDERS: dict[str, Provider] = {
    "memorability_head": _head,
    "dish_bonus": _dish_bonus,
    "summary_plan": _summary_plan,
    "games": _games,
    "head_plan": _head_plan,
}
