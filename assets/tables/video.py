"""Tables of the footage, none of which depends on the recipe's text."""

import polars as pl

from assets.tables.keys import CAMERA, TIME
from resources.schema import Column, Table
from stepshot.vision.encoder import DIMENSIONS, FRAME_SHAPE

THUMBNAIL = Column("thumbnail", pl.Binary, "The whole frame as a PNG, 256 pixels on its short side.")
WINDOW = Column(
    "window",
    pl.Array(pl.Float64, 4),
    "The part that the encoder reads, as fractions: left, top, right, bottom.",
)

RECORDINGS = Table(
    "recordings",
    "One row per video file or folder of stills.",
    ("camera", "part"),
    (
        CAMERA,
        Column("part", pl.Int32, "Its place among the camera's files, from 1."),
        Column("file", pl.String, "Its name in the recipe's folder."),
        Column("digest", pl.String, "A hash of its contents."),
        Column(
            "start_s",
            pl.Float64,
            "When it starts on the recording's clock, whose zero is the earliest start.",
        ),
        Column("duration_s", pl.Float64, "Its length."),
        Column("width", pl.Int32, "In pixels, as displayed."),
        Column("height", pl.Int32, "In pixels, as displayed."),
        Column("warning", pl.String, "What is wrong with a file that could still be used."),
    ),
)

KEYFRAMES = Table(
    "keyframes",
    "One row per frame of the first pass over the footage.",
    ("camera", "time_s"),
    (CAMERA, TIME, WINDOW, THUMBNAIL),
)

FRAME_EMBEDDINGS = Table(
    "frame_embeddings",
    "One row per key frame, with its SigLIP 2 vectors.",
    ("camera", "time_s"),
    (
        CAMERA,
        TIME,
        WINDOW,
        Column("sharpness", pl.Float64, "The variance of the thumbnail's Laplacian."),
        Column("embedding", pl.Array(pl.Float32, DIMENSIONS), "The unit vector of the window."),
        Column(
            "regions",
            pl.Array(pl.Float16, (FRAME_SHAPE[0] - 1) * DIMENSIONS),
            "The vectors of a 3 x 3 grid of overlapping regions in the window, row by row, end to end.",
        ),
    ),
)
