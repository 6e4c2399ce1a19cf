"""The transformer captioner, trained on captioned stills or on this corpus's recipes."""

from pathlib import Path

import numpy as np
import polars as pl

from assets.lineage.node import Job, Rows, asset
from assets.tables.draft import CAPTIONER_EXAMPLES, CAPTIONER_WEIGHTS
from resources.draft import TRAINED_WEIGHTS, TrainingLimits, examples_in
from resources.models import CachedEncoder
from resources.warehouse import Warehouse
from stepshot.draft.model import FRAMES_A_SEGMENT, Example, Segment
from stepshot.draft.stills import CaptionedStills
from stepshot.errors import StepshotError

TRAINING = Job("train_captioner", "Trains the transformer that can write a draft's sentences.")
READS = ("phrase_pictures", "cooking_programs", "frame_embeddings")
HELD_OUT = slice(4, None, 5)

_FRAMES_AROUND_PICTURES = """
    with nearest as (
        select recipe_id, step, phrase, camera, frames.time_s
        from phrase_pictures as pictures join frame_embeddings as frames using (recipe_id, camera)
        qualify row_number() over (
            partition by recipe_id, step, phrase order by abs(frames.time_s - pictures.time_s), frames.time_s
        ) <= 3
    )
    select recipe_id, english, list(embedding order by time_s)
    from nearest
    join frame_embeddings using (recipe_id, camera, time_s)
    join cooking_programs using (recipe_id, step, phrase)
    where english is not null and not implied
    group by recipe_id, step, phrase, english
    order by recipe_id, step, phrase
"""


@asset(CAPTIONER_EXAMPLES, group="draft", per_recipe=False, job=TRAINING, queries=READS)
def captioner_examples(
    captioned_stills: CaptionedStills | None, warehouse: Warehouse, encoder: CachedEncoder
) -> Rows:
    if not captioned_stills:
        found = warehouse.select(_FRAMES_AROUND_PICTURES, READS).rows()
        return [_row(Example(video, caption, Segment(np.array(frames)))) for video, caption, frames in found]
    unpictured = [{"video": each.video, "caption": each.caption} for each in captioned_stills.unpictured]
    return [*map(_row, examples_in(captioned_stills, encoder)), *unpictured]


@asset(CAPTIONER_WEIGHTS, group="draft", per_recipe=False, job=TRAINING)
def captioner_weights(
    captioner_examples: pl.DataFrame, captioner_limits: TrainingLimits, folder: Path
) -> Rows:
    from stepshot.draft.training import scores_of, train

    videos = captioner_examples.drop_nulls("frames")["video"].unique().sort()
    if videos.is_empty():
        raise StepshotError(
            "there is nothing to train the captioner on; give the corpus recipes that its videos show, "
            "or name a folder of captioned stills as `examples` under [draft] in settings.toml"
        )
    is_held_out = pl.col("video").is_in(videos.to_list()[HELD_OUT])
    taught, held_out = (
        captioner_examples.remove(is_held_out),
        _examples(captioner_examples.filter(is_held_out)),
    )
    examples, unpictured = _examples(taught), taught.filter(pl.col("frames").is_null())["caption"].to_list()
    model = train(examples, unpictured, captioner_limits.epochs, captioner_limits.most_words)
    model.save(weights := folder / TRAINED_WEIGHTS)
    sizes = {"examples": len(examples), "held_out": len(held_out), "words": len(model.vocabulary.words)}
    return [{"weights": str(weights)} | sizes | (scores_of(model, held_out) if held_out else {})]


def _row(example: Example) -> dict:
    frames = example.segment.vectors[example.segment.three].ravel().tolist()
    return {"video": example.video, "caption": example.caption, "frames": frames}


def _examples(rows: pl.DataFrame) -> list[Example]:
    pictured = rows.drop_nulls("frames")
    return [
        Example(video, caption, Segment(frames.reshape(FRAMES_A_SEGMENT, -1)))
        for (video, caption), frames in zip(
            pictured.select("video", "caption").rows(), pictured["frames"].to_numpy(), strict=True
        )
    ]
