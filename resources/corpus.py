"""The user's recipes and footage. Nothing here writes into a corpus."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from resources.home import results_folder
from stepshot.atomic import write_atomically
from stepshot.errors import BadInput
from stepshot.recipes.files import RECIPE_NAMES, find_recipe
from stepshot.video.files import find_footage


class Corpus(Protocol):
    @property
    def path(self) -> Path: ...

    def recipe_ids(self) -> list[str]: ...

    def without_recipe(self) -> list[str]:
        """The folders that hold footage and no recipe, and so may be drafted."""

    def recipe_file(self, recipe_id: str) -> Path: ...

    def footage(self, recipe_id: str) -> dict[str, Path]:
        """Video files and folders of stills, by names that stay the same when the corpus moves."""

    def labels_file(self, recipe_id: str) -> Path | None: ...


@dataclass(frozen=True)
class FolderCorpus:
    """A folder with one folder per recipe."""

    path: Path

    def recipe_ids(self) -> list[str]:
        """An unmounted disk looks like a missing or an empty folder, so neither counts as no recipes."""
        if not self.path.is_dir():
            raise BadInput(self.path, "is a file, not a folder" if self.path.exists() else "no such folder")
        recipe_ids = sorted(folder.name for folder in self.path.iterdir() if _holds_recipe(folder))
        if not recipe_ids and not self.without_recipe():
            raise BadInput(
                self.path, "holds no recipes; a corpus has a folder for each, such as curry/recipe.md"
            )
        return recipe_ids

    def without_recipe(self) -> list[str]:
        return sorted(folder.name for folder in self.path.iterdir() if _holds_footage_only(folder))

    def recipe_file(self, recipe_id: str) -> Path:
        if file := find_recipe(self.path / recipe_id):
            return file
        raise BadInput(self.path / recipe_id, f"holds none of {', '.join(RECIPE_NAMES)}")

    def footage(self, recipe_id: str) -> dict[str, Path]:
        if sources := find_footage(self.path / recipe_id):
            return {source.name: source for source in sources}
        raise BadInput(self.path / recipe_id, "holds no video and no folder of stills")

    def labels_file(self, recipe_id: str) -> Path | None:
        files = (self.path / recipe_id).iterdir()
        return next((file for file in files if file.name.lower() == "labels.csv"), None)


@dataclass(frozen=True)
class CorpusOfOne:
    """The files given to `illustrate`, known afterwards by the folder that their page went to."""

    path: Path
    recipe: Path
    videos: list[Path]

    def recipe_ids(self) -> list[str]:
        return ["recipe"]

    def without_recipe(self) -> list[str]:
        return []

    def recipe_file(self, recipe_id: str) -> Path:
        return self.recipe

    def footage(self, recipe_id: str) -> dict[str, Path]:
        by_name = {video.name: video for video in self.videos}
        return by_name if len(by_name) == len(self.videos) else {str(video): video for video in self.videos}

    def labels_file(self, recipe_id: str) -> Path | None:
        return None

    def save(self) -> None:
        """Kept with the results, since the page's folder may be published and must not name local files."""
        write_atomically(_sources_file(self.path), json.dumps([str(self.recipe), *map(str, self.videos)]))


def open_corpus(path: Path) -> Corpus:
    path = path.resolve()
    if _sources_file(path).exists() and (path / "index.html").exists() and not is_corpus(path):
        recipe, *videos = map(Path, json.loads(_sources_file(path).read_bytes()))
        return CorpusOfOne(path, recipe, videos)
    return FolderCorpus(path)


def is_corpus(path: Path) -> bool:
    return path.is_dir() and any(map(_holds_recipe, path.iterdir()))


def _sources_file(corpus: Path) -> Path:
    return results_folder(corpus) / "sources.json"


def _is_ordinary(folder: Path) -> bool:
    return not folder.name.startswith(".") and folder.name != "lost+found" and folder.is_dir()


def _holds_footage_only(folder: Path) -> bool:
    try:
        return _is_ordinary(folder) and not _holds_recipe(folder) and bool(find_footage(folder))
    except OSError:
        return False


def _holds_recipe(folder: Path) -> bool:
    if not _is_ordinary(folder):
        return False
    try:
        return find_recipe(folder) is not None
    except (BadInput, OSError):
        return True  # It fails by itself when its turn comes, and is not taken for removed.
