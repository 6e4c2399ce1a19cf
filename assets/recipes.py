"""What the user has written: the recipe, and labels."""

from pathlib import Path

import polars as pl

from assets.lineage.node import Rows, asset
from assets.rows import to_rows
from assets.tables.text import LABELS, RECIPES
from resources.user_data import UserData
from stepshot.recipes.labels import Label, read_labels
from stepshot.recipes.read import read_recipe


@asset(RECIPES, group="text")
def recipes(recipe_file: Path) -> Rows:
    return to_rows([read_recipe(recipe_file, recipe_file.parent.name)])


@asset(LABELS, group="evaluation")
def labels(
    labels_file: Path | None,
    saved_labels: UserData,
    recipes: pl.DataFrame,
    entities: pl.DataFrame,
    phrases: pl.DataFrame,
    recordings: pl.DataFrame,
) -> Rows:
    made_in_page = [
        Label(fit.saved.annotator, fit.step, fit.phrase, camera, time_s, time_s)
        for fit in saved_labels.annotations(saved_labels.present(recipes, entities, phrases, recordings))
        if fit.step
        for camera, time_s in fit.moments or [(None, None)]
    ]
    return to_rows((read_labels(labels_file) if labels_file else []) + made_in_page)
