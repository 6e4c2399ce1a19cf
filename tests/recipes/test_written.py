from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.errors import BadInput
from stepshot.recipes.model import Ingredient, Step

LEEKS = ["2 leeks", "30 g butter", "salt"]
BRAISE = ["Trim the leeks.", "Melt the butter in a pan.", "Braise the leeks until soft."]
NASU = ["なす 2本", "みそ 大さじ1", "ごま油 適量"]
ITAME = ["なすを乱切りにする。", "にんにくをごま油で炒める。", "みそをからめる。"]


def listed(mark, texts, between="\n"):
    def marks(n):
        digits = {"n": n, "wide": chr(0xFF10 + n), "circled": chr(0x245F + n), "dark": chr(0x2775 + n)}
        return digits | {"letter": "abc"[n - 1], "roman": "I" * n, "kanji": "一二三"[n - 1]}

    return between.join(mark.format(**marks(n)) + text for n, text in enumerate(texts, 1))


def summary(recipe):
    return recipe.title, [each.text for each in recipe.ingredients], [step.text for step in recipe.steps]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "mark",
    [
        *("{n}. ", "{n}) ", "({n}) ", "{n}.", "{n} ", "{n}\n", "{n} - ", "{n}.\t", "    {n}. ", "{n}\\. "),
        *("Step {n}: ", "STEP {n}\n", "**Step {n}.** ", "### Step {n}\n\n", "- Step {n}: ", "- ", "• ", ""),
        *("{n}- ", "{n} -", "#{n} ", "{letter}) ", "({letter}) ", "{roman}. "),
    ],
)
@pytest.mark.parametrize(
    "headings",
    [
        ("Ingredients", "Method"),
        ("INGREDIENTS:", "DIRECTIONS:"),
        ("## You'll need", "## 🍳 Steps"),
        ("**Ingredients**", "**How to make it**"),
        ("Ingredients\n-----", "Instructions\n-----"),
        ("Ingredients", ""),
        ("", "Method"),
        ("", ""),
    ],
)
def test_english_habits(read, headings, mark, between):
    first, second = headings
    text = f"Braised leeks\n\n{first}\n{listed('', LEEKS)}\n\n{second}\n{listed(mark, BRAISE, between)}"
    assert summary(read(text)) == ("Braised leeks", LEEKS, BRAISE)


@pytest.mark.parametrize("bullet", ["", "・", "● "])
@pytest.mark.parametrize(
    "mark",
    [
        "{circled}",
        "{dark} ",
        "{wide}．",
        "（{wide}）",
        "{n}、",
        "{kanji}、",
        "{wide}\u3000",
        "{n}\n",
        "手順{n}：",
        "【{n}】",
        "・",
        "",
    ],
)
@pytest.mark.parametrize(
    "headings",
    [
        ("材料", "作り方"),
        ("【材料】（２人分）", "【作り方】"),
        ("■材料 2人前", "■手順"),
        ("＜材料＞", "〜つくりかた〜"),
        ("材料", ""),
    ],
)
def test_japanese_habits(read, headings, mark, bullet):
    first, second = headings
    recipe = read(f"なすのみそ炒め\n{first}\n{listed(bullet, NASU)}\n{second}\n{listed(mark, ITAME)}")
    assert summary(recipe) == ("なすのみそ炒め", NASU, ITAME)
    assert recipe.language == "ja"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp932"])
def test_encodings_and_line_ends(read, encoding, line_end):
    text = f"なすのみそ炒め\n材料\n{listed('', NASU)}\n作り方\n{listed('{circled}', ITAME)}"
    assert read(text.replace("\n", line_end), encoding=encoding) == read(text)


@pytest.mark.parametrize("title", ["Pâté", "Bië Nuçlünä", "Café ☕🥐✨🍳", "Crème brûlée à l’érable"])
def test_utf8_is_never_taken_for_another_encoding(read, title):
    assert read(f"# {title}\n\n1. Stir it well, and then let it stand.").title == title


def test_western_windows_text(read):
    text = "Sautéed leeks\n\n1. Heat the oven to 350°F.\n2. Sauté the leeks – don’t brown them."
    assert read(text, encoding="cp1252") == read(text)


