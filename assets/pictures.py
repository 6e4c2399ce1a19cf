"""The chosen frames, at full size."""

from pathlib import Path

import polars as pl

from assets import checks, previews
from assets.lineage.node import Rows, asset
from assets.rows import matrix
from assets.tables.matching import DISH_PICTURES, PHRASE_PICTURES, STEP_PICTURES
from resources.digests import digest
from resources.footage import Footage
from resources.models import CachedEncoder
from resources.settings import MatchingSettings


@asset(PHRASE_PICTURES, group="pictures")
def phrase_pictures(
    phrases: pl.DataFrame,
    alignments: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    matching: MatchingSettings,
    folder: Path,
) -> Rows:
    picks = alignments.filter(pl.col("rank") == 1, pl.col("presence") >= matching.min_presence)
    pictured = _with_pictures(picks, recordings, footage, folder)
    return phrases.join(pictured, ["step", "phrase"], "left", maintain_order="left")


@asset(
    STEP_PICTURES,
    group="pictures",
    checks=[checks.IN_ORDER, checks.COVERED, checks.CONFIDENT],
    drawing=previews.picture_sheet,
)
def step_pictures(recipes: pl.DataFrame, phrase_pictures: pl.DataFrame) -> Rows:
    surest_first = phrase_pictures.sort(
        "step", "confidence", descending=[False, True], nulls_last=True, maintain_order=True
    )
    texts = recipes["steps"][0].struct.field("text")
    return surest_first.unique("step", keep="first", maintain_order=True).with_columns(text=texts)


@asset(DISH_PICTURES, group="pictures", drawing=previews.picture_sheet)
def dish_pictures(
    recipes: pl.DataFrame,
    frame_embeddings: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    encoder: CachedEncoder,
    folder: Path,
) -> Rows:
    late = frame_embeddings.tail(frame_embeddings.height // 3 + 1)
    query = encoder.texts([f"a finished dish of {recipes['title'][0]}, served"])[0]
    return _with_pictures(
        late[int((matrix(late["embedding"]) @ query).argmax())], recordings, footage, folder
    )


def _with_pictures(
    picks: pl.DataFrame, recordings: pl.DataFrame, footage: Footage, folder: Path
) -> pl.DataFrame:
    moments = picks.select("camera", "time_s").rows()
    pictures = footage.pictures(recordings, moments)
    files = [folder / f"{digest(pictures[moment])[:16]}.jpg" for moment in moments]
    for file, moment in zip(files, moments, strict=True):
        file.write_bytes(pictures[moment])
    return picks.with_columns(picture=pl.Series(map(str, files), dtype=pl.String))
