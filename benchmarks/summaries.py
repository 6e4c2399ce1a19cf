"""The part of `benchmarks.memorability` that asks whether the score helps on cooking footage."""

import io
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from assets.memorability import candidates
from assets.pictures import dish_among
from assets.rows import matrix
from pipelines.review.quick_updater import QuickUpdater
from resources.corpus import open_corpus
from resources.models import CachedEncoder
from resources.photos import whole_vectors
from stepshot.memorability.augmentation import similar_neighbours
from stepshot.memorability.bonus import Bonus
from stepshot.memorability.head import shipped_head
from stepshot.memorability.summary import Weights, summary_of
from stepshot.recipes.labels import read_labels
from stepshot.vision.contact_sheet import contact_sheet

LENGTHS = (4, 6, 8)
DISH_WEIGHTS = (0, 0.5, 1, 10)
TILE_PX = (320, 180)
# The narrations' verbs that change food, as against fetching, tidying and washing.
COOKING_VERBS = r"^(chop|cut|mix|peel|pour|scoop|slice|spoon|sprinkle|squeeze|stir)\b"


def kitchen12(
    data: Path, goal: str, *others: str
) -> Iterator[tuple[str, pl.DataFrame, dict[str, pl.DataFrame]]]:
    """Each recipe's key frames with their thumbnails and scores, and its other tables."""
    updater = QuickUpdater(open_corpus(data / "kitchen12" / "en"), [goal])
    for recipe_id in updater.corpus.recipe_ids():
        updater.update_quickly(recipe_id, goal)
        tables = updater.read(recipe_id, ["frame_embeddings", "keyframes", *others])
        frames = tables["frame_embeddings"].join(tables["keyframes"], ["camera", "time_s"]).sort("time_s")
        yield recipe_id, frames.with_columns(score=shipped_head().scores(matrix(frames["embedding"]))), tables


def summaries(frames: pl.DataFrame, length: int, encoder: CachedEncoder) -> dict[str, list[int]]:
    own = candidates(frames, encoder)
    stretches = np.array_split(np.arange(frames.height), length)
    return {
        "Evenly spaced": [int(stretch[len(stretch) // 2]) for stretch in stretches],
        "The most memorable": sorted(np.argsort(-own.memorability)[:length].tolist()),
        "The most memorable of each stretch": summary_of(own, length, Weights(1, 0, 0, 0, 0)),
    } | {
        f"Stepshot, memorability weighing {weight}": summary_of(own, length, Weights(weight))
        for weight in (0, 0.25, 1)
    }


def measure_summaries(data: Path, encoder: CachedEncoder, sheets: Path | None) -> None:
    cooking = pl.read_csv(data / "kitchen12" / "narrations.csv").filter(
        pl.col("verb").str.contains(COOKING_VERBS)
    )
    totals, neighbours = defaultdict(list), []
    for recipe_id, frames, _ in kitchen12(data, "frame_embeddings"):
        vectors, times_s = matrix(frames["embedding"]), frames["time_s"].to_numpy()
        neighbours += [
            similar_neighbours(*each, times_s, vectors).sum() for each in zip(times_s, vectors, strict=True)
        ]
        labels = read_labels(data / "kitchen12" / "en" / recipe_id / "labels.csv")
        labels = [each for each in labels if each.start_s is not None]
        actions = cooking.filter(recipe_id=recipe_id).select("start_s", "end_s").rows()
        for name, chosen in (
            each for length in LENGTHS for each in summaries(frames, length, encoder).items()
        ):
            nearest = [
                min((max(it.start_s - at, at - it.end_s), it.step) for it in labels) for at in times_s[chosen]
            ]
            steps = {step for distance_s, step in nearest if distance_s <= 3}
            cooks = [any(start - 1 <= at <= end + 1 for start, end in actions) for at in times_s[chosen]]
            totals[name].append((len(chosen), len(steps), sum(cooks), frames["score"][chosen].sum()))
        if sheets:
            shown = summaries(frames, 6, encoder).items()
            tiles = [(io.BytesIO(frames["thumbnail"][at]), name) for name, chosen in shown for at in chosen]
            (sheets / f"{recipe_id}.jpg").write_bytes(contact_sheet(tiles, TILE_PX, 6))

    print(
        f"Summaries of {LENGTHS} frames: frames, those that add a step, those that show cooking, mean score"
    )
    for name, rows in totals.items():
        count, steps, cooks, score = np.sum(rows, 0)
        print(f"  {name}: {count:.0f}, {steps / count:.0%}, {cooks / count:.0%}, {score / count:.3f}")
    print(f"Key frames with similar neighbours: {np.mean(np.array(neighbours) > 0):.0%}")
    print(f"Similar neighbours a key frame: {np.mean(neighbours):.1f}")


def measure_dishes(data: Path, encoder: CachedEncoder, sheets: Path | None) -> None:
    tiles, picks, scores = [], [], []
    for recipe_id, frames, tables in kitchen12(data, "phrase_pictures", "recipes", "phrase_pictures"):
        scores += frames["score"].to_list()
        title, taken = tables["recipes"]["title"][0], tables["phrase_pictures"]
        dishes = [
            dish_among(frames, title, taken, encoder, Bonus(shipped_head(), each)) for each in DISH_WEIGHTS
        ]
        if dishes[0].height:
            picks.append([dish["time_s"][0] for dish in dishes])
            tiles += [(io.BytesIO(dish["thumbnail"][0]), recipe_id) for dish in dishes]
    changed = dict(
        zip(DISH_WEIGHTS, (np.array(picks) != np.array(picks)[:, :1]).sum(0).tolist(), strict=True)
    )
    print(f"Of {len(picks)} dish pictures, so many change at each dish_weight: {changed}")
    if sheets:
        (sheets / "dishes.jpg").write_bytes(contact_sheet(tiles, TILE_PX, len(DISH_WEIGHTS)))

    photos = np.stack(list(whole_vectors(encoder, sorted((data / "dishes" / "images").iterdir()))))
    wins = shipped_head().scores(photos)[:, None] > np.array(scores)
    print(f"A photo of a finished dish outscores a key frame in {wins.mean():.0%} of pairs")
