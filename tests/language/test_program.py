import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from benchmarks.programs import predicted_pairs, read_curd
from stepshot.language.entities.find import find_entities
from stepshot.language.model import Instruction
from stepshot.language.phrases import split_phrases
from stepshot.language.program.build import build_program
from stepshot.language.program.drawing import to_dot, to_png
from stepshot.language.program.flow import direct_inputs, unordered_steps
from stepshot.recipes.model import Ingredient, Recipe, Step


def program_of(steps, ingredients=(), language=None):
    language = language or ("ja" if "。" in steps[0] or "を" in steps[0] else "en")
    listed = [line if isinstance(line, Ingredient) else Ingredient(line) for line in ingredients]
    recipe = Recipe("Supper", language, [Step(text) for text in steps], listed)
    entities = find_entities(recipe)
    return build_program(recipe, entities, split_phrases(recipe, entities))


def last(steps, ingredients=()):
    return program_of(steps, ingredients)[-1]


@pytest.mark.parametrize(
    ("steps", "omitted"),
    [
        (["Peel the turnip.", "Cut into pieces."], ["turnip"]),
        (["Rinse the leek and the carrot.", "Slice them."], ["leek", "carrot"]),
        (["Whisk the milk and the egg.", "Strain the mixture."], ["milk", "egg"]),
        (
            ["Dice a carrot.", "Slice a leek.", "Cut the ham.", "Steam all the vegetables."],
            ["carrot", "leek"],
        ),
        (["Cook the rice.", "Grate the cheese.", "Fry the rice from step 1."], ["rice"]),
        (["Simmer the lentils in a pot.", "Chop the dill.", "Add salt."], ["lentil"]),
        (["里芋の皮を剥いて、一口大に切る"], ["taro"]),
        (["なすを切る。", "豚肉を切る。", "①を揚げる。"], ["eggplant"]),
        (["なすを切る。", "豚肉を切る。", "1のものを揚げる。"], ["eggplant"]),
        (["なすを切る。", "豚肉を切る。", "鍋に1、水を入れる。"], ["eggplant"]),
    ],
)
def test_omitted_foods_are_filled_in(steps, omitted):
    assert last(steps).omitted_food_names == omitted


def test_stated_foods_come_first_and_keep_their_language():
    row = last(["鍋でかぶを煮る。", "味噌を加える。"])
    assert (row.foods, row.food_names) == (["味噌", "かぶ"], ["miso", "turnip"])
    assert (row.tools, row.tool_names) == (["鍋"], ["pot"])


@pytest.mark.parametrize(
    ("step", "lines"),
    [
        ("★を混ぜる。", ["豚肉 200g", "★酢 大さじ1", "★砂糖 小さじ2", "☆酒 少々"]),
        ("(A)を混ぜる。", ["豚肉 200g", "（Ａ）酢…大さじ1", "A 砂糖 小さじ2", "B 酒 少々"]),
        ("Aの調味料を混ぜる。", ["豚肉 200g", Ingredient("酢 大さじ1", "A"), Ingredient("砂糖 5g", "【A】")]),
    ],
)
def test_a_mark_stands_for_its_group(step, lines):
    assert last([step], lines).ingredients == ["酢", "砂糖"]


@pytest.mark.parametrize(
    ("step", "ingredients"),
    [
        ("Sift the dry ingredients.", ["flour", "white sugar", "brown sugar"]),
        ("Mix the first two ingredients.", ["flour", "milk"]),
        ("Mix all the ingredients except the milk and flour in a bowl.", ["white sugar", "brown sugar"]),
        ("Mix the sugars.", ["white sugar", "brown sugar"]),
        ("Mix the glaze ingredients.", ["honey"]),
    ],
)
def test_a_collective_stands_for_part_of_the_list(step, ingredients):
    lines = ["200 g flour", "1 cup milk", "2 tbsp white sugar", "1 tbsp brown sugar"]
    glaze = [Ingredient("1 tsp honey", "For the glaze")] * ("glaze" in step)
    assert last([step], lines + glaze).ingredients == ingredients


