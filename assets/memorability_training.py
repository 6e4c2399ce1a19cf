"""The memorability head that has been taught the user's own photos and footage."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from assets.lineage.node import Job, Rows, asset
from assets.tables.memorability import MEMORABILITY_WEIGHTS
from resources.memorability import TRAINED_HEAD, HeadPlan, photo_examples
from resources.models import CachedEncoder
from resources.warehouse import Warehouse
from stepshot.errors import StepshotError
from stepshot.memorability.augmentation import similar_neighbours, ten_crops
from stepshot.memorability.head import Head
from stepshot.memorability.training import (
    FOLDS,
    Example,
    fit,
    held_out_scores,
    pictures_of,
    spearman,
    variance_of,
)

TRAINING = Job("train_memorability", "Adapts the memorability head to the games played on this corpus.")
READS = ("recordings", "frame_embeddings")


@asset(MEMORABILITY_WEIGHTS, group="memorability", per_recipe=False, job=TRAINING, queries=READS)
def memorability_weights(
    game_results: pl.DataFrame,
    head_plan: HeadPlan,
    warehouse: Warehouse,
    encoder: CachedEncoder,
    folder: Path,
) -> Rows:
    head = head_plan.start
    row: dict = {"photos": len(head_plan.photos), "games": 0, "frames": 0, "views": 0}
    if head_plan.photos:
        photos = photo_examples(head_plan.photos, encoder)
        row["photos_spearman"] = spearman(held_out_scores(head, photos), photos)
        head = _credited(fit(head, photos), f"{len(photos)} of your photos")

    answers = telling_answers(game_results)
    frames = list(_examples(target_scores(answers), head_plan, warehouse, encoder))
    if len(frames) >= FOLDS:
        row |= {
            "games": answers["game_id"].n_unique(),
            "frames": len(frames),
            "views": sum(len(each.views) for each in frames),
            "spearman_before": spearman(head.scores(pictures_of(frames)), frames),
            "spearman_after": spearman(held_out_scores(head, frames), frames),
        }
        head = _credited(fit(head, frames), f"{row['games']} of your games")
    elif not head_plan.photos:
        raise StepshotError(
            "there is nothing to learn from: no game on this footage has a vigilance of 0.5 or more and "
            "both remembered and forgotten targets; play the memory game in `stepshot review`"
        )
    (folder / TRAINED_HEAD).write_bytes(head.to_bytes())
    return [
        row
        | {"trained_on": head.trained_on, "augmentation": head_plan.augmentation}
        | {"weights": str(folder / TRAINED_HEAD)}
    ]


def telling_answers(game_results: pl.DataFrame) -> pl.DataFrame:
    """Pressing at everything passes the vigilance test, but says nothing of which frames stay in mind."""
    return game_results.filter("counts", pl.col("detected").n_unique().over("game_id") > 1)


def target_scores(answers: pl.DataFrame) -> pl.DataFrame:
    """Hit rates, as if all players were equally good. Otherwise a keen player's targets would all gain."""
    hit = pl.col("detected").cast(pl.Float64)
    return (
        answers.with_columns(score=hit - hit.mean().over("game_id") + hit.mean())
        .group_by("recipe_id", "camera", "time_s", maintain_order=True)
        .agg(pl.mean("score"), players=pl.len())
        .sort("recipe_id", "camera", "time_s")
    )


def _credited(head: Head, source: str) -> Head:
    return replace(head, trained_on=" and ".join(filter(None, [head.trained_on, source])))


def _examples(
    targets: pl.DataFrame, plan: HeadPlan, warehouse: Warehouse, encoder: CachedEncoder
) -> Iterator[Example]:
    recordings, key_frames = (
        warehouse.select(f"from {table} semi join game_results using (recipe_id)", [table, "game_results"])
        for table in READS
    )
    for (recipe_id, camera), own in targets.group_by("recipe_id", "camera", maintain_order=True):
        others = key_frames.filter(recipe_id=recipe_id, camera=camera).sort("time_s")
        if others.is_empty():
            raise StepshotError(f"{recipe_id} has no frame_embeddings; materialize that first")
        # From the footage, since a target need no longer be a key frame once the sampling has changed.
        thumbnails = plan.footage(recipe_id).thumbnails(
            recordings.filter(recipe_id=recipe_id), own.select("camera", "time_s").rows()
        )
        for time_s, score, players in own.select("time_s", "score", "players").rows():
            if thumbnail := thumbnails.get((camera, time_s)):
                views = _views(thumbnail, time_s, others, plan.augmentation, encoder)
                yield Example(views, score, variance_of(players))


def _views(
    thumbnail: bytes, time_s: float, others: pl.DataFrame, augmentation: str, encoder: CachedEncoder
) -> np.ndarray:
    window = tuple(others["window"][0])
    shown = [(thumbnail, window), *(ten_crops(thumbnail, window) if augmentation == "ten_crops" else [])]
    views = encoder.frames(*zip(*shown, strict=True))[:, 0].astype(np.float32)
    if augmentation != "temporal":
        return views
    vectors = np.stack(list(others["embedding"].to_numpy()))
    return np.vstack(
        [views, vectors[similar_neighbours(time_s, views[0], others["time_s"].to_numpy(), vectors)]]
    )
