"""The table of what the user has overruled."""

import polars as pl

from resources.schema import Column, Table

CORRECTIONS = Table(
    "corrections",
    "One row per correction saved in the review page. At most one fits each step and phrase.",
    ("correction_id",),
    (
        Column("correction_id", pl.String, "Its name in the user's data."),
        Column("step", pl.Int32, "Its step's number now; 0 for the dish; null if it no longer fits."),
        Column("phrase", pl.Int32, "The phrase's number; null for the step as a whole."),
        Column("choice", pl.String, "`frame`, `photo`, or `none` for no picture."),
        Column("camera", pl.String, "The chosen frame's camera."),
        Column("time_s", pl.Float64, "The chosen frame's time on the recording's clock."),
        Column("photo", pl.String, "The path of the user's photo, as a JPEG without metadata.", is_path=True),
        Column("made_for", pl.String, "The step or phrase as it was worded then; null for the dish."),
        Column("problem", pl.String, "Why it no longer fits; null if it does."),
    ),
)
