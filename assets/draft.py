"""Drafts for footage that has no recipe."""

from dataclasses import asdict
from pathlib import Path

import polars as pl

from assets import previews
from assets.embeddings import embedded
from assets.lineage.node import Check, Job, Rows, asset
from assets.pictures import with_pictures
from assets.rows import matrix
from assets.tables.draft import DRAFT_STEPS, DRAFTS
from assets.tables.video import FRAME_EMBEDDINGS, KEYFRAMES, RECORDINGS
from assets.video import sampled
from resources.code_version import code_version
from resources.draft import Drafter, Undrafted
from resources.footage import Footage
from resources.settings import SamplingSettings
from stepshot.draft.document import draft_recipe, to_markdown
from stepshot.draft.model import Segment
from stepshot.draft.steps import steps_in
from stepshot.errors import BadInput
from stepshot.publish.model import IllustratedRecipe, IllustratedStep
from stepshot.publish.page import write_page

DRAFTING = Job("draft_recipes", "Drafts a recipe for each folder that holds footage and no recipe.")
DRAFTED = Check("drafted", "Every folder has a draft.", lambda rows: rows.drop_nulls("error"))


@asset(DRAFT_STEPS, group="draft", per_recipe=False, job=DRAFTING, drawing=previews.picture_sheet)
def draft_steps(undrafted: Undrafted, drafter: Drafter, sampling: SamplingSettings, folder: Path) -> Rows:
    def rows_of(footage: Footage) -> list[dict]:
        recordings = RECORDINGS.conform(footage.probe())
        method = [code_version(__name__), drafter.version, sampling.model_dump_json()]
        steps = undrafted.once(footage, method, lambda: _steps(recordings, footage, sampling, drafter))
        if not steps:
            raise BadInput(next(iter(footage.sources.values())), "no cooking can be made out in it")
        return with_pictures(steps, recordings, footage, folder)

    rows = []
    for name in undrafted.folders:
        known = {"folder": name, "language": drafter.settings.language}
        try:
            rows += [known | row for row in rows_of(undrafted.footage(name))]
        except BadInput as error:
            rows.append(known | {"error": str(error)})
    return rows


@asset(DRAFTS, group="draft", per_recipe=False, job=DRAFTING, checks=[DRAFTED])
def drafts(draft_steps: pl.DataFrame, folder: Path) -> Rows:
    rows = []
    for steps in draft_steps.partition_by("folder"):
        row = steps.select("folder", "language", "error").row(0, named=True)
        rows.append(row if row["error"] else row | _written(steps, folder / row["folder"]))
    return rows


def _steps(
    recordings: pl.DataFrame, footage: Footage, sampling: SamplingSettings, drafter: Drafter
) -> list[dict]:
    """From the same first pass as a recipe's, whose frames are cached for the day that it is illustrated."""
    keyframes = KEYFRAMES.conform(sampled(recordings, footage, sampling))
    frames = FRAME_EMBEDDINGS.conform(embedded(keyframes, drafter.encoder))
    frames = frames.join(keyframes, ["camera", "time_s"], maintain_order="left")

    def cooking_frames(own: pl.DataFrame) -> int:
        return (drafter.recognizer.looks.cooking_odds(matrix(own["embedding"])) > 0).sum()

    seen = max(frames.partition_by("camera"), key=cooking_frames)
    whole = Segment(matrix(seen["embedding"]), seen["thumbnail"].to_list())
    sharpness, times_s = seen["sharpness"].to_numpy(), seen["time_s"].to_list()
    steps = steps_in(whole, sharpness, drafter.recognizer, drafter.captioner, drafter.settings.language)
    return [
        asdict(step)
        | {"step": number, "camera": seen["camera"][0], "frames": len(step.frames)}
        | {
            "start_s": times_s[step.frames[0]],
            "end_s": times_s[step.frames[-1]],
            "time_s": times_s[step.picture],
        }
        for number, step in enumerate(steps, 1)
    ]


def _written(steps: pl.DataFrame, folder: Path) -> dict:
    recipe = draft_recipe(steps.select("text", "foods", "frames").rows(), steps["language"][0])
    pictured = [IllustratedStep(picture and Path(picture), []) for picture in steps["picture"]]
    folder.mkdir()
    write_page(IllustratedRecipe(recipe, pictured, dish=None), folder)
    return {
        "title": recipe.title,
        "ingredients": [ingredient.text for ingredient in recipe.ingredients],
        "steps": steps.height,
        # No file, which someone might edit where the next run would replace it.
        "markdown": to_markdown(recipe),
        "page": str(folder / "index.html"),
    }
