"""The paper's scores, and the frames that its three methods pick."""

import polars as pl

from assets.lineage.node import Rows, asset
from assets.tables.paper import PAPER_ALIGNMENTS, PAPER_SCORES
from resources.settings import PaperSettings
from stepshot.paper.methods import best_frames, cosines, frames_in_order, weighted_by_scene

# Each method's column of `paper_scores`, and how it picks from it.
METHODS = {
    "cos": ("cosine", best_frames),
    "cos+viterbi": ("cosine", frames_in_order),
    "cos+viterbi+scene": ("with_scene", frames_in_order),
}


@asset(PAPER_SCORES, group="paper")
def paper_scores(
    phrase_vectors: pl.DataFrame,
    detection_vectors: pl.DataFrame,
    scene_diffs: pl.DataFrame,
    paper: PaperSettings,
) -> Rows:
    frames = detection_vectors.join(scene_diffs, ["camera", "time_s"], maintain_order="left")
    seen = [dict(zip(*vector, strict=True)) for vector in frames["categories", "probabilities"].rows()]
    cosine = cosines(phrase_vectors["categories"].to_list(), seen)
    with_scene = weighted_by_scene(cosine, frames["importance"].to_numpy(), paper.scene_weight)
    pairs = phrase_vectors["step", "phrase"].join(
        frames["camera", "time_s"], how="cross", maintain_order="left_right"
    )
    return pairs.with_columns(cosine=cosine.ravel(), with_scene=with_scene.ravel())


@asset(PAPER_ALIGNMENTS, group="paper")
def paper_alignments(paper_scores: pl.DataFrame) -> Rows:
    phrases = paper_scores["step", "phrase"].unique(maintain_order=True).to_dicts()
    frames = paper_scores["camera", "time_s"].unique(maintain_order=True).to_dicts()
    rows = []
    for method, (column, pick) in METHODS.items():
        scores = paper_scores[column].to_numpy().reshape(len(phrases), len(frames))
        for phrase, row, frame in zip(phrases, scores, pick(scores), strict=True):
            picked = {} if frame is None else frames[frame] | {"score": row[frame]}
            rows.append({"method": method} | phrase | picked)
    return rows
