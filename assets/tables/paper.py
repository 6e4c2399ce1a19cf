"""Tables of the paper's method."""

import polars as pl

from assets.tables.keys import CAMERA, PHRASE, STEP, STRINGS, TIME
from assets.tables.video import THUMBNAIL, WINDOW
from resources.schema import Column, Table

BOX = tuple(
    Column(name, pl.Float64, f"The box's {side} edge, as a fraction of the frame.")
    for name, side in (("x0", "left"), ("y0", "top"), ("x1", "right"), ("y1", "bottom"))
)
PROBABILITY = Column("probability", pl.Float64, "How sure the detector is, from 0 to 1.")

TOUCH_EVENTS = Table(
    "touch_events",
    "One row per fixed camera's view of a thing being taken or put down. A moving camera has none.",
    columns=(
        Column(
            "moment", pl.Int32, "Numbers the takings and puttings down; several cameras' views share one."
        ),
        CAMERA,
        Column("time_s", pl.Float64, "When it happened, on the recording's clock."),
        Column("kind", pl.String, "`touch` if the thing is taken; `release` if put down or left changed."),
        Column("keyframe_s", pl.Float64, "The frame that shows it clearly: before a touch, after a release."),
        *BOX,
    ),
)

PAPER_KEYFRAMES = Table(
    "paper_keyframes",
    "One row per frame that the paper's methods choose from.",
    ("camera", "time_s"),
    (
        CAMERA,
        TIME,
        Column("source", pl.String, "`touch` or `release`; `sampling` for a camera without events."),
        WINDOW,
        THUMBNAIL,
    ),
)

PHRASE_VECTORS = Table(
    "phrase_vectors",
    "One row per phrase, with its binary vector over foods and tools.",
    ("step", "phrase"),
    (
        STEP,
        PHRASE,
        Column("categories", STRINGS, "The categories at which the vector is 1."),
        Column("omitted", STRINGS, "The foods that it acts on, if it names none."),
    ),
)

DETECTIONS = Table(
    "detections",
    "One row per thing detected in a key frame of the paper's method.",
    columns=(
        CAMERA,
        TIME,
        Column("name", pl.String, "The class, in the detector's own words."),
        Column("category", pl.String, "The food or tool that this is; null if it is neither."),
        PROBABILITY,
        *BOX,
    ),
)

DETECTION_VECTORS = Table(
    "detection_vectors",
    "One row per key frame of the paper's method, with its vector over foods and tools.",
    ("camera", "time_s"),
    (
        CAMERA,
        TIME,
        Column("categories", STRINGS, "The categories at which the vector is not 0."),
        Column("probabilities", pl.List(pl.Float64), "The highest probability of each."),
    ),
)

SCENE_DIFFS = Table(
    "scene_diffs",
    "One row per key frame of the paper's method, with its change in appearance.",
    ("camera", "time_s"),
    (
        CAMERA,
        TIME,
        Column("change", pl.Float64, "ResNet-50's distance to the camera's previous key frame, if any."),
        Column("importance", pl.Float64, "Its rank among the camera's changes, from 0 to 1."),
    ),
)

PAPER_SCORES = Table(
    "paper_scores",
    "One row per phrase and key frame of the paper's method.",
    ("step", "phrase", "camera", "time_s"),
    (
        STEP,
        PHRASE,
        CAMERA,
        TIME,
        Column("cosine", pl.Float64, "Between the phrase's vector and the frame's."),
        Column("with_scene", pl.Float64, "The cosine, weighted by scene importance."),
    ),
)

PAPER_ALIGNMENTS = Table(
    "paper_alignments",
    "One row per method of the paper and phrase. Camera, time and score are null where it picks no frame.",
    ("method", "step", "phrase"),
    (
        Column("method", pl.String, "`cos`, `cos+viterbi` or `cos+viterbi+scene`."),
        STEP,
        PHRASE,
        CAMERA,
        TIME,
        Column("score", pl.Float64, "The method's score for the frame."),
    ),
)

TRAINING_BOXES = Table(
    "training_boxes",
    "One row per box that the detector is taught, and per picture that has none. Computed only on request.",
    columns=(
        Column("source", pl.String, "The recipe that the picture is from, or its name among the user's."),
        Column("picture", pl.String, "The path of a copy, named after its contents.", is_path=True),
        Column("category", pl.String, "What the box holds."),
        Column("probability", pl.Float64, "1 for the user's boxes; otherwise how sure the encoder is."),
        *BOX,
    ),
)

DETECTOR_WEIGHTS = Table(
    "detector_weights",
    "One row: the Ultralytics detector trained on this corpus. Computed only on request.",
    columns=(
        Column("weights", pl.String, "The path of the checkpoint.", is_path=True),
        Column("categories", STRINGS, "Its classes."),
        Column("pictures", pl.Int32, "How many pictures there were, of which a fifth were held out."),
        Column("map50", pl.Float64, "Mean average precision on those, at an overlap of 0.5."),
    ),
)
