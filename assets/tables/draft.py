"""Tables of drafts, and of the captioner's training. A draft is no recipe, so none has a `recipe_id`."""

import polars as pl

from assets.tables.keys import CAMERA, STEP, STRINGS
from resources.schema import Column, Table
from stepshot.draft.model import FRAMES_A_SEGMENT
from stepshot.vision.encoder import DIMENSIONS

FOLDER = Column("folder", pl.String, "The name of the folder, which holds footage and no recipe.")
LANGUAGE = Column("language", pl.String, "en or ja.")
ERROR = Column("error", pl.String, "Why the folder has no draft.")

DRAFT_STEPS = Table(
    "draft_steps",
    "One row per drafted step, and per folder that could not be drafted. Computed only on request.",
    ("folder", "step"),
    (
        FOLDER,
        STEP,
        LANGUAGE,
        Column("text", pl.String, "The imperative sentence."),
        Column("action", pl.String, "What is done, in English."),
        Column("foods", STRINGS, "What it is done to, or on, by the lexicon's English names."),
        CAMERA,
        Column("start_s", pl.Float64, "The time of its first frame."),
        Column("end_s", pl.Float64, "The time of its last frame."),
        Column("time_s", pl.Float64, "The time of its picture."),
        Column("frames", pl.Int32, "How many frames of the first pass show it."),
        Column("picture", pl.String, "The path of its picture, at full size.", is_path=True),
        ERROR,
    ),
)

DRAFTS = Table(
    "drafts",
    "One row per folder with footage and no recipe. Computed only on request.",
    ("folder",),
    (
        FOLDER,
        LANGUAGE,
        Column("title", pl.String, "Made of the foods that are seen most."),
        Column("ingredients", STRINGS, "The foods that were seen, in the order of their first use."),
        Column("steps", pl.Int32, "How many steps it has."),
        Column("markdown", pl.String, "What `recipe.md` holds when it is saved."),
        Column("page", pl.String, "The path of its illustrated page.", is_path=True),
        ERROR,
    ),
)

CAPTIONER_EXAMPLES = Table(
    "captioner_examples",
    "One row per caption that the transformer is taught or tested on. Computed only on request.",
    columns=(
        Column("video", pl.String, "The video or recipe that it is from."),
        Column("caption", pl.String, "The English sentence."),
        Column(
            "frames",
            pl.Array(pl.Float32, FRAMES_A_SEGMENT * DIMENSIONS),
            "The vectors of three frames in order, end to end. Null if it has no picture.",
        ),
    ),
)

CAPTIONER_WEIGHTS = Table(
    "captioner_weights",
    "One row: the trained transformer. Its scores are on every fifth video, which is held out.",
    columns=(
        Column("weights", pl.String, "The path of the file.", is_path=True),
        Column("examples", pl.Int32, "How many captions with pictures it was trained on."),
        Column("held_out", pl.Int32, "How many it was scored on. None with fewer than five videos."),
        Column("words", pl.Int32, "The size of its vocabulary, with its five special tokens."),
        Column("perplexity", pl.Float64, "Of the captions' tokens."),
        Column("token_accuracy", pl.Float64, "The share of tokens that it foretells from those before."),
        Column("bleu4", pl.Float64, "BLEU-4, from 0 to 1."),
        Column("cider", pl.Float64, "CIDEr-D, from 0 to 10."),
    ),
)
