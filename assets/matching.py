"""Which moment shows which phrase."""

import numpy as np
import polars as pl

from assets import checks
from assets.embeddings import embedded
from assets.evidence import plan_of, scores_of, weigh, with_second_look
from assets.lineage.node import Rows, asset
from assets.rows import from_rows
from assets.tables.matching import ALIGNMENTS, CLOSER_FRAMES, MATCH_SCORES, QUERIES, SECOND_LOOKS
from resources.footage import Footage
from resources.models import CachedEncoder
from resources.second_look import SecondLook
from resources.settings import SamplingSettings
from stepshot.alignment.align import align
from stepshot.alignment.closer import CLOSER_INTERVAL_S, open_frames, times_around
from stepshot.alignment.queries import food_prompt, prompts
from stepshot.alignment.scores import standard_scores, unit
from stepshot.alignment.second_look import frames_to_show
from stepshot.language.model import Instruction
from stepshot.video.sampling import spread_times
from stepshot.video.timeline import camera_index
from stepshot.vision.hub import CannotDownload
from stepshot.vision.repeats import among_seen


@asset(QUERIES, group="matching")
def queries(phrases: pl.DataFrame, cooking_programs: pl.DataFrame, encoder: CachedEncoder) -> Rows:
    stated = from_rows(Instruction, cooking_programs.filter(~pl.col("implied")))
    actions = [prompts(each, text) for each, text in zip(stated, phrases["text"], strict=True)]
    foods = [food_prompt(each) for each in stated]
    named = list(filter(None, foods))
    vector_of = dict(zip(named, encoder.texts(named).tolist(), strict=True))
    return phrases.with_columns(
        prompts=pl.Series(actions),
        embedding=_mean_vectors(actions, encoder),
        food_prompt=pl.Series(foods, dtype=pl.String),
        food_embedding=pl.Series([vector_of.get(food or "") for food in foods], dtype=pl.List(pl.Float32)),
    )


@asset(CLOSER_FRAMES, group="matching")
def closer_frames(
    queries: pl.DataFrame,
    cooking_programs: pl.DataFrame,
    keyframes: pl.DataFrame,
    frame_embeddings: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    sampling: SamplingSettings,
    encoder: CachedEncoder,
) -> Rows:
    frames, scores = weigh(queries, frame_embeddings, encoder)
    first_look = align(scores, frames["time_s"].to_numpy(), plan_of(cooking_programs))
    rows = []
    for (camera,), opened in frames[open_frames(first_look)].group_by("camera", maintain_order=True):
        available_s = spread_times(camera_index(footage.clips(recordings), camera), CLOSER_INTERVAL_S)
        seen = dict(keyframes.filter(camera=camera)["time_s", "thumbnail"].rows())
        wanted_s = times_around(opened["time_s"].to_numpy(), np.array(list(seen)), available_s).tolist()
        found = footage.thumbnails(recordings, [(camera, time_s) for time_s in wanted_s])
        thumbnails = {time_s: thumbnail for (_, time_s), thumbnail in found.items()}
        window = opened["window"][0].to_list()
        rows += [
            {"camera": camera, "time_s": time_s, "window": window, "thumbnail": thumbnail}
            for time_s, thumbnail in (
                among_seen(thumbnails, seen) if sampling.skip_repeats else thumbnails
            ).items()
        ]
    return embedded(pl.DataFrame(rows), encoder)


@asset(SECOND_LOOKS, group="matching")
def second_looks(
    queries: pl.DataFrame,
    cooking_programs: pl.DataFrame,
    frame_embeddings: pl.DataFrame,
    closer_frames: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    encoder: CachedEncoder,
    second_look: SecondLook,
) -> Rows:
    frames, scores = weigh(queries, pl.concat([frame_embeddings, closer_frames]), encoder)
    if not second_look.frames or len(frames) <= 2:  # Two standard scores are -1 and 1, whoever looks.
        return []
    chances = align(scores, frames["time_s"].to_numpy(), plan_of(cooking_programs)).first_chances
    shown = frames[frames_to_show(scores.score, chances, second_look.frames)]
    thumbnails = footage.thumbnails(recordings, moments := shown["camera", "time_s"].rows())
    try:
        phrases = _mean_vectors(queries["prompts"].to_list(), second_look.encoder)
        vectors = second_look.encoder.frames(
            [thumbnails[each] for each in moments], shown["window"].to_list()
        )
    except CannotDownload as error:
        second_look.postpone(error)
        return []
    score = standard_scores(phrases, vectors.astype(np.float32), shown["sharpness"].to_numpy())
    return _pairs(queries, shown).with_columns(
        score=score.ravel(), similarity=(phrases @ vectors[:, 0].T).ravel()
    )


@asset(MATCH_SCORES, group="matching")
def match_scores(
    queries: pl.DataFrame,
    frame_embeddings: pl.DataFrame,
    closer_frames: pl.DataFrame,
    second_looks: pl.DataFrame,
    encoder: CachedEncoder,
) -> Rows:
    frames, scores = weigh(queries, pl.concat([frame_embeddings, closer_frames]), encoder)
    columns = vars(with_second_look(frames, scores, second_looks)).items()
    return _pairs(queries, frames).with_columns(
        pl.Series(name, values.ravel(), nan_to_null=True) for name, values in columns
    )


@asset(ALIGNMENTS, group="matching", checks=[checks.RIGHT_VIDEO])
def alignments(match_scores: pl.DataFrame, cooking_programs: pl.DataFrame, corrections: pl.DataFrame) -> Rows:
    phrases = match_scores.select("step", "phrase").unique(maintain_order=True).to_dicts()
    frames = match_scores.select("camera", "time_s").unique(maintain_order=True)
    found = align(
        scores_of(match_scores, len(phrases)),
        frames["time_s"].to_numpy(),
        plan_of(cooking_programs, corrections),
    )
    return [
        phrase
        | frames.row(candidate.frame, named=True)
        | {"rank": rank, "confidence": round(candidate.confidence, 3)}
        | {"presence": round(float(presence), 3), "right_video": round(found.right_video, 3)}
        for phrase, candidates, presence in zip(phrases, found.candidates, found.presence, strict=True)
        for rank, candidate in enumerate(candidates, 1)
    ]


def _mean_vectors(prompts: list[list[str]], encoder: CachedEncoder) -> np.ndarray:
    texts = [text for each in prompts for text in each]
    vector_of = dict(zip(texts, encoder.texts(texts).astype(np.float32), strict=True))
    return unit(np.array([np.mean([vector_of[text] for text in each], axis=0) for each in prompts]))


def _pairs(queries: pl.DataFrame, frames: pl.DataFrame) -> pl.DataFrame:
    return queries["step", "phrase"].join(
        frames["camera", "time_s"], how="cross", maintain_order="left_right"
    )