def test_markdown_with_front_matter_groups_sections_and_notes(read):
    recipe = read(
        """\
        ---
        title: "Leek tart"
        servings: 4
        ---
        ![tart](tart.jpg)

        A *thin* tart for
        spring.

        - Prep time: 20 min

        ## Ingredients
        ### Pastry
        - 200 g [flour](flour.md)

        For the filling:

        | Amount | Item |
        |---|---|
        | 2 | leeks |

        ## Method
        ### Pastry
        1. Rub the butter into the flour and chill it for
           2 hours.
           - Wrap it well.

        > Cold hands help.

        ### Filling
        1. Soften the leeks.

        Tip: keep the green tops.

        2. Bake the tart.

        Enjoy!

        ## Variations
        1. Use onions.
        """,
        "recipe.md",
    )
    assert (recipe.title, recipe.servings, recipe.description) == (
        "Leek tart",
        "4",
        "A thin tart for spring.",
    )
    assert recipe.ingredients == [
        Ingredient("200 g flour", "Pastry"),
        Ingredient("2 leeks", "For the filling"),
    ]
    assert recipe.steps == [
        Step("Rub the butter into the flour and chill it for 2 hours. Wrap it well.", "Pastry"),
        Step("Soften the leeks.", "Filling"),
        Step("Bake the tart.", "Filling"),
    ]
    assert recipe.notes == [
        "Prep time: 20 min",
        "Cold hands help.",
        "Tip: keep the green tops.",
        "Enjoy!",
        "Use onions.",
    ]


def test_japanese_groups_references_and_notes(read):
    recipe = read(
        """\
        なすの揚げびたし
        材料（2人分）
        なす……2本
        しょうが
        1かけ
        ●しょうゆ\u3000大さじ1
        <A>
        ＊水 100ml
        作り方
        ①なすを切る
        ※皮に切り目を入れると早い
        ②①を揚げる。
        ①の水気はよくふく。
        ③●とAを合わせて浸す。
        コツ・ポイント
        冷やしてもおいしい。
        """
    )
    assert recipe.servings == "2人分"
    assert recipe.ingredients == [
        *map(Ingredient, ["なす 2本", "しょうが 1かけ", "●しょうゆ 大さじ1"]),
        Ingredient("＊水 100ml", "A"),
    ]
    assert summary(recipe)[2] == ["なすを切る", "①を揚げる。①の水気はよくふく。", "●とAを合わせて浸す。"]
    assert recipe.notes == ["※皮に切り目を入れると早い", "冷やしてもおいしい。"]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("パン\n1.生地をこねる。\n2.180度で焼く。", ["生地をこねる。", "180度で焼く。"]),
        ("# Tea\n1. Boil it.\n1.5 litres is enough.\n2. Pour.", ["Boil it. 1.5 litres is enough.", "Pour."]),
        (
            "# Tea\n## 1. Boil\nUse soft water.\n## 2. Pour\nGo slowly.",
            ["Boil: Use soft water.", "Pour: Go slowly."],
        ),
        (
            "# 茶\n### 湯を沸かす\n軟水がよい。\n### 注ぐ\n静かに。",
            ["湯を沸かす。軟水がよい。", "注ぐ。静かに。"],
        ),
        ("Tea\n\nBoil the water in\na kettle.\nPour it.", ["Boil the water in a kettle.", "Pour it."]),
        ("Tea\n\nboil water\npour it\nadd milk", ["boil water", "pour it", "add milk"]),
        ("Tea\n\nBoil 2 cups\nAdd the tea\nStrain it", ["Boil 2 cups", "Add the tea", "Strain it"]),
        ("Tea\n\n2 cups water\ntea\n\nboil the water\n\npour it", ["boil the water", "pour it"]),
        ("Tea\n\nWater\nTea leaves\n\nBoil it.\n\nPour.", ["Boil it.", "Pour."]),
        ("Tea\n\nBoil it.\n5 minutes later, pour.", ["Boil it.", "5 minutes later, pour."]),
        ("# Tea\n1. Do as in\n   step 2 below.\n2. Pour.", ["Do as in step 2 below.", "Pour."]),
        ("# Tea\n1. Heat it to\n   90. Wait.\n2. Pour.", ["Heat it to 90. Wait.", "Pour."]),
        ("# Tea\n- Boil water\n- Pour it", ["Boil water", "Pour it"]),
        ("# Tea\n---\n1. Boil water\n2. Pour it\n---\nGood hot.", ["Boil water", "Pour it"]),
        ("# Tea\n## Steps\n1. Boil it.\n\nTip:\nUse a lid.\n\n2. Pour.", ["Boil it.", "Pour."]),
        ("# Tea\n1. Mix these:\n   - tea\n   - water\n2. Pour.", ["Mix these: tea. water", "Pour."]),
        ("Tea\nSteps\n1. Boil it.\nThen add:\ntea\n2. Pour.", ["Boil it. Then add: tea", "Pour."]),
        ("Tea\nMethod: 1. Boil it. 2. Pour it. 3. Stir.", ["Boil it.", "Pour it.", "Stir."]),
        ("茶\n作り方\n①湯を沸かす。②注ぐ。③混ぜる。", ["湯を沸かす。", "注ぐ。", "混ぜる。"]),
        ("茶\n下準備\n・湯を沸かす。\n作り方\n①注ぐ。\n②混ぜる。", ["注ぐ。", "混ぜる。"]),
        ("# Tea\n## Prep\n1. Boil it.\n## Method\n1. Pour.", ["Boil it.", "Pour."]),
        ("# Tea\n## Steps\n1. Boil it.\n## To serve\nPour it out.", ["Boil it.", "Pour it out."]),
        ("# Tea\n1. Add <script>x</script> & {{ y }}.", ["Add <script>x</script> & {{ y }}."]),
        ("# Tea\n1. Cut 2*3 cm and 4*5 cm pieces.", ["Cut 2*3 cm and 4*5 cm pieces."]),
        ("# Tea\nIngredients\n1. Tea\n2. Water\n\nSteps\n1. Boil it.", ["Boil it."]),
        ("# Tea\n## Ingredients\n1. Tea\n2. Water\n## Brewing\n1. Boil it.", ["Boil it."]),
        ("---\ntitle: Tea\ndirections:\n- Boil it.\n- Pour.\n---\nA drink.", ["Boil it.", "Pour."]),
        (
            "# Tea\n1. Boil it.\na) Use a lid.\nb) Wait.\n2. Pour.",
            ["Boil it. a) Use a lid. b) Wait.", "Pour."],
        ),
        ("# Tea\n| Step | Do |\n|-|-|\n| 1 | Boil it. |\n| 2 | Pour. |", ["Boil it.", "Pour."]),
        ("Tea\n\nBoil it.\nPour.\n\nP.S. Good cold.", ["Boil it.", "Pour."]),
        ('+++\ntitle = "Tea"\n+++\n1. Boil it.', ["Boil it."]),
    ],
)
def test_what_counts_as_a_step(read, text, steps):
    assert summary(read(text))[2] == steps


