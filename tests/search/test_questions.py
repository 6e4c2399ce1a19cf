import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.errors import StepshotError
from stepshot.language.entities.find import find_entities
from stepshot.language.phrases import split_phrases
from stepshot.language.program.build import build_program
from stepshot.recipes.model import Ingredient, Recipe, Step
from stepshot.search.answers import answer
from stepshot.search.facts import find_facts, food_names
from stepshot.search.questions import is_question, read_question

RECIPES = {
    "hash": ("en", ["2 onions", "100 g bacon", "4 potatoes"], ["Boil the potatoes.", "Sauté the onions."]),
    "cake": ("en", ["2 eggs", "flour", "butter"], ["Whisk the eggs with the flour.", "Bake for 30 minutes."]),
    "stew": ("en", ["kidney beans", "coconut milk"], ["Simmer the beans in a Dutch oven."]),
    "karaage": ("ja", ["鶏肉 300g", "卵 1個"], ["鶏肉を切る。", "170度の油で揚げる。"]),
    "tarte": ("fr", ["3 pommes"], ["Enfourner la tarte pendant une heure."]),
}


def facts_of(recipe):
    phrases = split_phrases(recipe, entities := find_entities(recipe))
    return find_facts(recipe, phrases, build_program(recipe, entities, phrases))


@pytest.fixture(scope="module")
def facts():
    found = {}
    for name, (language, lines, steps) in RECIPES.items():
        recipe = Recipe(name, language, list(map(Step, steps)), list(map(Ingredient, lines)))
        if own := facts_of(recipe):
            found[name] = own
    return found


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What is fried?", "hash karaage"),
        ("what is deep-fried", "karaage"),
        ("what uses no oven", "hash stew karaage"),
        ("which recipes don’t need an oven or a microwave", "hash stew karaage"),
        ("what uses eggs but no oven", "karaage"),
        ("what has no eggs and uses potatoes", "hash"),
        ("no eggs, bacon or butter", "stew"),
        ("which recipes fry potatoes", ""),
        ("which recipes have boiled or fried potatoes", "hash"),
        ("which recipes fry onions and potatoes", ""),
        ("what has fried onions or whisked eggs", "hash cake"),
        ("recipes without meat", "cake stew"),
        ("dairy-free recipes that are boiled", "hash stew"),
        ("何を揚げますか", "karaage"),
        ("オーブンを使わない料理は？", "hash stew karaage"),
        ("卵を使ってオーブンを使わないレシピ", "karaage"),
        ("卵と肉を使っていないレシピ", "stew"),
        ("玉ねぎを炒めるレシピ", "hash"),
        ("焼く料理", "hash cake karaage"),
    ],
)
def test_answers(facts, question, expected):
    assert is_question(question)
    assert list(answer(read_question(question), facts)) == expected.split()


@pytest.mark.parametrize("step", ["Pan fry the tofu.", "Heat oil in a skillet. Add the tofu and cook it."])
def test_frying_by_other_words(step):
    assert answer(read_question("what is fried"), {"tofu": facts_of(Recipe("", "en", [Step(step)]))})


def test_an_answer_names_the_food_that_the_step_leaves_out(facts):
    [fact] = answer(read_question("what is deep-fried"), facts)["karaage"]
    assert (fact.step, "chicken" in fact.food_names) == (2, True)


@pytest.mark.parametrize("question", ["what uses no ovne", "what is quick", "what is not", "what?"])
def test_a_question_that_is_not_understood_is_refused(facts, question):
    with pytest.raises(StepshotError, match="ask about methods"):
        answer(read_question(question), facts)


@pytest.mark.parametrize(
    "words", ["onions turning brown", "noodles in a pot", "no-knead dough", "玉ねぎを炒める", "洗い物"]
)
def test_a_description_is_no_question(words):
    assert not is_question(words)


@pytest.mark.parametrize(
    ("food", "counts", "does_not"),
    [("chicken stock", "meat", "fish"), ("kidney bean", "bean", "meat"), ("peanut butter", "nut", "dairy")],
)
def test_what_a_food_counts_as(food, counts, does_not):
    assert food_names(food) & {counts, does_not} == {counts}


@given(st.lists(st.sampled_from(["eggs", "an oven", "meat", "a pot", "onions", "milk"]), min_size=1))
def test_a_denial_answers_with_the_other_recipes(facts, things):
    either = " or ".join(things)
    using, lacking = (
        answer(read_question(f"what {verb} {either}"), facts) for verb in ("uses", "does not use")
    )
    assert sorted([*using, *lacking]) == sorted(facts)
