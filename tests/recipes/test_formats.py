import json
import re

import pytest

from stepshot.errors import BadInput
from stepshot.recipes.files import find_recipe
from stepshot.recipes.model import Ingredient, Step
from stepshot.recipes.read import MAX_STEPS, read_recipe

STEPS = ["Trim the leeks.", "Braise them & serve."]


def schema(instructions):
    return {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": "Leeks",
        "recipeIngredient": ["2 leeks"],
        "recipeInstructions": instructions,
    }


def step(text):
    return {"@type": "HowToStep", "name": "A summary", "text": text}


@pytest.mark.parametrize(
    "instructions",
    [
        STEPS,
        [step(text) for text in STEPS],
        [{"@type": "HowToSection", "name": "Leeks", "itemListElement": [step(text) for text in STEPS]}],
        "\n".join(STEPS),
        "1. Trim the leeks. 2. Braise them &amp; serve.",
        "<ol><li>Trim the <b>leeks</b>.</li><li>Braise them &amp;amp; serve.</li></ol>",
    ],
)
def test_schema_org_as_json_and_in_a_page(read, instructions):
    text = json.dumps(
        {"@context": "https://schema.org", "@graph": [{"@type": "Person"}, schema(instructions)]}
    )
    recipe = read(text, "recipe.json")
    assert (recipe.title, recipe.ingredients) == ("Leeks", [Ingredient("2 leeks")])
    assert [each.text for each in recipe.steps] == STEPS
    assert read(f'<html><script type="application/ld+json">{text}</script></html>', "recipe.html") == recipe


def test_page_without_data_is_read_by_its_headings(read):
    recipe = read(
        "<nav><ul><li>Home</li></ul></nav><h1>Leeks</h1><h2>Ingredients</h2><ul><li>2 leeks</li></ul>"
        "<h2>Method</h2><ol><li><p>Trim the leeks.</p></li><li>Braise them &amp; serve.</li></ol>"
        "<h2>Comments</h2><ol><li>Lovely.</li></ol>",
        "recipe.html",
    )
    assert (recipe.title, recipe.ingredients, recipe.steps) == (
        "Leeks",
        [Ingredient("2 leeks")],
        [*map(Step, STEPS)],
    )


def test_page_whose_data_lacks_steps_is_read_by_its_sites_rules(read):
    steps = "".join(f'<div class="wprm-recipe-instruction-text">{text}</div>' for text in STEPS)
    recipe = read(
        '<link rel="canonical" href="https://bakedbree.com/leeks">'
        f'<script type="application/ld+json">{json.dumps(schema([]))}</script>{steps}',
        "recipe.html",
    )
    assert (recipe.title, recipe.steps) == ("Leeks", [*map(Step, STEPS)])


def test_cooklang(read):
    recipe = read(
        "---\nservings: 2\n---\n> Best in March.\n\n= Base\nTrim the @leeks{2}(washed). -- why?\n\n"
        "Braise in @olive oil{2%tbsp} in a #pan for ~{10%minutes}, turning the @leeks.",
        "braised_leeks.cook",
    )
    assert (recipe.title, recipe.servings, recipe.notes) == ("Braised leeks", "2", ["Best in March."])
    assert [each.text for each in recipe.ingredients] == ["2 leeks, washed", "2 tbsp olive oil"]
    assert recipe.steps == [
        Step("Trim the leeks.", "Base"),
        Step("Braise in olive oil in a pan for 10 minutes, turning the leeks.", "Base"),
    ]


def test_untitled_recipe_does_not_depend_on_where_it_lies(tmp_path):
    path = tmp_path / "recipe.md"
    path.write_text("1. Trim the leeks.")
    assert read_recipe(path).title == "Recipe"
    assert read_recipe(path, name="leek-soup").title == "Leek soup"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("recipe.md", None, "no such file"),
        ("recipe.md", b" \r\n", "is empty"),
        ("recipe.md", b"# Leeks\n## Ingredients\n- 2 leeks", "has no steps"),
        ("recipe.txt", bytes(range(256)) * 4, "not a text file"),
        ("recipe.txt", rb"{\rtf1\ansi Trim the leeks.}", "rich text"),
        ("recipe.docx", b"PK", "not a recipe file"),
        ("recipe.md", b"---\ntitle: Leeks: braised\n---\n1. Trim.", "YAML on line 2"),
        ("recipe.json", b"{\n]", "not valid JSON.*line 2"),
        ("recipe.json", b'{"name": "Leeks"}', "no schema.org Recipe"),
        ("recipe.json", json.dumps([schema(STEPS)] * 2).encode(), "holds 2 recipes"),
        ("recipe.json", b"[" * 100_000, "nested too deeply"),
        ("recipe.html", b"<p>Page not found.</p>", "no recipe found"),
        ("recipe.md", b"1. Stir.\n" * (MAX_STEPS + 1), "limit of 200"),
        ("recipe.md", b"1. " + b"Stir. " * 1000, "step 1 is over the limit"),
        ("recipe.md", b"Stir.\n" * 5000, "limit of 3000 lines"),
        ("recipe.md", b"x" * 20_000_001, "limit of 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_get_one_line(tmp_path, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(BadInput, match=f"{name}: .*{cause}") as raised:
        read_recipe(tmp_path / name)
    assert "\n" not in str(raised.value)


def test_find_recipe(tmp_path):
    (tmp_path / "._recipe.md").touch()
    assert find_recipe(tmp_path) is None
    (tmp_path / "Recipe.TXT").touch()
    assert find_recipe(tmp_path) == tmp_path / "Recipe.TXT"
    (tmp_path / "recipe.md").touch()
    with pytest.raises(BadInput, match="keep one"):
        find_recipe(tmp_path)


def test_real_markdown_has_a_step_for_each_number(real_data):
    paths = sorted((real_data / "recipe-files" / "markdown-en").glob("*.md"))
    assert paths
    for path in paths:
        numbers = len(re.findall(r"^ ?\d+\.\s", path.read_text(encoding="utf-8"), re.MULTILINE))
        recipe = read_recipe(path)
        assert numbers in (0, len(recipe.steps)), path.name
        assert (recipe.language, bool(recipe.ingredients)) == ("en", True), path.name


@pytest.mark.parametrize("pattern", ["markdown-ja/*.md", "cooklang/examples/*.cook", "html/*.html"])
def test_real_files_of_other_kinds(real_data, pattern):
    recipes = [read_recipe(path) for path in (real_data / "recipe-files").glob(pattern)]
    assert recipes
    assert all(len(recipe.steps) > 1 and len(recipe.ingredients) > 1 for recipe in recipes)
