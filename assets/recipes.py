"""The user's text files."""

from pathlib import Path

from assets.lineage.node import Rows, asset
from assets.rows import to_rows
from assets.tables.text import LABELS, RECIPES
from stepshot.recipes.labels import read_labels
from stepshot.recipes.read import read_recipe


@asset(RECIPES, group="text")
def recipes(recipe_file: Path) -> Rows:
    return to_rows([read_recipe(recipe_file)])


@asset(LABELS, group="evaluation")
def labels(labels_file: Path | None) -> Rows:
    return to_rows(read_labels(labels_file) if labels_file else [])
