"""The boxes that the detector is taught."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from assets.detections import detection_row
from assets.key_objects import vocabulary_of
from assets.lineage.node import Job, Rows, asset
from assets.rows import from_rows
from assets.tables.paper import TRAINING_BOXES
from resources.detectors import Frames
from resources.digests import digest
from resources.models import CachedEncoder
from resources.training import Examples
from resources.warehouse import Warehouse
from stepshot.detection import open_vocabulary
from stepshot.detection.categories import category_of
from stepshot.detection.model import Detection
from stepshot.detection.self_labelling import close_up, things_in_view
from stepshot.detection.yolo_format import read_boxes
from stepshot.errors import BadInput
from stepshot.touch.events import TouchEvent
from stepshot.vision.thumbnails import to_jpeg

READS = ("touch_events", "phrase_vectors", "recordings")
LARGEST_SIDE_PX = 1280  # No stock YOLO model is trained on more.

Example = tuple[str, bytes, list[Detection]]  # its source, a JPEG and its boxes
TRAINING = Job("train_detector", "Teaches an Ultralytics detector this kitchen.")


@asset(TRAINING_BOXES, group="paper", per_recipe=False, job=TRAINING, queries=READS)
def training_boxes(examples: Examples, warehouse: Warehouse, encoder: CachedEncoder, folder: Path) -> Rows:
    found = _drawn(examples.boxes) if examples.boxes else _self_labelled(examples, warehouse, encoder)
    rows = []
    for source, jpeg, things in found:
        if not (file := folder / f"{digest(jpeg)[:16]}.jpg").exists():
            file.write_bytes(jpeg)
            boxes = [detection_row(thing) | {"category": category_of(thing.name)} for thing in things]
            rows += [{"source": source, "picture": str(file)} | box for box in boxes or [{}]]
    return rows


def _drawn(boxes: Path) -> Iterator[Example]:
    for file, things in read_boxes(boxes).items():
        try:
            jpeg = _upright(file.read_bytes())
        except OSError:
            raise BadInput(file, "cannot be read as a picture; replace or remove it") from None
        yield file.relative_to(boxes).as_posix(), jpeg, things


def _self_labelled(examples: Examples, warehouse: Warehouse, encoder: CachedEncoder) -> Iterator[Example]:
    events, phrases, recordings = (warehouse.select(f"from {table}", [table]) for table in READS)
    for (recipe_id, camera), rows in events.group_by("recipe_id", "camera", maintain_order=True):
        if not (vocabulary := vocabulary_of(phrases.filter(recipe_id=recipe_id))):
            continue
        seen = from_rows(TouchEvent, rows.drop("recipe_id", "camera", "moment"))
        moments = rows.select("camera", time_s="keyframe_s")
        frames = Frames(moments, recordings.filter(recipe_id=recipe_id), examples.footage(recipe_id))
        named = _named_regions(seen, frames, vocabulary, encoder)
        sure = [thing if thing.probability >= examples.least_probability else None for thing in named]
        in_view = things_in_view(seen, sure)
        for event, jpeg in zip(seen, frames.pictures(), strict=True):
            if things := in_view.pop(event.keyframe_s, None):
                yield f"{recipe_id}/{camera}", _upright(jpeg), things


def _named_regions(
    events: list[TouchEvent], frames: Frames, vocabulary: list[str], encoder: CachedEncoder
) -> Iterator[Detection]:
    close_ups = [close_up(jpeg, event.box) for jpeg, event in zip(frames.pictures(), events, strict=True)]
    prompts = encoder.texts(open_vocabulary.prompts(vocabulary))
    chances = open_vocabulary.chances(encoder.frames(close_ups)[:, 0], prompts)
    for event, row in zip(events, chances, strict=True):
        yield Detection(vocabulary[row.argmax()], float(row.max()), event.box)


def _upright(content: bytes) -> bytes:
    """Labelling tools show a photo turned as its EXIF says, and that is what their boxes refer to."""
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGB")
    picture.thumbnail((LARGEST_SIDE_PX, LARGEST_SIDE_PX))
    return to_jpeg(picture)
