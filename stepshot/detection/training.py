"""Trains an Ultralytics detector."""

import shutil
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stepshot.atomic import scratch_folder
from stepshot.detection.model import Detection
from stepshot.detection.offline import offline_ultralytics, ultralytics_folder
from stepshot.detection.yolo import load_model
from stepshot.detection.yolo_format import yolo_line
from stepshot.errors import StepshotError
from stepshot.progress import announce

FEWEST_PICTURES = 5
_HELD_OUT_EVERY = 5
_BATCH = 8


@dataclass(frozen=True)
class Trained:
    categories: list[str]
    pictures: int
    map50: float  # on the pictures that were held out


def train(
    examples: Mapping[Path, Sequence[Detection]], model: Path, epochs: int, side_px: int, weights: Path
) -> Trained:
    """Starts from `model`, which is weights or an architecture, and writes the file `weights`."""
    if (boxed := sum(map(bool, examples.values()))) < FEWEST_PICTURES:
        raise StepshotError(
            f"training needs {FEWEST_PICTURES} pictures with boxes and has {boxed}; "
            "add recipes filmed by a fixed camera, or set training.boxes to a folder of your own"
        )
    categories = sorted({thing.name for things in examples.values() for thing in things})
    with scratch_folder(ultralytics_folder()) as work, offline_ultralytics() as ultralytics:
        yolo = load_model(ultralytics, model)
        yolo.add_callback("on_train_epoch_end", lambda run: announce(f"Epoch {run.epoch + 1} of {epochs}"))
        metrics = yolo.train(
            data=_write_data_set(examples, categories, work),
            project=work,
            epochs=epochs,
            imgsz=side_px,
            # A kitchen gives few pictures, so every small batch takes a step, at a rate that suits any
            # number of classes. Left alone, Ultralytics would take an eighth of the steps, and far smaller.
            batch=_BATCH,
            nbs=_BATCH,
            optimizer="AdamW",
            lr0=0.002,
            warmup_bias_lr=0.0,
            mosaic=0.0,
            scale=0.2,
            val=False,  # until the last epoch
            plots=False,
            amp=False,  # Checking that it works downloads a model.
        )
        shutil.move(yolo.trainer.last, weights)
    return Trained(categories, len(examples), float(metrics.box.map50))


def _write_data_set(examples: Mapping[Path, Sequence[Detection]], categories: list[str], work: Path) -> Path:
    """A copy, because Ultralytics writes caches beside its labels and rewrites JPEGs that it finds faulty."""
    import yaml

    shuffled = sorted(examples, key=lambda file: (not examples[file], zlib.crc32(file.name.encode())))
    for number, picture in enumerate(shuffled):
        split = work / ("train" if number % _HELD_OUT_EVERY else "val")
        for kind in ("images", "labels"):
            (split / kind).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(picture, split / "images" / f"{number}{picture.suffix}")
        lines = [yolo_line(categories.index(thing.name), thing.box) for thing in examples[picture]]
        (split / "labels" / f"{number}.txt").write_text("".join(lines))
    description = {"path": str(work), "train": "train/images", "val": "val/images", "names": categories}
    (work / "data.yaml").write_text(yaml.safe_dump(description))
    return work / "data.yaml"
