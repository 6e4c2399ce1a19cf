"""What the page may ask for."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, FiniteFloat, PositiveInt, StringConstraints

Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=60),
    AfterValidator(lambda name: " ".join(unicodedata.normalize("NFKC", name).split())),
]


class OfRecipe(BaseModel):
    recipe: str


class OfAnnotator(OfRecipe):
    annotator: Name


class KeyframeWanted(OfRecipe):
    index: int = Field(ge=0)


class FrameWanted(OfRecipe):
    camera: str
    time_s: FiniteFloat
    skip: int = 0
    side_px: int = Field(default=1280, ge=16, le=4096)


class Place(OfRecipe):
    """A step or a phrase of the recipe in the version that is on the screen."""

    version: str
    step: int
    phrase: PositiveInt | None = None


class Chosen(Place):
    choice: Literal["frame", "photo", "none", "reuse"]
    camera: str = ""
    time_s: FiniteFloat = 0
    id: str = ""


class Labelled(Place, OfAnnotator):
    step: PositiveInt


class Answer(BaseModel):
    frames: list[tuple[str, FiniteFloat]] | None


class Discarded(OfRecipe):
    id: str
