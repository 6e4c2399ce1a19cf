"""Frames as vectors."""

import polars as pl

from assets.lineage.node import Rows, asset
from assets.tables.video import FRAME_EMBEDDINGS
from resources.models import CachedEncoder
from stepshot.vision.thumbnails import sharpness


@asset(FRAME_EMBEDDINGS, group="video")
def frame_embeddings(keyframes: pl.DataFrame, encoder: CachedEncoder) -> Rows:
    return embedded(keyframes, encoder)


def embedded(frames: pl.DataFrame, encoder: CachedEncoder) -> Rows:
    if frames.is_empty():
        return []
    thumbnails = frames["thumbnail"].to_list()
    vectors = encoder.frames(thumbnails, [tuple(window) for window in frames["window"].to_list()])
    return frames.with_columns(
        embedding=vectors[:, 0],
        regions=vectors[:, 1:].reshape(len(vectors), -1),
        sharpness=pl.Series(map(sharpness, thumbnails)),
    )
