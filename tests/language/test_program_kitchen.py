import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.language.entities.find import find_entities
from stepshot.language.program import interpreter
from stepshot.language.program.affordances import affordance
from stepshot.language.program.kitchen import Food, Item, Kitchen, Noun
from stepshot.language.program.learn import count_pairs, training_steps
from stepshot.language.program.pantry import stock_pantry
from stepshot.language.program.reading import read_frames
from stepshot.recipes.model import Ingredient, Recipe, Step


def cook(steps, ingredients=(), language="en"):
    recipe = Recipe("Supper", language, [Step(s) for s in steps], [Ingredient(i) for i in ingredients])
    return interpreter.interpret(stock_pantry(recipe), read_frames(recipe, find_entities(recipe)))


def state(kitchen):
    items = [*kitchen.pantry.values(), *kitchen.worked.values()]
    return sorted((" + ".join(f.noun.name for f in item.foods), item.amount, item.cooked) for item in items)


@pytest.mark.parametrize(
    ("steps", "ingredients", "language"),
    [
        (["Begin with three eggs and a cup of milk.", "Fry one egg."], [], "en"),
        (["Fry one egg."], ["3 eggs", "some milk"], "en"),
        (["卵1個を焼く。"], ["卵 ３個", "牛乳 適量"], "ja"),
    ],
)
def test_frying_one_egg_leaves_the_others_raw(steps, ingredients, language):
    _, kitchen = cook(steps, ingredients, language)
    assert state(kitchen) == [("egg", 1, True), ("egg", 2, False), ("milk", None, False)]


@pytest.mark.parametrize("step", ["Fry the eggs.", "Fry."])
def test_the_eggs_are_fried_and_not_the_milk(step):
    _, kitchen = cook([step], ["1 cup milk", "3 eggs"])
    assert state(kitchen) == [("egg", 3, True), ("milk", 240, False)]


def test_state_chooses_the_egg_that_is_still_raw():
    _, kitchen = cook(["Fry one egg.", "Beat one egg."], ["2 eggs"])
    assert {(item.cooked, *item.done) for item in kitchen.worked.values()} == {(True, "fry"), (False, "beat")}


def test_spoons_are_taken_from_a_cup():
    _, kitchen = cook(["Melt 4 tablespoons of the butter."], ["1 cup butter"])
    assert state(kitchen) == [("butter", 60, True), ("butter", 180, False)]


def test_backtracking_saves_what_a_later_step_needs(monkeypatch):
    def sugar_beaten():
        steps = ["Beat the butter with the sugar.", "Sprinkle with the brown sugar."]
        events, _ = cook(steps, ["90 g butter", "40 g brown sugar", "40 g icing sugar"])
        return {food.noun.text for food in events[-2].foods} - {"butter"}

    assert sugar_beaten() == {"icing sugar"}
    monkeypatch.setattr(interpreter, "_MOST_TRIES", 0)
    assert sugar_beaten() == {"brown sugar"}


def test_water_and_bay_leaves_leave_the_dish():
    events, _ = cook(
        ["Boil the barley in water with a bay leaf.", "Remove the bay leaf.", "Drain.", "Serve."]
    )
    assert [food.noun.name for food in events[-1].foods] == ["barley"]


@pytest.mark.parametrize(
    ("line", "language", "items"),
    [
        ("1 ½ cups finely chopped red onion", "en", [("red onion", 360, "ml")]),
        ("2 (8 ounce) packages cream cheese, softened", "en", [("cream cheese", 448, "g")]),
        ("Salt and pepper to taste", "en", [("salt", None, None), ("pepper", None, None)]),
        ("1/0 cup milk", "en", [("milk", None, None)]),
        ("★しょうゆ　大さじ１と1/2", "ja", [("しょうゆ", 22.5, "ml")]),
        ("塩・こしょう 少々", "ja", [("塩", None, None), ("こしょう", None, None)]),
        ("豚バラ肉（薄切り）200g", "ja", [("豚バラ肉", 200, "g")]),
    ],
)
def test_ingredient_lines(line, language, items):
    pantry = stock_pantry(Recipe("Supper", language, [], [Ingredient(line)]))
    assert [(item.foods[0].noun.text, item.amount, item.unit) for item in pantry] == items


@given(st.text("12/0.½ -()（）,:cupsxof★A個g", max_size=20), st.sampled_from(["en", "ja"]))
def test_no_ingredient_line_gives_a_negative_amount(line, language):
    pantry = stock_pantry(Recipe("Supper", language, [], [Ingredient(line + " rice")]))
    assert all(item.amount is None or item.amount >= 0 for item in pantry)


@given(st.integers(1, 99), st.lists(st.tuples(st.floats(0.01, 0.99), st.sampled_from(["g", "share", "ml"]))))
def test_taking_portions_conserves_the_amount(grams, portions):
    kitchen = Kitchen()
    key = kitchen.stock(Item((Food(Noun("rice", "rice")),), grams, "g"))
    for amount, unit in portions[:9]:
        kitchen.take(key, amount, unit)
    assert sum(item.amount for item in kitchen.pantry.values()) == pytest.approx(grams)


def test_affordances_are_counted_from_objects():
    counts = count_pairs(["Peel and slice the pears.", "Slice a pear into the milk.", "Do not fry the milk."])
    assert counts == {("peel", "pear"): 1, ("slice", "pear"): 2}
    assert affordance("fry", "egg") > affordance("fry", "milk")
    assert affordance("peel", "potato") > 0 > affordance("peel", "salt")


def test_the_dev_recipes_stay_out_of_the_counts(tmp_path):
    for name, text in {
        "youcook2/steps.jsonl": '{"en": "boil the rice"}',
        "risec/train/a.txt": "1) Fry the egg.",
        "risec/dev/b.txt": "1) Peel the pear.",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    assert training_steps(tmp_path) == ["boil the rice", "Fry the egg."]
