"""A folder of captioned stills to train on.

Each line of `stills.jsonl` has `video`, the caption as `en`, and as `image` a picture's path or a list of
them in order. The lines of `steps.jsonl`, which is optional, have no `image`.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from stepshot.errors import BadInput
from stepshot.recipes.text_file import read_text
from stepshot.video.stills import load_still
from stepshot.vision.thumbnails import thumbnail_size, to_thumbnail

MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class Captioned:
    video: str
    caption: str
    pictures: tuple[Path, ...]


@dataclass(frozen=True)
class CaptionedStills:
    pictured: list[Captioned]
    unpictured: list[Captioned]


class _Line(BaseModel, coerce_numbers_to_str=True):
    video: str
    en: str = Field(min_length=1)
    image: str | list[str] = []


def read_stills(folder: Path) -> CaptionedStills:
    steps = folder / "steps.jsonl"
    lines = _read(folder / "stills.jsonl") + (_read(steps) if steps.exists() else [])
    pictured = [line for line in lines if line.pictures]
    said = {(line.video, line.caption) for line in pictured}
    return CaptionedStills(pictured, [line for line in lines if (line.video, line.caption) not in said])


def thumbnail_of(picture: Path) -> bytes:
    if not (still := load_still(picture, 0)):
        raise BadInput(picture, "is damaged, or is not a picture")
    return to_thumbnail(np.asarray(still.pixels(*thumbnail_size(*still.preview.size))))


def _read(file: Path) -> list[Captioned]:
    lines = enumerate(read_text(file, MAX_BYTES).split("\n"), 1)
    return [_captioned(text, file, number) for number, text in lines if text.strip()]


def _captioned(text: str, file: Path, number: int) -> Captioned:
    try:
        line = _Line.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(
            file, ": ".join([f"line {number}", *map(str, first["loc"][:1]), first["msg"]])
        ) from None
    pictures = tuple(
        file.parent / name for name in ([line.image] if isinstance(line.image, str) else line.image)
    )
    if missing := [picture for picture in pictures if not picture.is_file()]:
        raise BadInput(file, f"line {number}: there is no {missing[0]}")
    return Captioned(line.video, line.en, pictures)
