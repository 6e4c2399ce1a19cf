"""Columns that mean the same in every table."""

import polars as pl

from resources.schema import Column

STEP = Column("step", pl.Int32, "The step's number, from 1.")
PHRASE = Column("phrase", pl.Int32, "The phrase's number within its step, from 1.")
CAMERA = Column("camera", pl.String, "The camera, named after its first file.")
TIME = Column("time_s", pl.Float64, "The frame's time on the recording's clock.")
START = Column("start", pl.Int32, "Where it begins in the step's text, in characters from 0.")
END = Column("end", pl.Int32, "Where it ends in the step's text, exclusive.")
CONFIDENCE = Column("confidence", pl.Float64, "The chance, from 0 to 1, that this moment shows it.")

STRINGS = pl.List(pl.String)
