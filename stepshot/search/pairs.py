"""A user's own recipes with photos, to train on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from stepshot.errors import BadInput
from stepshot.recipes.languages import language_of
from stepshot.recipes.model import Ingredient, Recipe, Step
from stepshot.recipes.text_file import read_text

MAX_BYTES = 100_000_000

_Text = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]


@dataclass(frozen=True)
class Pair:
    recipe: Recipe
    photo: Path


class _Line(BaseModel):
    title: _Text = Field(min_length=1)
    ingredients: list[_Text] = []
    steps: list[_Text] = Field(min_length=1)
    image: str | None


def read_pairs(path: Path) -> list[Pair]:
    """From JSON Lines. A recipe whose image is null is left out."""
    pairs = []
    for number, text in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        if text.strip() and (line := _parsed(text, path, number)).image:
            steps, ingredients = list(map(Step, line.steps)), list(map(Ingredient, line.ingredients))
            recipe = Recipe(line.title, language_of(" ".join(line.steps)), steps, ingredients)
            pairs.append(Pair(recipe, path.parent / line.image))
    return pairs


def _parsed(text: str, path: Path, number: int) -> _Line:
    try:
        return _Line.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"][:1]), first["msg"]])
        advice = "each line is one JSON object with title, ingredients, steps and image"
        raise BadInput(path, f"line {number}: {cause}; {advice}") from None
