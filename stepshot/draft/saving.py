"""Puts a draft into a user's folder."""

from pathlib import Path

from stepshot.atomic import write_atomically
from stepshot.draft.document import is_unedited
from stepshot.errors import BadInput
from stepshot.recipes.files import find_recipe

FILE_NAME = "recipe.md"


def check_no_recipe_is_lost(folder: Path) -> None:
    """Only a draft that is still as it was written may be replaced."""
    file = folder / FILE_NAME
    if file.is_symlink() or (file.exists() and not (file.is_file() and is_unedited(file.read_bytes()))):
        raise BadInput(
            file,
            "has been edited or is your own, and would be overwritten; "
            "use `stepshot illustrate` for its page, or choose another --out",
        )
    if folder.is_dir() and (other := find_recipe(folder)) and other != file:
        raise BadInput(other, "is this folder's recipe already; choose another --out")


def save_draft(markdown: str, folder: Path) -> None:
    """It is left out of the list of Stepshot's own files there, since from now on it is the user's recipe."""
    check_no_recipe_is_lost(folder)
    write_atomically(folder / FILE_NAME, markdown)
