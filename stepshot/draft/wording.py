"""A gist as an imperative sentence."""

import re
from collections.abc import Sequence
from typing import Literal

from stepshot.draft.repertoire import Food, Gist

Language = Literal["en", "ja"]

_WITH_VESSEL = re.compile(r"\[(.*)\]")
_OF_COOKED_RICE = ("fry", "place", "serve", "shape")  # Japanese has another word for it.


def sentence(gist: Gist, language: Language) -> str:
    pattern = gist.action.english if language == "en" else gist.action.japanese
    pattern = _WITH_VESSEL.sub(r"\1" if gist.vessel else "", pattern)
    named = listed(gist.foods, language)
    if language == "ja":
        if gist.action.name in _OF_COOKED_RICE:
            named = re.sub(r"(?<![^と、])米(?![^と、])", "ご飯", named)
        return pattern.format(foods=named, vessel=gist.vessel and gist.vessel.japanese) + "。"
    return pattern.format(foods=f"the {named}", bare=named, vessel=gist.vessel and gist.vessel.english) + "."


def listed(foods: Sequence[Food], language: Language) -> str:
    if language == "ja":
        return ("と" if len(foods) == 2 else "、").join(food.japanese for food in foods)
    *others, last = (food.english for food in foods)
    return f"{', '.join(others)} and {last}" if others else last
