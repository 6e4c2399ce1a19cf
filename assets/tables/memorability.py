"""Tables of how memorable frames are, and of the games that measure it."""

import polars as pl

from assets.tables.keys import CAMERA, TIME
from resources.schema import RECIPE_ID, Column, Table

SCORE = Column(
    "score",
    pl.Float64,
    "The share of people expected to recognise it when it comes again; null if the encoder has no head.",
)

FRAME_MEMORABILITY = Table(
    "frame_memorability",
    "One row per key frame, with how memorable it is.",
    ("camera", "time_s"),
    (CAMERA, TIME, SCORE, Column("trained_on", pl.String, "What the head that scored it learned from.")),
)

VIDEO_SUMMARIES = Table(
    "video_summaries",
    "One row per frame of a video's short visual summary.",
    ("place",),
    (
        Column("place", pl.Int32, "Its place in the summary, from 1."),
        CAMERA,
        TIME,
        SCORE,
        Column("picture", pl.String, "The path of the frame as a JPEG, at full size.", is_path=True),
    ),
)

GAME_RESULTS = Table(
    "game_results",
    "One row per memory game and target of this corpus whose repeat was shown.",
    ("game_id", "recipe_id", "camera", "time_s"),
    (
        Column("game_id", pl.String, "The game's name in the user's data."),
        Column("player", pl.String, "The name that the player gave."),
        Column("played_at", pl.Datetime("ms"), "When the game began, in UTC."),
        Column("vigilance", pl.Float64, "The share of the vigilance repeats that the player caught."),
        Column("false_alarm_rate", pl.Float64, "The share of new pictures that the player took for repeats."),
        Column(
            "counts", pl.Boolean, "Whether the vigilance is at least 0.5, so that training uses the game."
        ),
        RECIPE_ID,
        CAMERA,
        TIME,
        Column("first_view", pl.Int32, "Its first place in the game, from 1."),
        Column("second_view", pl.Int32, "The place of its repeat."),
        Column("detected", pl.Boolean, "Whether the player pressed the key at the repeat."),
    ),
)

MEMORABILITY_WEIGHTS = Table(
    "memorability_weights",
    "One row per training of the memorability head, of which only the latest is kept.",
    columns=(
        Column("trained_on", pl.String, "What the head has learned from."),
        Column("augmentation", pl.String, "`none`, `ten_crops` or `temporal`."),
        Column("photos", pl.Int32, "How many of the user's scored photos it learned from."),
        Column("games", pl.Int32, "How many games."),
        Column("frames", pl.Int32, "How many targets those had."),
        Column("views", pl.Int32, "How many pictures the augmentation made of them."),
        Column("photos_spearman", pl.Float64, "Its rank correlation with the photos' scores, in five folds."),
        Column("spearman_before", pl.Float64, "The rank correlation with the games before adapting to them."),
        Column("spearman_after", pl.Float64, "The same after adapting, on targets left out, in five folds."),
        Column("weights", pl.String, "The path of the head's file.", is_path=True),
    ),
)
