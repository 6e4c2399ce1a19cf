"""Tables that `stepshot search` looks in."""

import polars as pl

from assets.tables.keys import CAMERA, STRINGS, TIME
from resources.schema import Column, Table
from stepshot.vision.encoder import DIMENSIONS

VECTOR = pl.Array(pl.Float32, DIMENSIONS)
PHOTO_VECTOR = Column("embedding", VECTOR, "The mean unit vector of the whole photo and its middle square.")

RECIPE_VECTORS = Table(
    "recipe_vectors",
    "One row per recipe, with the vector that photos are compared with.",
    columns=(
        Column("title", pl.String, "The title."),
        Column("prompts", STRINGS, "Captions that a photo of the dish might have."),
        Column("embedding", VECTOR, "Their mean unit vector."),
    ),
)

PHOTO_VECTORS = Table(
    "photo_vectors",
    "One row per picture of a step or of the dish. A recipe without any has its last key frame.",
    ("picture",),
    (
        Column("step", pl.Int32, "The step that it shows; null for the dish."),
        CAMERA,
        TIME,
        Column("picture", pl.String, "The path of a full-size JPEG.", is_path=True),
        PHOTO_VECTOR,
    ),
)

RECIPE_FACTS = Table(
    "recipe_facts",
    "One row per ingredient line and per phrase, with all the names that a question may call its parts by.",
    columns=(
        Column("step", pl.Int32, "The step's number; null for an ingredient line."),
        Column("phrase", pl.Int32, "The phrase's number within its step."),
        Column("text", pl.String, "The line or the phrase."),
        Column("food_names", STRINGS, "Its foods in English, with omitted ones filled in."),
        Column("methods", STRINGS, "Its verb, and the wider ones: saute is also fry, heat and cook."),
        Column("tools", STRINGS, "Its tools, stated or implied, likewise: a wok is also a pan."),
        Column("foods", STRINGS, "Its foods, likewise: bacon is also meat."),
    ),
)

SEARCH_PAIRS = Table(
    "search_pairs",
    "One row per photo that the paper's retrieval model is trained on, with its recipe.",
    columns=(
        Column("title", pl.String, "The title."),
        Column("ingredients", STRINGS, "The ingredient lines."),
        Column("steps", STRINGS, "The steps."),
        PHOTO_VECTOR,
    ),
)

SEARCH_WEIGHTS = Table(
    "search_weights",
    "One row per trained retrieval model.",
    columns=(
        Column("weights", pl.String, "The path of its safetensors file.", is_path=True),
        Column("recipes", pl.Int32, "How many recipes it was trained on."),
        Column("photos", pl.Int32, "How many photos."),
        Column("losses", pl.List(pl.Float64), "The ranking loss on those pairs, epoch by epoch."),
    ),
)
