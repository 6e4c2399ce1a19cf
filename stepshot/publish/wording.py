"""The few words that a published recipe adds to the author's, in the recipe's language."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Wording:
    ingredients: str
    method: str
    notes: str
    recipes: str
    serves: str

    def servings(self, stated: str | None) -> str | None:
        """A bare number gets its unit; anything else is the author's own wording."""
        if stated and re.fullmatch(r"\d+(\s?[-–~〜～]\s?\d+)?", stated):
            return self.serves.format(stated)
        return stated


_WORDINGS = {
    "en": Wording("Ingredients", "Method", "Notes", "Recipes", "Serves {}"),
    "ja": Wording("材料", "作り方", "メモ", "レシピ", "{}人分"),
    "de": Wording("Zutaten", "Zubereitung", "Hinweise", "Rezepte", "{} Portionen"),
    "es": Wording("Ingredientes", "Preparación", "Notas", "Recetas", "{} raciones"),
    "fr": Wording("Ingrédients", "Préparation", "Notes", "Recettes", "{} portions"),
    "it": Wording("Ingredienti", "Preparazione", "Note", "Ricette", "{} porzioni"),
    "ko": Wording("재료", "만드는 법", "메모", "레시피", "{}인분"),
    "nl": Wording("Ingrediënten", "Bereiding", "Tips", "Recepten", "{} porties"),
    "pt": Wording("Ingredientes", "Modo de preparo", "Notas", "Receitas", "{} porções"),
    "zh": Wording("材料", "做法", "小贴士", "食谱", "{}人份"),
}


def wording_for(language: str) -> Wording:
    return _WORDINGS.get(language, _WORDINGS["en"])
