"""The chosen frames, at full size."""

from pathlib import Path

import polars as pl

from assets import checks, previews
from assets.evidence import corrected
from assets.lineage.node import Rows, asset
from assets.rows import matrix
from assets.tables.matching import DISH_PICTURES, PHRASE_PICTURES, STEP_PICTURES
from resources.digests import digest
from resources.footage import Footage
from resources.models import CachedEncoder
from resources.settings import MatchingSettings
from stepshot.alignment.dish import CHORES, dish_frame, dish_prompts
from stepshot.alignment.scores import unit
from stepshot.memorability.bonus import Bonus
from stepshot.video.sampling import times_just_after
from stepshot.video.timeline import Moment, camera_index
from stepshot.vision.thumbnails import sharpness

DISH_STEP = 0  # Stands for the dish in `corrections`.
# A neighbour must be this much sharper to be taken instead of the frame that the encoder saw.
CLEARLY_SHARPER = 1.2


@asset(PHRASE_PICTURES, group="pictures")
def phrase_pictures(
    phrases: pl.DataFrame,
    alignments: pl.DataFrame,
    corrections: pl.DataFrame,
    frame_embeddings: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    matching: MatchingSettings,
    folder: Path,
) -> Rows:
    shown = alignments.filter(pl.col("presence") >= matching.min_presence, rank=1)
    picks = {
        (row["step"], row["phrase"]): row for row in _sharpened(shown, frame_embeddings, recordings, footage)
    }
    rows = [
        row | ({"confidence": 1.0} if row["choice"] else picks.get((row["step"], row["phrase"]), {}))
        for row in corrected(phrases, corrections).to_dicts()
    ]
    return with_pictures(rows, recordings, footage, folder)


@asset(
    STEP_PICTURES,
    group="pictures",
    checks=[checks.IN_ORDER, checks.COVERED, checks.CONFIDENT],
    drawing=previews.picture_sheet,
)
def step_pictures(recipes: pl.DataFrame, phrase_pictures: pl.DataFrame) -> Rows:
    best_first = phrase_pictures.sort(
        "step", pl.col("picture").is_null(), -pl.col("confidence"), "phrase", nulls_last=True
    )
    texts = recipes["steps"][0].struct.field("text")
    return best_first.unique("step", keep="first", maintain_order=True).with_columns(text=texts)


@asset(DISH_PICTURES, group="pictures", drawing=previews.picture_sheet)
def dish_pictures(
    recipes: pl.DataFrame,
    phrase_pictures: pl.DataFrame,
    corrections: pl.DataFrame,
    frame_embeddings: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    encoder: CachedEncoder,
    dish_bonus: Bonus,
    folder: Path,
) -> Rows:
    if chosen := corrections.filter(step=DISH_STEP).to_dicts():
        return with_pictures([row for row in chosen if row["choice"] != "none"], recordings, footage, folder)
    dish = dish_among(frame_embeddings, recipes["title"][0], phrase_pictures, encoder, dish_bonus)
    return with_pictures(dish.select("camera", "time_s").to_dicts(), recordings, footage, folder)


def dish_among(
    frames: pl.DataFrame, title: str, phrase_pictures: pl.DataFrame, encoder: CachedEncoder, bonus: Bonus
) -> pl.DataFrame:
    """The one frame that shows the dish, or none."""
    taken = phrase_pictures.drop_nulls("time_s")
    if taken.is_empty():
        return frames.clear()
    # The last step's picture may be the last frame that shows the dish, so the search starts before it.
    late = frames.filter(pl.col("time_s") > taken["time_s"].top_k(2).min())
    late = late.join(taken, ["camera", "time_s"], "anti", maintain_order="left")
    dish = unit(encoder.texts(dish_prompts(title)).astype("float32").mean(0))
    vectors, chores = matrix(late["embedding"]), encoder.vocabulary(CHORES)
    frame = dish_frame(dish, chores, vectors, late["sharpness"].to_numpy(), bonus.of(vectors))
    return late.clear() if frame is None else late[frame]


def _sharpened(
    picks: pl.DataFrame, seen: pl.DataFrame, recordings: pl.DataFrame, footage: Footage
) -> list[dict]:
    """Moves each pick that is blurrier than its camera's usual frame to the sharpest of the next few."""
    usual = dict(seen.group_by("camera").agg(pl.median("sharpness")).rows())
    moments: list[Moment] = picks.select("camera", "time_s").rows()
    own = {moment: sharpness(each) for moment, each in footage.thumbnails(recordings, moments).items()}
    indexes = {camera: camera_index(footage.clips(recordings), camera) for camera in usual}
    nearby = {
        (camera, time_s): [(camera, later_s) for later_s in times_just_after(indexes[camera], time_s)]
        for camera, time_s in moments
        if own[camera, time_s] < usual[camera]
    }
    thumbnails = footage.thumbnails(
        recordings, {moment for each in nearby.values() for moment in each} - set(own)
    )
    rows = []
    for row, moment in zip(picks.to_dicts(), moments, strict=True):
        rivals = {
            rival: sharpness(thumbnails.pop(rival)) for rival in nearby.get(moment, []) if rival in thumbnails
        }
        rivals[moment] = own[moment] * CLEARLY_SHARPER
        rows.append(row | {"time_s": max(rivals, key=rivals.__getitem__)[1]})
    return rows


def with_pictures(rows: list[dict], recordings: pl.DataFrame, footage: Footage, folder: Path) -> list[dict]:
    """Saves each row's frame or photo, under a name that changes only with its content."""
    frames = footage.pictures(
        recordings, [(row["camera"], row["time_s"]) for row in rows if row.get("camera")]
    )

    def saved(row: dict) -> str | None:
        content = (
            Path(row["photo"]).read_bytes()
            if row.get("photo")
            else frames.get((row["camera"], row["time_s"]))
        )
        if not content:
            return None
        (file := folder / f"{digest(content)[:16]}.jpg").write_bytes(content)
        return str(file)

    return [row | {"picture": saved(row)} for row in rows]
