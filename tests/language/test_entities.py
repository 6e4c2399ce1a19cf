from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.language.entities.find import analyse, find_entities, load_pipeline
from stepshot.recipes.model import Ingredient, Recipe, Step


def entities(text, language, english="trained", ingredients=()):
    return find_entities(Recipe("", language, [Step(text)], [*map(Ingredient, ingredients)]), english)


def tagged(*arguments, **options):
    return [(entity.text, entity.tag, entity.concept) for entity in entities(*arguments, **options)]


def names(tag, *arguments, **options):
    return [entity.concept for entity in entities(*arguments, **options) if entity.tag == tag]


@pytest.mark.parametrize("english", ["trained", "lexicon"])
def test_english_step(english):
    assert tagged("Fry the aubergines in a large skillet for 5 minutes, until golden.", "en", english) == [
        ("Fry", "Ac", "fry"),
        ("aubergines", "F", "eggplant"),
        ("large", "St", "large"),
        ("skillet", "T", "frying pan"),
        ("5 minutes", "D", None),
        ("golden", "Sf", "golden brown"),
    ]


@pytest.mark.parametrize("english", ["trained", "lexicon"])
def test_a_word_is_a_verb_or_a_thing_by_its_place(english):
    found = tagged("Oil the pan. Add the oil and beat with a whisk.", "en", english)
    assert [tag for text, tag, _ in found if text.lower() in ("oil", "whisk")] == ["Ac", "F", "T"]


@pytest.mark.parametrize("english", ["trained", "lexicon"])
@pytest.mark.parametrize(
    "typed",
    [str.upper, str.lower, lambda text: text.replace(" ", "\u00a0"), lambda text: text.replace(" ", "\r\n ")],
)
def test_english_is_read_alike_however_it_is_typed(english, typed):
    text = "Sauté the spring onions in olive oil, then bake at 180°C for 20 minutes."
    as_typed, clean = (entities(each, "en", english) for each in (typed(text), text))
    assert [(e.tag, e.concept) for e in as_typed] == [(e.tag, e.concept) for e in clean]


def test_english_actions_are_named_by_the_verb_that_is_seen():
    text = "Add the chopped nuts and continue stirring. Bring to the boil."
    assert names("Ac", text, "en") == ["add", "chop", "stir", "boil"]


def test_the_ingredient_list_teaches_english_foods():
    text = "Rinse the cardoons."
    assert names("F", text, "en", "lexicon") == []
    assert names("F", text, "en", "lexicon", ["2 large cardoons, trimmed"]) == ["cardoon"]


def test_japanese_step():
    assert tagged(
        "玉葱をみじん切りにし、バター10gと小鍋に入れて弱火で5分ほど、しんなりするまで炒める。", "ja"
    ) == [
        ("玉葱", "F", "onion"),
        ("みじん切り", "Sf", "chopped"),
        ("し", "Ac", "chop"),
        ("バター", "F", "butter"),
        ("10g", "Q", None),
        ("小鍋", "T", "saucepan"),
        ("入れ", "Ac", "put"),
        ("弱火", "St", "low heat"),
        ("5分ほど", "D", None),
        ("しんなり", "Sf", "soft"),
        ("する", "Af", "soften"),
        ("炒める", "Ac", "fry"),
    ]


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("肉を切る", ["cut"]),
        ("お湯をしっかりきる", ["drain"]),
        ("りんごの皮をむく", ["peel"]),
        ("ふたをする", ["cover"]),
        ("塩で味をつける", ["season"]),
        ("鍋を火にかける", ["heat"]),
        ("ソースをかける", ["pour"]),
        ("そばをざるにあげる", ["drain"]),
        ("えびを揚げる", ["deep-fry"]),
        ("フライパンで焼く", ["fry"]),
        ("オーブンに入れ、20分焼き、冷ます", ["put", "bake", "cool"]),
        ("２００ ℃で 8 分焼く", ["bake"]),
        ("200℃のホットプレートで焼く", ["fry"]),
        ("そのまま10分おく", ["rest"]),
        ("よく混ぜておく", ["mix"]),
        ("レタスをちぎり入れる", ["tear"]),
        ("スープを沸騰させる", ["boil"]),
        ("スープが沸騰したら", []),
        ("やけどに気をつける", []),
        ("きゅうりをごまであえて、ラップでくるみ冷やす", ["toss", "wrap", "chill"]),
    ],
)
def test_japanese_actions(text, actions):
    assert names("Ac", text, "ja") == actions


@pytest.mark.parametrize(
    ("text", "foods"),
    [
        ("ﾆﾝｼﾞﾝともやしを足す", ["carrot", "bean sprout"]),
        ("酒みりん醤油を足す", ["sake", "mirin", "soy sauce"]),
        ("砂糖大さじ２と三つ葉を足す", ["sugar", "mitsuba parsley"]),
        ("沸いたら卵を鍋から出す", ["egg"]),
        ("カワハギを網にのせる", ["fish"]),
        ("生地をこねる。生地を流す", ["dough", "batter"]),
        ("桃の皮と鶏の皮", ["peach", "peel", "chicken", "skin"]),
        ("エッグプラントとペルシャきゅうりを洗う", ["eggplant", "cucumber"]),
        ("タイミングを見て休む", []),
        ("★と①を合わせたものを足す", [None, None, "mixture"]),
    ],
)
def test_japanese_foods(text, foods):
    assert names("F", text, "ja") == foods


def test_the_ingredient_list_teaches_japanese_foods():
    assert tagged("ホキを洗う", "ja", ingredients=["★ホキ（白身魚） 2切れ"])[0] == ("ホキ", "F", "fish")


def test_steps_count_from_one_and_other_languages_have_no_entities():
    steps = [Step(""), Step("Chop the onion.")]
    assert {entity.step for entity in find_entities(Recipe("", "en", steps))} == {2}
    assert find_entities(Recipe("", "de", steps)) == []


def test_threads_share_one_pipeline_and_one_parse():
    def parse(number):
        return load_pipeline("ja"), analyse(f"卵を{number % 2}個割る", "ja")

    with ThreadPoolExecutor(4) as pool:
        pipelines, docs = zip(*pool.map(parse, range(40)), strict=True)
    assert len(set(map(id, pipelines))) == 1
    assert len(set(map(id, docs))) == 2


PIECES = (
    "Chop|onions|olive oil|180C|1/2|minutes|-|.|,|(|é|\u0301|🍅|"
    "玉ねぎ|を|に|し|て|する|させる|切|焼き|お|湯|ﾊﾟﾝ|★|３分|、|。| |\n|\u3000"
)


@pytest.mark.parametrize(("language", "english"), [("en", "trained"), ("en", "lexicon"), ("ja", "trained")])
@given(pieces=st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), max_size=20))
def test_entities_quote_the_text_in_order_without_overlap(language, english, pieces):
    text = "".join(pieces)
    found = entities(text, language, english, [text])
    assert analyse(text, language, english).text == text
    assert all(entity.text == text[entity.start : entity.end] != "" for entity in found)
    assert all(one.end <= next_one.start for one, next_one in pairwise(found))
