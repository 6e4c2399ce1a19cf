"""Which moment shows which phrase."""

import polars as pl

from assets.lineage.node import Rows, asset
from assets.rows import from_rows, matrix
from assets.tables.matching import ALIGNMENTS, MATCH_SCORES, QUERIES
from resources.models import CachedEncoder
from stepshot.alignment import scores
from stepshot.alignment.picks import rank_moments
from stepshot.alignment.queries import prompts
from stepshot.language.model import Instruction


@asset(QUERIES, group="matching")
def queries(phrases: pl.DataFrame, cooking_programs: pl.DataFrame, encoder: CachedEncoder) -> Rows:
    stated = from_rows(Instruction, cooking_programs.filter(~pl.col("implied")))
    asked = [prompts(instruction, text) for instruction, text in zip(stated, phrases["text"], strict=True)]
    vectors = [scores.unit(encoder.texts(each).astype("float32").mean(0)).tolist() for each in asked]
    return phrases.with_columns(prompts=pl.Series(asked), embedding=pl.Series(vectors))


@asset(MATCH_SCORES, group="matching")
def match_scores(queries: pl.DataFrame, frame_embeddings: pl.DataFrame) -> Rows:
    found = scores.match_scores(
        matrix(queries["embedding"]),
        matrix(frame_embeddings["embedding"]),
        frame_embeddings["camera"].to_numpy(),
    )
    pairs = queries.select("step", "phrase").join(
        frame_embeddings.select("camera", "time_s"), how="cross", maintain_order="left_right"
    )
    return pairs.with_columns(score=found.ravel())


@asset(ALIGNMENTS, group="matching")
def alignments(match_scores: pl.DataFrame) -> Rows:
    phrases = match_scores.select("step", "phrase").unique(maintain_order=True)
    frames = match_scores.select("camera", "time_s").unique(maintain_order=True)
    ranked = rank_moments(
        matrix(match_scores["score"]).reshape(phrases.height, -1), frames["time_s"].to_numpy()
    )
    return [
        phrase
        | frames.row(candidate.frame, named=True)
        | {"rank": rank, "confidence": candidate.confidence, "presence": 1.0}
        for phrase, candidates in zip(phrases.iter_rows(named=True), ranked, strict=True)
        for rank, candidate in enumerate(candidates, 1)
    ]
