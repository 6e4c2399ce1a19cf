"""A user's own recipes with photos, to train on."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field

from stepshot.json_lines import Photos, SomeText, Text, read_lines


@dataclass(frozen=True)
class Pair:
    title: str
    ingredients: list[str]
    steps: list[str]
    photo: Path


class _Line(BaseModel, defer_build=True):
    title: SomeText
    ingredients: list[Text] = []
    steps: list[Text] = Field(min_length=1)
    image: Photos


def read_pairs(file: Path) -> list[Pair]:
    """One for each photo, so a recipe whose image is null is left out."""
    lines = read_lines(file, _Line)
    return [Pair(line.title, line.ingredients, line.steps, photo) for line in lines for photo in line.image]
