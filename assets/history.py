"""The ledger as a table, so that SQL can ask what failed and what took time."""

from datetime import datetime

import polars as pl

from assets.lineage.node import Rows, asset
from resources.ledger import Ledger
from resources.schema import RECIPE_ID, Column, Table

COMPUTATIONS = Table(
    "computations",
    "One row per recipe and table: how its latest computation went.",
    ("recipe_id", "asset"),
    (
        RECIPE_ID,
        Column("asset", pl.String, "The table."),
        Column("rows", pl.Int64, "How many rows it got."),
        Column("seconds", pl.Float64, "How long that took."),
        Column("finished_at", pl.Datetime("ms"), "When, in UTC."),
        Column("error", pl.String, "Why it failed; null if it did not."),
    ),
)


@asset(COMPUTATIONS, group="staging", per_recipe=False)
def computations(ledger: Ledger) -> Rows:
    return [
        vars(entry)
        | {
            "recipe_id": recipe_id,
            "asset": table,
            "finished_at": datetime.fromisoformat(entry.finished_at).replace(tzinfo=None),
        }
        for recipe_id in ledger.recipe_ids()
        for table, entry in ledger.read(recipe_id).items()
    ]