@pytest.mark.parametrize(
    ("steps", "english"),
    [
        (["Peel the turnip.", "Cut into 2 cm cubes, if you like."], "cut the turnip into cubes"),
        (["Fry the cod with salt in a wok.", "Flip it."], "flip the cod"),
        (
            ["Boil the turnips.", "Grate the cheese.", "When the turnips are cool, peel them."],
            "peel the turnips",
        ),
        (["Halve the melon.", "Scoop out the seeds."], "scoop out the seeds of the melon"),
        (["Halve the melon.", "Toast the seeds."], "toast the seeds"),
        (["Fry the ham and garlic in a wok.", "Add vegetables."], "add the vegetables to the wok"),
        (["Knead the flour and water.", "Leave to rise for an hour."], "let the dough rise"),
        (["Mash the bananas w/ a fork."], "mash the bananas with a fork"),
        (["Simmer the lentils in a pot.", "Give it a good stir."], "stir the lentils in the pot"),
        (["Give the rice a quick rinse."], "rinse the rice"),
        (["Fry the ham in a wok.", "Toss in the peas."], "toss the peas into the wok"),
        (["Slice the tomatoes.", "Pour over the olive oil."], "pour the olive oil over the tomatoes"),
        (["Melt the butter.", "Pour over the fish."], "pour the butter over the fish"),
        (["鶏肉を切る。", "塩をもみ込む。"], "rub the chicken with salt"),
        (["鶏肉を切る。", "しょうゆと一緒に皿に盛る。"], "serve the chicken with soy sauce on the plate"),
        (["レンジで温めた牛乳を鍋に注ぐ。"], "pour the milk into the pot"),
        (["かぶを洗い、一口大に切る。"], "cut the turnip into bite-size pieces"),
        (["ボウルから鍋に牛乳200mlを注ぐ。"], "pour the milk from the bowl into the pot"),
        (["豚肉に小麦粉をまぶす。"], "coat the pork with flour"),
        (["油をひいたフライパンで豆腐を焼く。"], "fry the tofu in the frying pan"),
        (["鶏肉をオーブンに入れて、20分焼く。"], "bake the chicken in the oven"),
        (["キャベツの水気を切る。"], "drain the cabbage"),
        (["りんごは芯を取る。"], "remove the core of the apple"),
        (["鍋で大根を煮る。", "蓋をする。"], "cover the pot with a lid"),
        (["刻んだねぎを豆腐にのせる。"], "place the chopped green onion on the tofu"),
        (["火を止める。"], "turn off the heat"),
    ],
)
def test_the_english_query(steps, english):
    assert last(steps).english == english


@pytest.mark.parametrize(
    ("step", "action"),
    [
        ("Reduce the stock.", "Heat"),
        ("Reduce the heat.", "Set"),
        ("Fold in the cream.", "Mix"),
        ("Fold the pastry.", "Shape"),
        ("Cut in the lard.", "Mix"),
        ("Cut the lard.", "Cut"),
    ],
)
def test_a_verb_takes_its_sense_from_its_arguments(step, action):
    assert last([step]).action == action


def test_times_conditions_and_alternatives_are_kept():
    row = last(["If it is pale, roast the cod or haddock at 200°C for 5 to 8 minutes."], ["1 haddock"])
    assert (row.action, row.method, row.location) == ("Heat", "roast", "oven")
    assert (row.time, row.temperature, row.condition) == ("5 to 8 minutes", "200°C", "If it is pale")
    assert (row.alternatives, row.ingredients) == (["cod or haddock"], ["haddock"])
    row = last(["鮭か鯖を、色が変わるまで中火で3分焼く。"])
    assert (row.time, row.temperature, row.condition) == ("3分", "中火", "色が変わるまで")
    assert row.alternatives == ["鮭または鯖"]


