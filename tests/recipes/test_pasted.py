import pytest

from stepshot.recipes.model import Ingredient, Step


def test_a_recipe_card_from_a_blog(read):
    recipe = read(
        """\
        Braised leeks
        Jump to Recipe Print Recipe

        Prep Time 10 mins
        Course Side Dish
        Servings 4

        Ingredients
        1x 2x 3x
        ▢ 2 leeks
        Butter Sauce
        ▢ 30 g butter
        ▢ salt

        Cook Mode Prevent your screen from going dark
        Instructions
        Trim the leeks.

        Advertisement
        Braise them.
        Cook times vary.
        """
    )
    assert (recipe.description, recipe.servings) == (None, "4")
    assert recipe.notes == ["Prep Time 10 mins", "Course Side Dish"]
    sauce = [Ingredient(text, "Butter Sauce") for text in ("30 g butter", "salt")]
    assert recipe.ingredients == [Ingredient("2 leeks"), *sauce]
    assert recipe.steps == [Step("Trim the leeks."), Step("Braise them. Cook times vary.")]


def test_a_japanese_page_with_amounts_on_lines_of_their_own(read):
    recipe = read(
        "焼きなす\n材料\nなす\n2本\n■ たれ\n☆みそ\n大さじ1\n作り方\n1\n写真\nなすを焼く。\n2\n☆を塗る。"
    )
    assert recipe.ingredients == [Ingredient("なす 2本"), Ingredient("☆みそ 大さじ1", "たれ")]
    assert recipe.steps == [Step("なすを焼く。"), Step("☆を塗る。")]


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("1\nleek\n2\ntablespoons oil", ["1 leek", "2 tablespoons oil"]),
        ("-1 leek\n-2 eggs\n-salt", ["1 leek", "2 eggs", "salt"]),
        ("🔸1 leek\n🔸2 eggs", ["1 leek", "2 eggs"]),
        ("なす2本、みそ 大さじ1", ["なす2本", "みそ 大さじ1"]),
        ("塩、こしょう 各少々", ["塩、こしょう 各少々"]),
        ("みそ 大さじ1、小さじ1", ["みそ 大さじ1、小さじ1"]),
        ("- 1 leek\n- 2 eggs\n\nSalt", ["1 leek", "2 eggs", "Salt"]),
    ],
)
def test_ingredient_lists(read, typed, entries):
    recipe = read(f"Supper\n\nIngredients\n{typed}\n\nMethod\nCook it all.")
    assert recipe.ingredients == [*map(Ingredient, entries)]
    assert recipe.steps == [Step("Cook it all.")]
