"""Key frames as vectors over foods and tools."""

import polars as pl

from assets.key_objects import vocabulary_of
from assets.lineage.node import Rows, asset
from assets.tables.paper import BOX, DETECTION_VECTORS, DETECTIONS
from resources.detectors import Detector, Frames
from resources.footage import Footage
from stepshot.detection.categories import category_of, concept_of
from stepshot.detection.model import Detection


@asset(DETECTIONS, group="paper")
def detections(
    paper_keyframes: pl.DataFrame,
    phrase_vectors: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    detector: Detector,
) -> Rows:
    vocabulary = vocabulary_of(phrase_vectors)
    found = detector.detect(Frames(paper_keyframes, recordings, footage), vocabulary)
    return [
        frame | detection_row(thing) | {"category": _category(thing.name, vocabulary)}
        for frame, things in zip(paper_keyframes["camera", "time_s"].to_dicts(), found, strict=True)
        for thing in things
    ]


@asset(DETECTION_VECTORS, group="paper")
def detection_vectors(paper_keyframes: pl.DataFrame, detections: pl.DataFrame) -> Rows:
    frame = ["camera", "time_s"]
    surest = detections.drop_nulls("category").group_by(*frame, "category").agg(pl.max("probability"))
    vectors = surest.sort("category").group_by(frame).agg(categories="category", probabilities="probability")
    rows = paper_keyframes.join(vectors, frame, "left", maintain_order="left")
    return rows.with_columns(pl.col("categories", "probabilities").fill_null([]))


def detection_row(thing: Detection) -> dict:
    return vars(thing) | {column.name: edge for column, edge in zip(BOX, thing.box, strict=True)}


def _category(name: str, vocabulary: list[str]) -> str | None:
    """A food or tool is one that the lexicon or the recipe knows."""
    return category_of(name) if concept_of(name) or category_of(name) in vocabulary else None
