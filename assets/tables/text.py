"""Tables of the written recipe."""

import polars as pl

from assets.tables.keys import END, PHRASE, START, STEP, STRINGS
from resources.schema import Column, Table

RECIPES = Table(
    "recipes",
    "One row per recipe, as read from its file.",
    columns=(
        Column("title", pl.String, "The title."),
        Column("language", pl.String, "ISO 639-1, found from the text; `und` if it cannot be told."),
        Column("description", pl.String, "The introduction, if any."),
        Column("servings", pl.String, "The yield, as written."),
        Column(
            "ingredients",
            pl.List(pl.Struct({"text": pl.String, "group": pl.String})),
            "The ingredient lines.",
        ),
        Column(
            "steps", pl.List(pl.Struct({"text": pl.String, "section": pl.String})), "The steps, in order."
        ),
        Column("notes", STRINGS, "Notes and tips that are not steps."),
    ),
)

ENTITIES = Table(
    "entities",
    "One row per recipe named entity in a step.",
    ("step", "start"),
    (
        STEP,
        START,
        END,
        Column(
            "tag",
            pl.String,
            "F food, T tool, Ac action, Af change, Sf and St states, D duration, Q quantity.",
        ),
        Column("text", pl.String, "As written."),
        Column("lemma", pl.String, "Its dictionary form."),
        Column("concept", pl.String, "The English name that all its spellings fold to."),
    ),
)

PHRASES = Table(
    "phrases",
    "One row per action of the cook. Every step has at least one.",
    ("step", "phrase"),
    (
        STEP,
        PHRASE,
        START,
        END,
        Column("text", pl.String, "The phrase, worded to be read on its own."),
        Column("action", pl.String, "Its verb; null for a step without one."),
    ),
)

COOKING_PROGRAMS = Table(
    "cooking_programs",
    "One row per instruction of the cooking program: each phrase's, and those that the text only implies.",
    ("index",),
    (
        Column("index", pl.Int32, "Its place in the program, from 1."),
        STEP,
        PHRASE,
        Column("implied", pl.Boolean, "Whether it was inserted, like fetching a bowl."),
        Column("action", pl.String, "Its class in the action ontology: Heat, Mix, Move, Cut and so on."),
        Column("verb", pl.String, "The verb in English."),
        Column("foods", STRINGS, "The foods in the recipe's language, with omitted ones filled in."),
        Column("tools", STRINGS, "The tools, likewise."),
        Column("food_names", STRINGS, "The foods in English, the stated ones first."),
        Column("tool_names", STRINGS, "The tools in English."),
        Column("omitted_food_names", STRINGS, "Those of `food_names` that the phrase leaves out."),
        Column("ingredients", STRINGS, "The base ingredients, with mixtures expanded."),
        Column("location", pl.String, "Where the food is afterwards."),
        Column("method", pl.String, "How the action is done, such as fry for Heat."),
        Column("time", pl.String, "How long, as written."),
        Column("temperature", pl.String, "How hot, as written."),
        Column("quantity", pl.String, "How much, as written."),
        Column("condition", pl.String, "Until or if what, as written."),
        Column("alternatives", STRINGS, "Choices that the text offers."),
        Column("after", pl.List(pl.Int32), "The instructions that must come first: the flow graph."),
        Column("english", pl.String, "The instruction as a short English sentence."),
    ),
)

LABELS = Table(
    "labels",
    "One row per interval in which an annotator says that a step or phrase can be seen.",
    columns=(
        Column("annotator", pl.String, "Who says so."),
        STEP,
        Column("phrase", pl.Int32, "The phrase; null for the step as a whole."),
        Column("camera", pl.String, "The camera; null for any."),
        Column("start_s", pl.Float64, "The interval's start; null if no frame is suitable."),
        Column("end_s", pl.Float64, "Its end, which equals the start for a single frame."),
    ),
)
