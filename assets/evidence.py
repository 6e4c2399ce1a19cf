"""Between the matching tables and the alignment's arrays."""

from dataclasses import fields, replace

import numpy as np
import polars as pl

from assets.rows import from_rows, matrix
from resources.models import CachedEncoder
from stepshot.alignment.align import Plan
from stepshot.alignment.queries import everyday_food_prompts
from stepshot.alignment.scores import Frames, Queries, Scores, score_frames, shows_something_new
from stepshot.alignment.second_look import revised
from stepshot.alignment.tuning import DEFAULT, Tuning
from stepshot.language.model import Instruction
from stepshot.language.program.flow import unordered_steps
from stepshot.vision.encoder import FRAME_SHAPE


def weigh(
    queries: pl.DataFrame, frames: pl.DataFrame, encoder: CachedEncoder, tuning: Tuning = DEFAULT
) -> tuple[pl.DataFrame, Scores]:
    """The frames that show something new, in order of time, and each phrase's scores for them."""
    frames = frames.sort("time_s", "camera")
    frames = frames.filter(shows_something_new(_arrays(frames), tuning))
    vectors = Queries(
        matrix(queries["embedding"]),
        matrix(queries["food_embedding"]),
        encoder.vocabulary(everyday_food_prompts()),
    )
    return frames, score_frames(vectors, _arrays(frames), tuning)


def with_second_look(
    frames: pl.DataFrame, scores: Scores, second_looks: pl.DataFrame, tuning: Tuning = DEFAULT
) -> Scores:
    if second_looks.is_empty():
        return scores
    shown = frames.with_row_index().join(second_looks, ["camera", "time_s"], "semi", maintain_order="left")
    score, similarity = (
        second_looks[name].to_numpy().reshape(-1, len(shown)) for name in ("score", "similarity")
    )
    return revised(scores, matrix(frames["embedding"]), shown["index"].to_numpy(), score, similarity, tuning)


def scores_of(match_scores: pl.DataFrame, phrases: int) -> Scores:
    return Scores(
        *(match_scores[field.name].to_numpy().astype(float).reshape(phrases, -1) for field in fields(Scores))
    )


def plan_of(cooking_programs: pl.DataFrame, corrections: pl.DataFrame | None = None) -> Plan:
    phrases = cooking_programs.filter(~pl.col("implied")).select("step", "phrase", "action")
    unordered = set(unordered_steps(from_rows(Instruction, cooking_programs)))
    plan = Plan(phrases["step"].to_list(), phrases["action"].to_list(), unordered)
    if corrections is None:
        return plan
    chosen = corrected(phrases, corrections).with_row_index("place")
    pinned_s = dict(chosen.filter(choice="frame").select("place", "time_s").rows())
    return replace(
        plan, pinned_s=pinned_s, left_out=chosen.filter(pl.col("choice") != "frame")["place"].to_list()
    )


def corrected(phrases: pl.DataFrame, corrections: pl.DataFrame) -> pl.DataFrame:
    """Each phrase with what the user chose for it. A choice for a whole step is that step's only picture."""
    chosen = {(row["step"], row["phrase"]): row for row in corrections.to_dicts()}

    def choice(step: int, phrase: int) -> dict:
        if whole := chosen.get((step, None)):
            return whole if phrase == 1 else {"choice": "none"}
        return chosen.get((step, phrase), {})

    schema = corrections.select("choice", "camera", "time_s", "photo").schema
    return phrases.hstack(
        pl.from_dicts([choice(*key) for key in phrases.select("step", "phrase").rows()], schema)
    )


def _arrays(frames: pl.DataFrame) -> Frames:
    vectors = np.hstack([matrix(frames["embedding"]), matrix(frames["regions"])]).reshape(-1, *FRAME_SHAPE)
    return Frames(frames["camera"].to_numpy(), vectors, frames["sharpness"].to_numpy())