LOAF = [
    "Heat the oven to 180°C.",
    "Butter a loaf tin.",
    "Whisk the eggs and honey.",
    "Stir in the yogurt or kefir, flour and soda.",
    "Scrape the batter into the prepared tin.",
    "Bake for 50 minutes.",
]
LOAF_LINES = ["2 eggs", "1/2 cup honey", "1 cup yogurt", "2 cups rye flour", "1 tsp baking soda"]


def test_what_the_text_takes_for_granted_is_inserted():
    program = program_of(LOAF, LOAF_LINES)
    implied = [(row.step, row.action, row.location) for row in program if row.implied]
    assert implied == [(3, "NewLocation", "bowl"), (3, "Move", "bowl"), (6, "Move", "oven")]
    bake = program[-1]
    assert (bake.foods, bake.tools) == (["batter"], ["loaf tin", "oven"])
    assert bake.ingredients == ["eggs", "honey", "yogurt", "rye flour", "baking soda"]


def test_independent_steps_may_swap():
    pairs = unordered_steps(program_of(LOAF, LOAF_LINES))
    assert pairs == [(1, 2), (1, 3), (1, 4), (1, 5), (2, 3), (2, 4)]


def test_steps_that_are_not_understood_keep_their_order():
    program = program_of(["Lavez.", "Coupez.", "Servez."], language="fr")
    assert [row.action for row in program] == ["Note"] * 3
    assert unordered_steps(program) == []


def test_applesauce_bread_agrees_with_curd(real_data):
    gold = read_curd(next((real_data / "curd").glob("Applesauce-Bread*")))
    assert predicted_pairs(gold, "trained") == gold.pairs
    bake = program_of([s.text for s in gold.recipe.steps], gold.recipe.ingredients)[-2]
    assert "baking powder" in bake.ingredients
    assert bake.tools == ["loaf pans", "oven"]


def test_the_graph_is_drawn_and_labels_stay_text():
    program = program_of(LOAF, LOAF_LINES)
    assert to_dot(program).count(" -> ") == sum(len(row.after) for row in program) > 0
    assert Image.open(io.BytesIO(to_png(program))).height > 50 * len(program)
    quoted = Instruction(1, 1, 1, False, "Cut", english='cut 2" \\ bits')
    assert r'[label="1.1 cut 2\" \\ bits"]' in to_dot([quoted])


@given(st.lists(st.lists(st.integers(1, 12)), max_size=12))
def test_dropping_implied_edges_keeps_the_order(drawn):
    after = {index: [e for e in earlier if e < index] for index, earlier in enumerate(drawn, 1)}

    def unordered(edges):
        return unordered_steps([Instruction(i, i, 1, False, "Do", after=edges[i]) for i in edges])

    assert unordered(direct_inputs(after)) == unordered(after)


STEPS = {
    "en": [
        *LOAF,
        "Discard it.",
        "Remove half of the eggs and set aside.",
        "Add the remaining ingredients.",
        "Start with three eggs.",
        "Turn down the heat, then drain the mixture from step 2.",
        "It keeps well.",
    ],
    "ja": ["★を混ぜる。", "②を捨てる。", "卵1個を割り、鍋で炒める。", "材料を全て加える。", "おいしいです。"],
}


@pytest.mark.parametrize("language", STEPS)
@given(data=st.data())
def test_any_order_of_steps_gives_a_well_formed_program(language, data):
    steps = data.draw(st.lists(st.sampled_from(STEPS[language]), min_size=1, max_size=10))
    lines = data.draw(st.sampled_from([[], LOAF_LINES if language == "en" else ["卵 2個", "★酢 少々"]]))
    recipe = Recipe("Supper", language, [Step(text) for text in steps], [Ingredient(line) for line in lines])
    entities = find_entities(recipe)
    phrases = split_phrases(recipe, entities)
    program = build_program(recipe, entities, phrases)
    assert [row.index for row in program] == list(range(1, len(program) + 1))
    assert [(r.step, r.phrase) for r in program if not r.implied] == [(p.step, p.phrase) for p in phrases]
    for row in program:
        assert all(0 < earlier < row.index for earlier in row.after)
        assert set(row.omitted_food_names) <= set(row.food_names)
