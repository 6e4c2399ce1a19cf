"""What a published recipe shows and in what order, whichever format it is set in."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from stepshot.publish.model import IllustratedRecipe, IllustratedStep
from stepshot.publish.pictures import Picture, PictureStore
from stepshot.publish.wording import Wording, wording_for
from stepshot.recipes.model import Recipe
from stepshot.recipes.prose import has_amount


@dataclass(frozen=True)
class Figure:
    picture: Picture
    caption: str | None  # the action shown, where the step has several pictures


@dataclass(frozen=True)
class StepBlock:
    number: int
    text: str
    heading: str | None  # of the section that this step opens
    picture: Picture | None
    figures: list[Figure]  # in the order of the actions, `picture` among them

    @property
    def widest(self) -> Figure | None:
        """Figures stand in pairs. Of an odd number one has a row to itself: if it can, the step's own."""
        if len(self.figures) % 2 == 0:
            return None
        return next(
            (figure for figure in self.figures[::2] if figure.picture == self.picture), self.figures[0]
        )


@dataclass(frozen=True)
class IngredientGroup:
    name: str | None
    rows: list[tuple[str, str]]  # the text and, where it is set apart at the right, the amount


@dataclass(frozen=True)
class Layout:
    recipe: Recipe
    wording: Wording
    servings: str | None
    dish: Picture | None
    groups: list[IngredientGroup]
    steps: list[StepBlock]

    @property
    def cover(self) -> Picture | None:
        """The dish or, failing that, the last picture, which is the nearest to it."""
        return self.dish or next((step.picture for step in reversed(self.steps) if step.picture), None)


def lay_out(illustrated: IllustratedRecipe, pictures: Path, *, resized: bool = False) -> Layout:
    """Arranges the recipe, and writes the pictures that it shows into the folder `pictures`."""
    store = PictureStore(pictures, resized=resized)
    recipe = illustrated.recipe
    steps = []
    section = None
    for number, step, shown in illustrated.numbered():
        picture = store.add(shown.picture, step_stem(number)) if shown.picture else None
        figures = _figures(shown, picture, store, step_stem(number))
        steps.append(
            StepBlock(number, step.text, step.section if step.section != section else None, picture, figures)
        )
        section = step.section
    wording = wording_for(recipe.language)
    dish = store.add(illustrated.dish, "dish") if illustrated.dish else None
    return Layout(recipe, wording, wording.servings(recipe.servings), dish, _groups(recipe), steps)


def step_stem(number: int) -> str:
    return f"step-{number:02}"


def _figures(shown: IllustratedStep, own: Picture | None, store: PictureStore, stem: str) -> list[Figure]:
    """A step without a picture shows none of its phrases' either: someone may have chosen "no picture"."""
    if own is None:
        return []
    captions: dict[Picture, list[str]] = {}
    for number, phrase in enumerate(shown.phrases, 1):
        if phrase.picture:
            captions.setdefault(store.add(phrase.picture, f"{stem}-{number}"), []).append(phrase.text)
    if own not in captions:
        captions = {own: [], **captions}
    if len(captions) == 1:
        return [Figure(own, None)]
    return [Figure(picture, " · ".join(map(_caption, texts)) or None) for picture, texts in captions.items()]


def _caption(phrase: str) -> str:
    text = phrase.strip(" ,;.、。")
    return text[:1].upper() + text[1:]


def _groups(recipe: Recipe) -> list[IngredientGroup]:
    return [
        IngredientGroup(name, [_row(ingredient.text, recipe.language) for ingredient in members])
        for name, members in groupby(recipe.ingredients, key=lambda ingredient: ingredient.group)
    ]


def _row(text: str, language: str) -> tuple[str, str]:
    """Japanese recipes set the name at the left and the amount at the right."""
    name, _, amount = text.rpartition(" ")
    return (
        (name, amount) if language == "ja" and name and has_amount(amount.partition("（")[0]) else (text, "")
    )
