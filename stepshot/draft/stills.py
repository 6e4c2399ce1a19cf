"""A folder of captioned stills to train on: `stills.jsonl`, and more captions in `steps.jsonl`."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from stepshot.json_lines import Photos, SomeText, read_lines


@dataclass(frozen=True)
class Captioned:
    video: str
    caption: str
    pictures: tuple[Path, ...] = ()  # in order


@dataclass(frozen=True)
class CaptionedStills:
    pictured: list[Captioned]
    unpictured: list[Captioned]


class _Step(BaseModel, coerce_numbers_to_str=True, defer_build=True):
    video: SomeText
    en: SomeText


class _Still(_Step):
    image: Photos


def read_stills(folder: Path) -> CaptionedStills:
    lines = [
        Captioned(each.video, each.en, each.image) for each in read_lines(folder / "stills.jsonl", _Still)
    ]
    if (steps := folder / "steps.jsonl").exists():
        lines += [Captioned(each.video, each.en) for each in read_lines(steps, _Step)]
    pictured = [line for line in lines if line.pictures]
    said = {(line.video, line.caption) for line in pictured}
    return CaptionedStills(pictured, [line for line in lines if (line.video, line.caption) not in said])
