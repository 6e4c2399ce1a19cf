import json

import pytest

from stepshot.language.parse import parse_recipe
from stepshot.recipes.model import Ingredient, Recipe, Step


@pytest.mark.parametrize(
    ("language", "text", "food", "tool", "action"),
    [
        ("en", "🥕 Wash the carrot and grate into a bowl.", "carrot", "bowl", "grate"),
        ("ja", "🥕にんじんを洗い、ボウルにすりおろす。", "にんじん", "ボウル", "すりおろす"),
    ],
)
def test_the_json_of_a_recipe(language, text, food, tool, action):
    parsed = parse_recipe(Recipe("Salad", language, [Step(text)], [Ingredient(food)]))
    assert json.loads(json.dumps(parsed)) == parsed
    assert list(parsed) == ["title", "language", "ingredients", "steps", "program"]
    assert (parsed["title"], parsed["language"], parsed["ingredients"]) == ("Salad", language, [food])
    (step,) = parsed["steps"]
    tagged = {step["text"][entity["start"] : entity["end"]]: entity["tag"] for entity in step["entities"]}
    assert (tagged[food], tagged[tool]) == ("F", "T")
    second = step["phrases"][1]
    assert (second["action"], second["foods"], second["tools"]) == (action, [food], [tool])
    assert [row["action"] for row in parsed["program"]] == ["Clean", "Cut"]
