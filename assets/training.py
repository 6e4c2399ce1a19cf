"""The detector that has been taught this kitchen."""

from pathlib import Path

import polars as pl

from assets.lineage.node import Rows, asset
from assets.tables.paper import DETECTOR_WEIGHTS
from assets.training_boxes import TRAINING
from resources.training import TRAINED_WEIGHTS, TrainingPlan
from stepshot.detection.model import Detection
from stepshot.detection.training import train


@asset(DETECTOR_WEIGHTS, group="paper", per_recipe=False, job=TRAINING)
def detector_weights(training_boxes: pl.DataFrame, training_plan: TrainingPlan, folder: Path) -> Rows:
    examples: dict[Path, list[Detection]] = {Path(picture): [] for picture in training_boxes["picture"]}
    boxes = training_boxes.drop_nulls("category")[
        "picture", "category", "probability", "x0", "y0", "x1", "y1"
    ]
    for picture, category, probability, *box in boxes.rows():
        examples[Path(picture)].append(Detection(category, probability, tuple(box)))
    weights = folder / TRAINED_WEIGHTS
    trained = train(examples, training_plan.model, training_plan.epochs, training_plan.side_px, weights)
    return [vars(trained) | {"weights": str(weights)}]
