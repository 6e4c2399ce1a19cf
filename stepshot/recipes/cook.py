"""Reads Cooklang, through the format's own parser."""

from pathlib import Path
from typing import TYPE_CHECKING

from stepshot.errors import BadInput
from stepshot.recipes.model import Ingredient, Recipe, Step
from stepshot.recipes.prose import is_japanese, tidy
from stepshot.recipes.written import MAX_CHARACTERS

if TYPE_CHECKING:
    import cooklang


def read_cooklang(text: str, path: Path) -> Recipe:
    import cooklang

    if len(text) > MAX_CHARACTERS:
        raise BadInput(path, f"is over the limit of {MAX_CHARACTERS} characters; keep one recipe in a file")
    try:
        parsed = cooklang.parse(text)
    except cooklang.CooklangError as error:
        raise BadInput(path, f"is not valid Cooklang: {tidy(str(error))}") from None
    return Recipe(
        title=parsed.title or "",
        language="und",
        steps=[
            Step(tidy(step.text), section.name)
            for section in parsed.sections
            for step in section.steps
            if not _only_lists(step)
        ],
        ingredients=_ingredients(parsed),
        description=parsed.description,
        servings=str(parsed.servings) if parsed.servings else None,
        notes=[tidy(note.text) for note in parsed.notes],
    )


def _only_lists(step: "cooklang.Step") -> bool:
    """Whether the paragraph declares ingredients and says nothing to do with them."""
    import cooklang

    words = "".join(item.value for item in step.items if isinstance(item, cooklang.TextItem))
    return not words.strip(" ,、-") and not step.timers


def _ingredients(parsed: "cooklang.Recipe") -> list[Ingredient]:
    """Each use that has an amount, and once each ingredient that never has one."""
    listed = {ingredient.name for ingredient in parsed.ingredients if ingredient.quantity}
    ingredients = []
    for ingredient in parsed.ingredients:
        if ingredient.quantity or ingredient.name not in listed:
            listed.add(ingredient.name)
            ingredients.append(Ingredient(_ingredient_text(ingredient)))
    return ingredients


def _ingredient_text(ingredient: "cooklang.Ingredient") -> str:
    name, amount, note = ingredient.name, str(ingredient.quantity or ""), ingredient.note
    if is_japanese(name):
        unit = ingredient.quantity.unit if ingredient.quantity else None
        if unit in ("大さじ", "小さじ", "カップ"):
            amount = unit + amount.removesuffix(unit)
        return tidy(f"{name}{f'（{note}）' if note else ''} {amount.replace(' ', '')}")
    return tidy(f"{amount} {name}{f', {note}' if note else ''}")
