"""Warnings about results that deserve a look."""

import polars as pl

from assets.lineage.node import Check

LOW_CONFIDENCE = 0.5

UNDAMAGED = Check(
    "undamaged",
    "No video is cut short or damaged.",
    lambda rows: rows.filter(pl.col("warning").is_not_null()),
    remark="{file}: {warning}",
)
RIGHT_VIDEO = Check(
    "right_video",
    "The video seems to be of this recipe.",
    lambda rows: rows.filter(pl.col("right_video") < 0.5).head(1),
    is_error=True,
    remark="The video does not seem to show this recipe.",
)
IN_ORDER = Check(
    "order",
    "No step's picture was taken before an earlier step's.",
    lambda rows: rows.filter(pl.col("time_s") < pl.col("time_s").cum_max()),
)
COVERED = Check(
    "coverage",
    "Every step has a picture.",
    lambda rows: rows.filter(pl.col("picture").is_null()),
)
CONFIDENT = Check(
    "confidence",
    f"Every picture has a confidence of at least {LOW_CONFIDENCE}.",
    lambda rows: rows.filter(pl.col("picture").is_not_null(), pl.col("confidence") < LOW_CONFIDENCE),
)
