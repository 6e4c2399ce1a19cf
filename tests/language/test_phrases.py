import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.language.entities.find import find_entities
from stepshot.language.model import Phrase
from stepshot.language.phrases import split_phrases
from stepshot.recipes.model import Recipe, Step


def phrases_of(text, language, english="trained"):
    recipe = Recipe("Supper", language, [Step(text)])
    return split_phrases(recipe, find_entities(recipe, english))


ENGLISH = [
    ("Peel and chop the shallots.", ["Peel the shallots.", "Chop the shallots."]),
    ("Wash, core and slice two pears", ["Wash two pears.", "Core two pears.", "Slice two pears."]),
    ("Stir and add the peas.", ["Stir.", "Add the peas."]),
    ("Add the sugar, butter and flour.", ["Add the sugar, butter and flour."]),
    ("Butter and flour a tin.", ["Butter a tin.", "Flour a tin."]),
    ("Add the cumin, brown sugar and warm milk.", ["Add the cumin, brown sugar and warm milk."]),
    ("Scatter the chopped, toasted nuts on top.", ["Scatter the chopped, toasted nuts on top."]),
    ("Fry the leeks, stirring now and again.", ["Fry the leeks, stirring now and again."]),
    ("Toast the seeds. Do not burn or scorch them.", ["Toast the seeds."]),
    ("Boil the eggs. Make sure that none is cracked!", ["Boil the eggs."]),
    ("Grill until crisp and brown, then serve.", ["Grill until crisp and brown.", "Serve."]),
    ("In a jug whisk the cream; let it stand.", ["In a jug whisk the cream.", "Let it stand."]),
    ("Boil it, and when it foams, add rice.", ["Boil it.", "When it foams, add rice."]),
    ("Rest the lamb before carving it.", ["Rest the lamb.", "Carve it."]),
    ("Add 1 tsp. salt (or less) and stir.", ["Add 1 tsp. salt (or less).", "Stir."]),
    ("Spoon or pipe the icing on top.", ["Spoon or pipe the icing on top."]),
    ("SAUTÉ THE LEEKS AND ADD THE WINE", ["SAUTÉ THE LEEKS.", "ADD THE WINE."]),
    ("Sift the flour. b) Melt the jam.", ["Sift the flour.", "Melt the jam."]),
    ("Then I fry it and add salt. You get the idea.", ["I fry it.", "Add salt."]),
    ("Spatchcock the quail.", ["Spatchcock the quail."]),
]


@pytest.mark.parametrize("english", ["trained", "lexicon"])
@pytest.mark.parametrize(("text", "captions"), ENGLISH)
def test_english_captions_stand_alone(text, captions, english):
    phrases = phrases_of(text, "en", english)
    assert [phrase.text for phrase in phrases] == captions
    assert all(phrase.action for phrase in phrases)


@pytest.mark.parametrize("english", ["trained", "lexicon"])
@pytest.mark.parametrize("joint", [" ", "-"])
@pytest.mark.parametrize(
    ("verb", "action"),
    [
        *((f"{manner} fry", f"{manner}-fry") for manner in ("pan", "stir", "deep", "air")),
        ("pan sear", "sear"),
        ("dry roast", "toast"),
        ("oven bake", "bake"),
        ("slow cook", "cook"),
        ("par boil", "parboil"),
    ],
)
def test_a_verb_of_two_words_is_one_action(verb, action, joint, english):
    verb = verb.replace(" ", joint)
    phrases = phrases_of(f"{verb.capitalize()} the onions and then {verb} the leeks.", "en", english)
    assert [(phrase.text, phrase.action) for phrase in phrases] == [
        (f"{verb.capitalize()} the {food}.", action) for food in ("onions", "leeks")
    ]


def test_a_pan_before_a_verb_can_still_be_a_pan():
    (phrase,) = phrases_of("In a large pan fry the onions.", "en")
    assert phrase.action == "fry"


JAPANESE = [
    ("かぶを切る→煮る", ["かぶを切る。", "煮る。"]),
    ("里芋の皮を剥いて、半分に切ります。", ["里芋の皮を剥く。", "半分に切る。"]),
    ("刻んだ生姜を熱した鍋に入れてください。", ["刻んだ生姜を熱した鍋に入れる。"]),
    (
        "煮立ったら酒を加え、焦げないように煮詰めましょう",
        ["煮立ったら酒を加える。", "焦げないように煮詰める。"],
    ),
    ("かぶを返しながら焼く。焦がさないでください。", ["かぶを返しながら焼く。"]),
    ("大根は輪切り、ごぼうは乱切りに。", ["大根は輪切りにする。", "ごぼうは乱切りにする。"]),
    ("だしを沸騰させて、そのあと冷ましておきます。", ["だしを沸騰させる。", "冷ましておく。"]),
    ("鶏肉を炒める。炒めたら酢を加える。", ["鶏肉を炒める。", "炒めたら酢を加える。"]),
    ("【たれを作る】味噌とみりんを混ぜて完成です！", ["味噌とみりんを混ぜる。"]),
    ("蒸してつぶしたかぼちゃを丸める。", ["蒸してつぶしたかぼちゃを丸める。"]),
]


@pytest.mark.parametrize(("text", "captions"), JAPANESE)
def test_japanese_captions_end_in_the_plain_form(text, captions):
    assert [phrase.text for phrase in phrases_of(text, "ja")] == captions


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The sauce should be glossy by now.", "en"),
        ("Tip: freeze what is left.", "en"),
        ("Never boil the cream.", "en"),
        ("ねぎを入れてもおいしいです。", "ja"),
        ("Épluchez et émincez les oignons.", "fr"),
    ],
)
def test_a_step_without_an_action_is_one_phrase_as_written(text, language):
    assert phrases_of(text, language) == [Phrase(1, 1, 0, len(text), text, None)]


PIECES = {
    "en": "Peel chop and or the it onion , . ; ( ) not until in a bowl with of to let stirring 1/2 then \n é",
    "ja": "玉ねぎ を に で の と 切っ て た たら 炒める し 、 。 ★ ① 2 （ ） ない まで 鍋 もの 薄切り は \n",
}


@pytest.mark.parametrize("language", PIECES)
@given(data=st.data())
def test_phrases_are_ordered_spans_of_their_step(language, data):
    pieces = data.draw(st.lists(st.sampled_from(PIECES[language].split(" ")), min_size=1, max_size=25))
    text = (" " if language == "en" else "").join(pieces)
    phrases = phrases_of(text, language)
    assert [phrase.phrase for phrase in phrases] == list(range(1, len(phrases) + 1))
    offsets = [offset for phrase in phrases for offset in (phrase.start, phrase.end)]
    assert offsets
    assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)])
    assert all(phrase.text for phrase in phrases)
