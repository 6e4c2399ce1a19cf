"""The published recipe."""

from pathlib import Path

import polars as pl

from assets.lineage.node import Rows, asset
from assets.rows import recipe_of
from assets.tables.matching import ILLUSTRATED_RECIPES
from stepshot.publish.model import IllustratedPhrase, IllustratedRecipe, IllustratedStep
from stepshot.publish.page import write_page


@asset(ILLUSTRATED_RECIPES, group="pictures")
def illustrated_recipes(
    recipes: pl.DataFrame,
    phrase_pictures: pl.DataFrame,
    step_pictures: pl.DataFrame,
    dish_pictures: pl.DataFrame,
    folder: Path,
) -> Rows:
    write_page(illustrated(recipes, phrase_pictures, step_pictures, dish_pictures), folder)
    return recipes.with_columns(
        steps=step_pictures.height,
        pictured_steps=step_pictures["picture"].count(),
        page=pl.lit(str(folder / "index.html")),
    )


def illustrated(
    recipes: pl.DataFrame,
    phrase_pictures: pl.DataFrame,
    step_pictures: pl.DataFrame,
    dish_pictures: pl.DataFrame,
) -> IllustratedRecipe:
    def phrases_of(step: int) -> list[IllustratedPhrase]:
        rows = phrase_pictures.filter(step=step).select("text", "picture").rows()
        return [IllustratedPhrase(text, _path(picture)) for text, picture in rows]

    pictures = step_pictures.select("step", "picture").rows()
    steps = [IllustratedStep(_path(picture), phrases_of(step)) for step, picture in pictures]
    return IllustratedRecipe(recipe_of(recipes), steps, _path(next(iter(dish_pictures["picture"]), None)))


def _path(picture: str | None) -> Path | None:
    return Path(picture) if picture else None
