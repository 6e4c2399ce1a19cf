"""What the user has overruled, fitted to the recipe and the footage as they are now."""

import shutil
from pathlib import Path

import polars as pl

from assets.lineage.node import Check, Rows, asset
from assets.tables.corrections import CORRECTIONS
from resources.user_data import UserData

STILL_FIT = Check(
    "still_fit",
    "Every correction still fits the recipe and its footage. `stepshot review` shows those that do not.",
    lambda rows: rows.filter(pl.col("problem").is_not_null()),
)


@asset(CORRECTIONS, group="pictures", checks=[STILL_FIT])
def corrections(
    recipes: pl.DataFrame,
    entities: pl.DataFrame,
    phrases: pl.DataFrame,
    recordings: pl.DataFrame,
    saved_corrections: UserData,
    folder: Path,
) -> Rows:
    saved_corrections.follow_recipe()
    rows = []
    for fit in saved_corrections.corrections(
        saved_corrections.present(recipes, entities, phrases, recordings)
    ):
        camera, time_s = next(iter(fit.moments), (None, None))
        photo = saved_corrections.photo(fit.saved)
        rows.append(
            {
                "correction_id": fit.saved.id,
                "step": fit.step,
                "phrase": fit.phrase,
                "choice": fit.saved.choice,
                "camera": camera,
                "time_s": time_s,
                "photo": photo and str(shutil.copyfile(photo, folder / photo.name)),
                "made_for": fit.saved.anchor.text,
                "problem": fit.problem,
            }
        )
    return rows
