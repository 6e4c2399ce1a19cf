import re
from collections import defaultdict
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.language.lexicon.concepts import concepts, lookup
from stepshot.language.lexicon.idioms import NO_ACTION, idiom
from stepshot.language.lexicon.loanwords import borrowed
from stepshot.language.lexicon.naming import english_name, guess_japanese_name, japanese_name
from stepshot.language.lexicon.spelling import english_key, kana_key
from stepshot.language.lexicon.tables import read_table, split_cell

TAGS = ("F", "T", "Ac", "Af", "Sf", "St")


@pytest.mark.parametrize(
    ("language", "spellings", "name"),
    [
        ("ja", "玉ねぎ たまねぎ 玉葱 タマネギ 玉ネギ ﾀﾏﾈｷﾞ", "onion"),
        ("ja", "醤油 しょう油 しょうゆ 正油", "soy sauce"),
        ("ja", "炒める いためる", "fry"),
        ("ja", "俎板 まな板 まないた", "cutting board"),
        ("en", "aubergine Eggplants AUBERGINES", "eggplant"),
        ("en", "jalapeño jalapenos jalapen\u0303o", "jalapeno"),
        ("en", "sautéed sauteing sautés", "saute"),
        ("en", "chopped chopping chops", "chop"),
        ("en", "knives", "knife"),
    ],
)
def test_spellings_fold_to_one_name(language, spellings, name):
    assert {lookup(word, language).name for word in spellings.split()} == {name}


@pytest.mark.parametrize(("word", "language"), [("下記", "ja"), ("", "ja"), ("sofa", "en"), ("onion", "de")])
def test_other_words_are_not_found(word, language):
    assert lookup(word, language) is None


def test_a_tag_chooses_between_the_meanings_of_a_word():
    assert lookup("oil", "en").category == "fat"
    assert lookup("oil", "en", "Ac").name == "grease"


@pytest.mark.parametrize("tag", TAGS)
def test_no_spelling_belongs_to_two_concepts(tag):
    owners = defaultdict(set)
    for concept in concepts(tag):
        for key in [*map(english_key, concept.english), *map(kana_key, concept.japanese)]:
            owners[key].add(concept.name)
    assert {key: names for key, names in owners.items() if len(names) > 1} == {}


@pytest.mark.parametrize("tag", TAGS)
def test_every_spelling_finds_its_own_concept(tag):
    for concept in concepts(tag):
        assert concept.name.isascii()
        assert concept.name.islower()
        assert all(lookup(word, "en", tag) == concept for word in concept.english)
        assert all(lookup(word, "ja", tag) == concept for word in concept.japanese)


def test_idioms_name_verbs_of_the_lexicon():
    verbs = {concept.name for concept in concepts("Ac") + concepts("Af")}
    assert {row["name"] for row in read_table("idioms")} - verbs == {NO_ACTION}


def test_no_idiom_has_two_meanings():
    for row in read_table("idioms"):
        for verb, after in product(split_cell(row["verbs"]), split_cell(row["after"])):
            argument = re.fullmatch("(.+?)(を|に|で|が|から|)", after).groups()
            assert idiom(verb, [argument]) == row["name"], (after, verb)


def test_an_idiom_needs_its_noun_and_particle():
    assert idiom("きる", [("湯", "を")]) == "drain"
    assert idiom("切る", [("湯", "で"), ("肉", "を")]) is None


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("冷凍ほうれん草", "frozen spinach"),
        ("きのこクリームソース", "mushroom cream sauce"),
        ("チェダーチーズソース", "cheddar cheese sauce"),
        ("豚こま切れ肉", "pork"),
        ("牛薄切り肉", "sliced beef"),
        ("さば缶", "mackerel"),
        ("いかボール", "squid ball"),
        ("ガラスボウル", "glass bowl"),
    ],
)
def test_compounds_are_named_from_their_parts(word, name):
    assert japanese_name(word).english == name


@pytest.mark.parametrize("word", ["酒みりん醤油", "アジアンソース", "スパイラル", "種類"])
def test_words_that_only_contain_a_food_are_no_compounds(word):
    assert japanese_name(word) is None


def test_an_unknown_word_is_named_by_its_ending():
    assert guess_japanese_name("ペルシャきゅうり").english == "cucumber"


@pytest.mark.parametrize(
    ("word", "name"),
    [("エッグプラント", "eggplant"), ("ビーンスプラウト", "bean sprout"), ("スピード", None)],
)
def test_loanwords_are_found_by_their_sound(word, name):
    assert (borrowed(word) and borrowed(word).name) == name


def test_english_compounds_keep_their_modifiers():
    assert english_name("Baby Aubergines", "F") == "baby eggplant"


@given(
    st.text(
        st.characters(min_codepoint=0x3041, max_codepoint=0x30FC) | st.sampled_from("肉油粉缶"), max_size=30
    )
)
def test_any_japanese_name_is_plain_english(word):
    for name in filter(None, (japanese_name(word), guess_japanese_name(word))):
        assert name.english.isascii()
        assert name.english.endswith(name.head.name)
