"""Which notebook is a recipe's. No path, name, text or video settles that alone: any of them may change."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from hashlib import file_digest
from pathlib import Path

from stepshot.corrections.notebook import Owner
from stepshot.corrections.pairing import pair_up
from stepshot.errors import StepshotError
from stepshot.recipes.files import find_recipe
from stepshot.recipes.model import Recipe
from stepshot.recipes.read import read_recipe

# The share of steps that two versions of one recipe have in common.
SAME_RECIPE = 0.5


class Claim(IntEnum):
    NONE = 0
    LEFT_HERE = 1  # Its recipe was here, and is now wholly rewritten or another one.
    COPIED = 2  # Its recipe is elsewhere. This is an exact copy, or one that had it and was unplugged.
    MOVED = 3
    IN_PLACE = 4


@dataclass(frozen=True)
class Claimant:
    file: Path
    footage: tuple[str, ...]

    @cached_property
    def as_owner(self) -> Owner:
        """Reads the recipe, which is spared when no notebook comes into question."""
        recipe = _read(self.file)
        return Owner(str(self.file), recipe.title, _steps(recipe), self.footage)

    def claim_on(self, owner: Owner) -> Claim:
        was = Path(owner.file)
        shares_footage = not set(owner.footage).isdisjoint(self.footage)
        shares_name = was.parent.name == self.file.parent.name and was.stem == self.file.stem
        if not shares_footage and not shares_name:
            return Claim.NONE
        common = in_common(owner.steps, self.as_owner.steps)
        if _is_same_place(was, self.file):
            is_same = common >= SAME_RECIPE or (shares_footage and common > 0)
            return Claim.IN_PLACE if is_same else Claim.LEFT_HERE
        is_variant = owner.title != self.as_owner.title and owner.steps != self.as_owner.steps
        if common < SAME_RECIPE or is_variant:
            return Claim.NONE
        if not any(_holds(place, owner) for place in self._other_places(was)):
            return Claim.MOVED
        is_copy = shares_name and (owner.steps, owner.footage) == (self.as_owner.steps, self.footage)
        was_away = str(self.file) in owner.former_files
        return Claim.COPIED if is_copy or was_away else Claim.NONE

    def _other_places(self, was: Path) -> Iterator[Path]:
        """Where the owner was, and where it would be had it moved along with a folder above this recipe."""
        yield was
        for depth, folder in enumerate(self.file.parents[: len(was.parents)], 1):
            if not _is_same_place(place := folder.joinpath(*was.parts[-depth:]), self.file):
                yield place


def in_common(old: tuple[str, ...], new: tuple[str, ...]) -> float:
    return len(pair_up(old, new)) / max(min(len(old), len(new)), 1)


def _is_same_place(was: Path, now: Path) -> bool:
    """recipe.txt may have become recipe.md."""
    return was == now or (was.with_suffix("") == now.with_suffix("") and not was.exists())


def _holds(place: Path, owner: Owner) -> bool:
    try:
        is_reformatted = not place.exists() and place.stem.lower() == "recipe" and place.parent.is_dir()
        file = find_recipe(place.parent) if is_reformatted else place
        return bool(file and file.exists() and in_common(owner.steps, _steps(_read(file))) >= SAME_RECIPE)
    except (StepshotError, OSError):
        return True  # Something is there, and may be the owner in the middle of an edit.


def _read(file: Path) -> Recipe:
    """A click asks several times, and a saved web page is slow to read."""
    with file.open("rb") as stream:
        return _read_version(file, file_digest(stream, "sha256").digest())


@lru_cache(maxsize=64)
def _read_version(file: Path, _digest: bytes) -> Recipe:
    return read_recipe(file)


def _steps(recipe: Recipe) -> tuple[str, ...]:
    return tuple(step.text for step in recipe.steps)
