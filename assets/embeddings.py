"""Frames as vectors."""

import polars as pl

from assets.lineage.node import Rows, asset
from assets.tables.video import FRAME_EMBEDDINGS
from resources.models import CachedEncoder


@asset(FRAME_EMBEDDINGS, group="video")
def frame_embeddings(keyframes: pl.DataFrame, encoder: CachedEncoder) -> Rows:
    vectors = encoder.frames(keyframes["thumbnail"].to_list())
    return keyframes.with_columns(embedding=vectors[:, 0], regions=vectors[:, 1:].reshape(len(vectors), -1))
