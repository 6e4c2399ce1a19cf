"""Reads a recipe file of any supported format."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from stepshot.errors import BadInput
from stepshot.recipes.cook import read_cooklang
from stepshot.recipes.languages import language_of
from stepshot.recipes.model import Recipe
from stepshot.recipes.schema_org import read_json
from stepshot.recipes.text_file import read_text
from stepshot.recipes.web_page import read_web_page
from stepshot.recipes.written import read_written

# Several times the longest recipes that people cook from.
MAX_STEPS = 200
MAX_STEP_CHARACTERS = 5000
# Browsers and editors can save a recipe's pictures inside its file.
MAX_BYTES = 20_000_000

READERS: dict[str, Callable[[str, Path], Recipe]] = {
    **dict.fromkeys([".md", ".markdown", ".txt", ".text", ""], read_written),
    ".cook": read_cooklang,
    **dict.fromkeys([".json", ".jsonld"], read_json),
    **dict.fromkeys([".html", ".htm"], read_web_page),
}


def read_recipe(path: Path, name: str | None = None) -> Recipe:
    """A recipe without a title is called after its file or, if that is just "recipe", after `name`."""
    read = READERS.get(path.suffix.lower())
    if read is None:
        cause = "is not a recipe file; save the recipe as .md, .txt, .cook, .json or .html"
        raise BadInput(path, cause if path.exists() else "no such file")
    try:
        recipe = read(read_text(path, MAX_BYTES), path)
    except RecursionError:
        raise BadInput(path, "is nested too deeply to be a recipe") from None
    _check_steps(recipe, path)
    language = language_of(" ".join(step.text for step in recipe.steps))
    return replace(recipe, language=language, title=recipe.title or _stand_in_title(path, name, language))


def _check_steps(recipe: Recipe, path: Path) -> None:
    if not recipe.steps:
        raise BadInput(
            path, 'has no steps; number them, or put them under a heading such as "Steps" or "作り方"'
        )
    if len(recipe.steps) > MAX_STEPS:
        raise BadInput(
            path, f"has {len(recipe.steps)} steps, more than the limit of {MAX_STEPS}; split the recipe"
        )
    for number, step in enumerate(recipe.steps, 1):
        if len(step.text) > MAX_STEP_CHARACTERS:
            raise BadInput(
                path, f"step {number} is over the limit of {MAX_STEP_CHARACTERS} characters; split it"
            )


def _stand_in_title(path: Path, name: str | None, language: str) -> str:
    stem = name if path.stem.lower() == "recipe" else path.stem
    words = re.sub(r"[-_\s]+", " ", stem or "").strip()
    return words[:1].upper() + words[1:] or ("レシピ" if language == "ja" else "Recipe")
