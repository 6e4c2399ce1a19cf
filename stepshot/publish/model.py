"""A recipe with its chosen pictures, which are full-quality JPEG files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stepshot.recipes.model import Recipe, Step

if TYPE_CHECKING:
    from stepshot.video.recording import Clip


@dataclass(frozen=True)
class ClipTime:
    """Where in the footage a picture was taken. `time_s` counts from the start of the clip."""

    clip: "Clip"
    time_s: float


@dataclass(frozen=True)
class IllustratedPhrase:
    text: str
    picture: Path | None


@dataclass(frozen=True)
class IllustratedStep:
    picture: Path | None
    phrases: list[IllustratedPhrase]
    moment: ClipTime | None = None


@dataclass(frozen=True)
class IllustratedRecipe:
    recipe: Recipe
    steps: list[IllustratedStep]  # parallel to recipe.steps
    dish: Path | None

    def numbered(self) -> Iterator[tuple[int, Step, IllustratedStep]]:
        for number, (step, shown) in enumerate(zip(self.recipe.steps, self.steps, strict=True), 1):
            yield number, step, shown
