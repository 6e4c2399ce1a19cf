"""Tables that bring the recipe and the footage together."""

import polars as pl

from assets.tables.keys import CAMERA, CONFIDENCE, PHRASE, STEP, STRINGS, TIME
from assets.tables.video import FRAME_EMBEDDINGS
from resources.schema import Column, Table
from stepshot.vision.encoder import DIMENSIONS

PICTURE = Column(
    "picture", pl.String, "The path of a full-size JPEG; null if the video does not show it.", is_path=True
)

QUERIES = Table(
    "queries",
    "One row per phrase, with what the encoder is asked to look for.",
    ("step", "phrase"),
    (
        STEP,
        PHRASE,
        Column("prompts", STRINGS, "The prompts, in English wherever the phrase could be understood."),
        Column("embedding", pl.Array(pl.Float32, DIMENSIONS), "Their mean unit vector."),
        Column("food_prompt", pl.String, "The prompt for its foods alone; null if it names none."),
        Column("food_embedding", pl.Array(pl.Float32, DIMENSIONS), "That prompt's unit vector."),
    ),
)

CLOSER_FRAMES = Table(
    "closer_frames",
    "One row per frame of the second pass, which looks between the key frames around each pick.",
    FRAME_EMBEDDINGS.grain,
    FRAME_EMBEDDINGS.columns,
)

SECOND_LOOKS = Table(
    "second_looks",
    "One row per phrase and frame, for the likeliest frames, which a larger encoder is shown.",
    ("step", "phrase", "camera", "time_s"),
    (
        STEP,
        PHRASE,
        CAMERA,
        TIME,
        Column("score", pl.Float32, "The match, in standard deviations above the phrase's average in these."),
        Column("similarity", pl.Float32, "The plain cosine of their vectors."),
    ),
)

MATCH_SCORES = Table(
    "match_scores",
    "One row per phrase and frame, for the frames of both passes that show something new.",
    ("step", "phrase", "camera", "time_s"),
    (
        STEP,
        PHRASE,
        CAMERA,
        TIME,
        Column(
            "score",
            pl.Float32,
            "The match, in standard deviations above the phrase's average, after the second look.",
        ),
        Column("similarity", pl.Float32, "The cosine of their vectors, revised by the second look."),
        Column("food_score", pl.Float32, "How far the frame prefers the phrase's foods to everyday ones."),
    ),
)

ALIGNMENTS = Table(
    "alignments",
    "One row per candidate moment for a phrase: the pick, and up to five distinct alternatives.",
    ("step", "phrase", "rank"),
    (
        STEP,
        PHRASE,
        Column("rank", pl.Int32, "1 is the best."),
        CAMERA,
        TIME,
        CONFIDENCE,
        Column("presence", pl.Float64, "The chance that the video shows the phrase at all."),
        Column(
            "right_video",
            pl.Float64,
            "The chance that this is a video of this recipe; the same in all its rows.",
        ),
    ),
)

PHRASE_PICTURES = Table(
    "phrase_pictures",
    "One row per phrase, with its picture. Camera and time are null where it has none.",
    ("step", "phrase"),
    (STEP, PHRASE, Column("text", pl.String, "The phrase."), CAMERA, TIME, CONFIDENCE, PICTURE),
)

STEP_PICTURES = Table(
    "step_pictures",
    "One row per step, with the surest of its phrases' pictures. Camera and time are null where it has none.",
    ("step",),
    (STEP, Column("text", pl.String, "The step."), CAMERA, TIME, CONFIDENCE, PICTURE),
)

DISH_PICTURES = Table(
    "dish_pictures",
    "One row per recipe whose video shows the finished dish.",
    columns=(CAMERA, TIME, PICTURE),
)

ILLUSTRATED_RECIPES = Table(
    "illustrated_recipes",
    "One row per recipe, with its published page.",
    columns=(
        Column("title", pl.String, "The title."),
        Column("steps", pl.Int32, "How many steps it has."),
        Column("pictured_steps", pl.Int32, "How many of them have a picture."),
        Column(
            "page",
            pl.String,
            "The path of `index.html`, beside `recipe.json` and the pictures.",
            is_path=True,
        ),
    ),
)
