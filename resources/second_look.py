"""The larger encoder, which Stepshot can do without for as long as it cannot be downloaded."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from resources.digests import digest
from resources.given import Given
from resources.home import sample_corpus
from resources.models import CachedEncoder
from stepshot.atomic import write_atomically
from stepshot.progress import announce
from stepshot.vision.hub import CannotDownload

if TYPE_CHECKING:
    from resources.project import Project

T = TypeVar("T")


@dataclass(frozen=True)
class SecondLook:
    encoder: CachedEncoder
    frames: int
    postponement: Path  # Holds when this recipe last had to do without it.

    def load(self) -> None:
        if self.frames:
            self.encoder.load()

    def unless_unavailable(self, look: Callable[[CachedEncoder], T], otherwise: T) -> T:
        """For answers that are not stored, and so need not be put right later."""
        try:
            return look(self.encoder) if self.frames else otherwise
        except CannotDownload as error:
            announce(f"{error}\nGoing on without the second look.")
            return otherwise

    def postpone(self, cause: Exception) -> None:
        """Leaves the table that is being computed stale, so that the next run tries again."""
        write_atomically(self.postponement, str(time.time_ns()))
        announce(f"{cause}\nThe pictures are chosen without the second look; a later run will take it.")


def second_look(project: "Project", recipe_id: str) -> Given:
    settings = project.settings.second_look
    model = project.settings.encoder.model_copy(update=settings.model_dump(include={"model", "revision"}))
    # The demo's drawings are not worth a download of several gigabytes.
    frames = 0 if project.corpus.path == sample_corpus() else settings.frames
    postponement = project.results / "postponed" / recipe_id
    postponed_at = postponement.read_text() if postponement.is_file() else ""
    version = digest([model.version, frames, postponed_at]) if frames else "off"
    return Given(SecondLook(CachedEncoder(model, project.cache), frames, postponement), version)
