"""Everything that the text side finds in a recipe, as the JSON of `stepshot parse`."""

from dataclasses import asdict
from typing import Any

from stepshot.language.entities.find import English, find_entities
from stepshot.language.phrases import split_phrases
from stepshot.language.program.build import build_program
from stepshot.recipes.model import Recipe


def parse_recipe(recipe: Recipe, english: English = "trained") -> dict[str, Any]:
    entities = find_entities(recipe, english)
    phrases = split_phrases(recipe, entities)
    program = build_program(recipe, entities, phrases)
    steps: list[dict[str, Any]] = [
        {"text": step.text, "entities": [], "phrases": []} for step in recipe.steps
    ]
    for entity in entities:
        steps[entity.step - 1]["entities"].append(
            {
                "start": entity.start,
                "end": entity.end,
                "tag": entity.tag,
                "text": entity.text,
                "concept": entity.concept,
            }
        )
    for phrase, row in zip(phrases, (row for row in program if not row.implied), strict=True):
        steps[phrase.step - 1]["phrases"].append(
            {"text": phrase.text, "action": phrase.action, "foods": row.foods, "tools": row.tools}
        )
    return {
        "title": recipe.title,
        "language": recipe.language,
        "ingredients": [ingredient.text for ingredient in recipe.ingredients],
        "steps": steps,
        "program": [asdict(row) for row in program],
    }
