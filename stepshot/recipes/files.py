"""Finds the recipe in a recipe's folder."""

from pathlib import Path

from stepshot.delivered import delivered_names
from stepshot.errors import BadInput

RECIPE_NAMES = ("recipe.md", "recipe.txt", "recipe.cook", "recipe.json", "recipe.html")


def find_recipe(folder: Path) -> Path | None:
    found = sorted(path for path in folder.iterdir() if path.name.lower() in RECIPE_NAMES and path.is_file())
    found = [path for path in found if path.name not in delivered_names(folder)]
    if len(found) > 1:
        names = " and ".join(path.name for path in found)
        raise BadInput(folder, f"holds {names}; keep one recipe file")
    return found[0] if found else None
