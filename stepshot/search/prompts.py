"""What the encoder is asked. It was trained on captions, mostly English, and not on recipes."""

import re

from stepshot.language.model import Instruction
from stepshot.language.parse import parse_recipe
from stepshot.language.program.kitchen import faintness
from stepshot.language.program.nouns import category
from stepshot.recipes.model import Recipe, Step
from stepshot.search.facts import foods_in
from stepshot.search.words import Sense, is_japanese, words_of

_ASIDE = re.compile(r"\s*[(（](.*?)[)）]")
_VERSION = re.compile(r"\s+[IVX]+$")  # Carrot Cake II
_ENGLISH_ORDER = {"Ac": 0, "Af": 2, "Sf": 3}  # Things come at 1.
_COLOURS = {
    "茶": "brown",
    "飴": "caramelized",
    "黒": "black",
    "白": "white",
    "赤": "red",
    "黄": "yellow",
    "緑": "green",
}


def recipe_prompts(recipe: Recipe, program: list[Instruction]) -> list[str]:
    """Captions that a photo of the dish might have. Each errs in its own way, and their mean errs less."""
    title = _VERSION.sub("", recipe.title)
    name, gloss = _ASIDE.sub("", title) or title, _gloss(title)
    both = name if gloss in (name, None) else f"{name}, {gloss}"
    foods, steps = _foods(recipe, program), _english_steps(recipe, program)
    visible = sorted(foods, key=lambda food: faintness(category(food)))[:2]
    prompts = [
        f"a photo of {title}, a type of food.",
        f"{both} recipe",
        f"this is a photo of homemade {both}.",
        gloss or name,
        f"{both}. {steps[-1].split('. ')[-1]}",
        f"{name}. {' '.join(steps[-2:])}",
    ]
    of_foods = [f"{gloss or name} with {' and '.join(visible)}", f"a dish of {', '.join(foods)}"]
    return prompts + of_foods if foods else prompts


def moment_prompts(words: str) -> list[str]:
    """Japanese is asked for in English as well, which the encoder reads far better."""
    english = is_japanese(words) and (_as_instructions(words) or _word_by_word(words))
    return [words, english] if english else [words]


def _as_instructions(text: str) -> str:
    program = parse_recipe(Recipe("", "ja", [Step(text)]))["program"]
    sentences = [row["english"] for row in program if row["english"] and not row["implied"]]
    has_object = any(" " in sentence for sentence in sentences)
    return ", ".join(sentences) if has_object else ""


def _word_by_word(text: str) -> str:
    """For a description, which holds no instruction: 玉ねぎが茶色くなる gives "onion become brown"."""
    known = [sense for word in words_of(text) for sense in word.senses or _colour(word.text)]
    if not any(tag in ("F", "T") for tag, _ in known):
        return ""
    in_order = sorted(known, key=lambda sense: _ENGLISH_ORDER.get(sense[0], 1))
    return " ".join(dict.fromkeys(name for _, name in in_order))


def _colour(word: str) -> list[Sense]:
    return [("Sf", name)] if (name := _COLOURS.get(word.removesuffix("い").removesuffix("色"))) else []


def _gloss(title: str) -> str | None:
    """What kind of dish it is, for a name that the encoder may not know."""
    if is_japanese(title):
        return " ".join(foods_in(title)) or None
    return aside[1] if (aside := _ASIDE.search(title)) else None


def _foods(recipe: Recipe, program: list[Instruction]) -> list[str]:
    listed = [food for line in recipe.ingredients for food in foods_in(_ASIDE.sub("", line.text))[:1]]
    return list(dict.fromkeys(listed or [food for row in program for food in row.food_names]))


def _english_steps(recipe: Recipe, program: list[Instruction]) -> list[str]:
    translated = [row.english for row in program if row.english] if recipe.language == "ja" else []
    return translated or [step.text for step in recipe.steps]
