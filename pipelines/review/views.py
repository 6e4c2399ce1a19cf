"""A recipe as the page's two modes show it, ready to be sent as JSON."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import polars as pl

from pipelines.review.desk import PAGE, OpenRecipe
from pipelines.review.edits import is_reusable, moment_of
from stepshot.corrections.model import DISH
from stepshot.video.timeline import Moment

ALTERNATIVES = 5
# Two phrases of one step often propose what is to the eye one frame.
DISTINCT_S = 1.0
# The dish is looked for in this last part of the key frames.
LATE = 0.25

View = dict[str, Any]


def review_view(recipe: OpenRecipe) -> View:
    tables = recipe.tables
    dish = next(tables["dish_pictures"].iter_rows(named=True), {})
    steps = [
        _slot(recipe, row, row["step"], None)
        | {
            "phrases": [
                _slot(recipe, phrase, row["step"], phrase["phrase"])
                for phrase in tables["phrase_pictures"].filter(step=row["step"]).iter_rows(named=True)
            ]
        }
        for row in tables["step_pictures"].iter_rows(named=True)
    ]
    return _common(recipe) | {
        "page": f"/files/{PAGE}/{quote(recipe.id, safe='')}/index.html",
        "steps": [*steps, _slot(recipe, dish, DISH, None) | {"phrases": []}],
        "misfits": _misfit_corrections(recipe),
    }


def label_view(recipe: OpenRecipe, annotator: str) -> View:
    """Holds neither the picks nor anyone else's labels, which would sway the annotator."""
    fits = [fit for fit in recipe.saved.annotations(recipe.present) if fit.saved.annotator == annotator]
    answers = {(fit.step, fit.phrase): fit.moments for fit in fits}
    return _common(recipe) | {
        "phrases": [
            {
                "step": step,
                "phrase": phrase,
                "text": text,
                "step_text": wording.text,
                "frames": answers.get((step, phrase)),
            }
            for step, wording in enumerate(recipe.present.steps, 1)
            for phrase, text in enumerate(wording.phrases, 1)
        ],
        "misfits": [
            {"id": fit.saved.id, "made_for": fit.saved.anchor.text, "problem": fit.problem}
            for fit in fits
            if fit.problem
        ],
    }


def _common(recipe: OpenRecipe) -> View:
    cameras = (
        recipe.tables["recordings"]
        .group_by("camera", maintain_order=True)
        .agg(
            pl.min("start_s"),
            pl.first("width", "height"),
            end_s=(pl.col("start_s") + pl.col("duration_s")).max(),
        )
    )
    return recipe.tables["recipes"].select("title", "language").row(0, named=True) | {
        "id": recipe.id,
        "version": recipe.version,
        "cameras": cameras.to_dicts(),
        "keyframes": recipe.keyframes.select("camera", "time_s").rows(),
    }


def _slot(recipe: OpenRecipe, shown: dict[str, Any], step: int, phrase: int | None) -> View:
    """A place for a picture: a step, one of its phrases, or the dish."""
    corrections = recipe.tables["corrections"].filter(pl.col("phrase").eq_missing(phrase), step=step)
    moment = None if shown.get("time_s") is None else (shown["camera"], shown["time_s"])
    return {
        "step": step,
        "phrase": phrase,
        "text": shown.get("text"),
        "confidence": shown.get("confidence"),
        "moment": moment,
        "picture": _address(shown.get("picture")),
        "correction": next(iter(corrections.select("choice", id="correction_id").to_dicts()), None),
        "alternatives": _distinct(_candidates(recipe, step, phrase), moment),
    }


def _candidates(recipe: OpenRecipe, step: int, phrase: int | None) -> list[Moment]:
    """The likeliest first. Key frames fill up what the ranking leaves short."""
    keyframes = recipe.keyframes.select("camera", "time_s")
    ranked = recipe.tables["alignments"].filter(step=step)
    if phrase:
        ranked = ranked.filter(phrase=phrase)
    ranked = ranked.sort("rank", "confidence", descending=[False, True], maintain_order=True)
    first = (1 - LATE if step == DISH else 0) * (keyframes.height - 1)
    spread = np.linspace(keyframes.height - 1, first, ALTERNATIVES + 1).round().astype(int)
    return ranked.select("camera", "time_s").drop_nulls().rows() + keyframes[spread].rows()


def _distinct(candidates: Iterable[Moment], shown: Moment | None) -> list[Moment]:
    kept = [shown] if shown else []
    for camera, time_s in candidates:
        if all(camera != other or abs(time_s - other_s) >= DISTINCT_S for other, other_s in kept):
            kept.append((camera, time_s))
    return [moment for moment in kept if moment != shown][:ALTERNATIVES]


def _misfit_corrections(recipe: OpenRecipe) -> list[View]:
    if not (rows := recipe.tables["corrections"].filter(pl.col("problem").is_not_null())).height:
        return []
    saved = {fit.saved.id: fit.saved for fit in recipe.saved.corrections(recipe.present)}
    return [
        {
            "id": row["correction_id"],
            "choice": row["choice"],
            "made_for": row["made_for"],
            "problem": row["problem"],
            "picture": _address(row["photo"]),
            "moment": moment_of(recipe, correction),
            "is_reusable": is_reusable(recipe, correction),
        }
        for row in rows.iter_rows(named=True)
        if (correction := saved.get(row["correction_id"]))
    ]


def _address(file: str | None) -> str | None:
    """Of a file in the lake, which keeps them by table and recipe."""
    return file and "/files/" + "/".join(quote(part, safe="") for part in Path(file).parts[-3:])
