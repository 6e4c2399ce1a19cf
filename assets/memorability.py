"""How memorable each key frame is, and the summary that is chosen with it."""

from pathlib import Path

import polars as pl

from assets import previews
from assets.lineage.node import Check, Rows, asset
from assets.pictures import with_pictures
from assets.rows import matrix
from assets.tables.memorability import FRAME_MEMORABILITY, VIDEO_SUMMARIES
from resources.footage import Footage
from resources.memorability import SummaryPlan
from resources.models import CachedEncoder
from stepshot.alignment.dish import CHORES
from stepshot.memorability.head import Head
from stepshot.memorability.summary import COOKING, Candidates, Weights, cooking_margin, summary_of

SCORED = Check(
    "scored",
    "There is a memorability head for the encoder.",
    lambda rows: rows.filter(pl.col("score").is_null()).head(1),
    remark="Frames have no memorability score with this encoder until `stepshot train-memorability` is run.",
)


@asset(FRAME_MEMORABILITY, group="memorability", checks=[SCORED])
def frame_memorability(frame_embeddings: pl.DataFrame, memorability_head: Head | None) -> Rows:
    if memorability_head is None:
        return frame_embeddings.with_columns(score=None, trained_on=None)
    scores = memorability_head.scores(matrix(frame_embeddings["embedding"]))
    return frame_embeddings.with_columns(
        score=scores.clip(0, 1).round(4), trained_on=pl.lit(memorability_head.trained_on)
    )


@asset(VIDEO_SUMMARIES, group="memorability", drawing=previews.picture_sheet)
def video_summaries(
    frame_embeddings: pl.DataFrame,
    frame_memorability: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    encoder: CachedEncoder,
    summary_plan: SummaryPlan,
    folder: Path,
) -> Rows:
    frames = frame_embeddings.join(frame_memorability, ["camera", "time_s"]).sort("time_s", "camera")
    weights = Weights(summary_plan.memorability_weight)
    chosen = frames[summary_of(candidates(frames, encoder), summary_plan.most_frames, weights)]
    rows = with_pictures(chosen.select("camera", "time_s", "score").to_dicts(), recordings, footage, folder)
    return [row | {"place": place} for place, row in enumerate((row for row in rows if row["picture"]), 1)]


def candidates(frames: pl.DataFrame, encoder: CachedEncoder) -> Candidates:
    vectors = matrix(frames["embedding"])
    cooking = cooking_margin(vectors, encoder.vocabulary(COOKING), encoder.vocabulary(CHORES))
    return Candidates(
        vectors, frames["score"].fill_null(0).to_numpy(), cooking, frames["sharpness"].to_numpy()
    )