def test_components_with_their_own_ingredients_and_steps(read):
    recipe = read("# Pie\n## Crust\n- 200 g flour\n\n1. Rub it in.\n## Filling\n- 3 apples\n\n1. Slice them.")
    assert recipe.ingredients == [Ingredient("200 g flour", "Crust"), Ingredient("3 apples", "Filling")]
    assert recipe.steps == [Step("Rub it in.", "Crust"), Step("Slice them.", "Filling")]


def test_recipemd(read):
    recipe = read(
        "# Leeks\n\nSoft.\n\n*side, easy*\n\n**2 servings**\n\n---\n\n- *2* leeks\n\n## Fat\n\n"
        f"- *30 g* butter\n- salt\n\n---\n\n{listed('', BRAISE, chr(10) * 2)}"
    )
    assert summary(recipe) == ("Leeks", LEEKS, BRAISE)
    assert (recipe.servings, recipe.ingredients[1].group) == ("2 servings", "Fat")


def test_ingredients_in_front_matter(read):
    recipe = read(f"---\ntitle: なす\ningredients:\n  なす: 2本\n  塩: 1/2\n---\n{listed('', ITAME)}")
    assert summary(recipe) == ("なす", ["なす 2本", "塩 1/2"], ITAME)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Lauch\nZutaten\n2 Stangen\nZubereitung\nDen Lauch in Ringe schneiden.\nIn Butter dünsten."),
        (
            "fr",
            "Poireaux\nIngrédients\n2 poireaux\nPréparation\nCouper les poireaux.\nLes cuire au beurre.",
        ),
        ("zh", "炒茄子\n用料\n茄子 2个\n做法\n把茄子切成块。\n锅里放油，炒到变软。"),
        ("pl", "# Pory\n## Produkty\n- 2 pory\n## Wykonanie\n1. Pokrój pory w plastry.\n2. Duś je na maśle."),
    ],
)
def test_other_languages(read, language, text):
    recipe = read(text)
    assert (recipe.language, len(recipe.ingredients), len(recipe.steps)) == (language, 1, 2)


FRAGMENTS = [
    *"\n\n\n -#*>|①・:：【】1.",
    "材料",
    "Steps",
    "Notes",
    "Step 2",
    "---",
    "切る。",
    "Mix it.",
    "2 eggs",
    "1. ",
    "    ",
]


@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=3).map("".join)).map("\n".join))
def test_any_text_gives_a_recipe_or_a_message(read, text):
    with suppress(BadInput):
        recipe = read(text)
        assert recipe.title
        assert all(step.text and step.text == " ".join(step.text.split()) for step in recipe.steps)
