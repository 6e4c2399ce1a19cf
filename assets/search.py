"""What a recipe can be found by."""

from pathlib import Path

import polars as pl

from assets.lineage.node import Rows, asset
from assets.rows import from_rows, recipe_of, to_rows
from assets.tables.search import PHOTO_VECTORS, RECIPE_FACTS, RECIPE_VECTORS
from resources.footage import Footage
from resources.models import CachedEncoder
from resources.search_vectors import embed_photo_files, embed_prompts
from stepshot.language.model import Instruction, Phrase
from stepshot.search.facts import find_facts
from stepshot.search.prompts import recipe_prompts


@asset(RECIPE_VECTORS, group="search")
def recipe_vectors(recipes: pl.DataFrame, cooking_programs: pl.DataFrame, encoder: CachedEncoder) -> Rows:
    recipe = recipe_of(recipes)
    prompts = recipe_prompts(recipe, from_rows(Instruction, cooking_programs))
    return [
        {"title": recipe.title, "prompts": prompts, "embedding": embed_prompts(encoder, prompts).tolist()}
    ]


@asset(PHOTO_VECTORS, group="search")
def photo_vectors(
    dish_pictures: pl.DataFrame,
    step_pictures: pl.DataFrame,
    frame_embeddings: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    encoder: CachedEncoder,
    folder: Path,
) -> Rows:
    chosen = pl.concat([dish_pictures, step_pictures], how="diagonal").drop_nulls("picture")
    rows = chosen.unique("picture", keep="first", maintain_order=True).to_dicts()
    if not rows:  # As when the footage is one photo of the dish, which shows no step.
        last = frame_embeddings.select("camera", "time_s").tail(1).rows()
        for (camera, time_s), jpeg in footage.pictures(recordings, last).items():
            (file := folder / "last.jpg").write_bytes(jpeg)
            rows = [{"camera": camera, "time_s": time_s, "picture": str(file)}]
    vectors = embed_photo_files(encoder, [Path(row["picture"]) for row in rows])
    return [row | {"embedding": vector.tolist()} for row, vector in zip(rows, vectors, strict=True)]


@asset(RECIPE_FACTS, group="search")
def recipe_facts(recipes: pl.DataFrame, phrases: pl.DataFrame, cooking_programs: pl.DataFrame) -> Rows:
    program = from_rows(Instruction, cooking_programs)
    return to_rows(find_facts(recipe_of(recipes), from_rows(Phrase, phrases), program))
