"""English nouns: their singular, and the closed classes that decide what a mention can refer to."""

import re
import unicodedata
from functools import lru_cache

from stepshot.language.lexicon.concepts import lookup
from stepshot.language.wordset import wordset

# Names for something that the cook has made from other things.
PRODUCTS = wordset("""
    mixture mix batter dough filling topping sauce marinade dressing glaze frosting icing paste syrup
    liquid soup stew curry salad cake cookie biscuit bread loaf pie tart muffin brownie bar pancake crepe
    waffle roll ball patty burger meatball dumpling casserole crust pastry custard gravy puree sandwich
    pizza omelet omelette meringue stuffing dip broth stock candy content""")
# Those that are never bought, so never a new ingredient.
ALWAYS_MADE = wordset("mixture batter dough filling marinade content patty ball")
# Those that say nothing of how it looks.
VAGUE = wordset("mixture mix content ingredient liquid")
# What cutting or shaping yields.
SHAPES = wordset("""
    piece slice cube chunk strip wedge half quarter third ring round square ball bar log rope patty
    floret stick dice portion circle rectangle triangle disc disk shape length matchstick bit shred part
    ribbon baton loaf""")
REMOVABLE_PARTS = wordset("edge end skin seed core stem stalk peel rind bone fat flesh root tip")
PARTS = REMOVABLE_PARTS | wordset("""
    top bottom side center centre middle surface corner layer inside outside seam excess""")
UNITS = wordset("""
    cup tablespoon teaspoon tbsp tbs tsp ounce oz pound lb g gram kg ml l litre liter pint quart pinch
    dash can tin jar package packet handful knob splash drop spoonful sprig""")
# Recipes use these without listing them.
STAPLES = wordset("water salt pepper oil butter flour ice spray sugar")

_IRREGULAR = {"leaves": "leaf", "halves": "half", "loaves": "loaf", "knives": "knife", "chilies": "chili"}
_IRREGULAR |= {"chillies": "chilli", "cookies": "cookie", "brownies": "brownie", "veggies": "veggie"}


def plain(text: str) -> str:
    """Lower case without accents, so that sauté is saute."""
    return unicodedata.normalize(
        "NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    )


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("oes", "shes", "ches", "xes", "sses")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us")) else word


@lru_cache(maxsize=8192)
def stems(name: str) -> tuple[str, ...]:
    """The words of a name, each in the singular."""
    return tuple(singular(word) for word in re.findall(r"[^\W\d_]+", plain(name)))


def head(name: str | None) -> str:
    words = stems(name or "")
    return words[-1] if words else ""


@lru_cache(maxsize=8192)
def category(name: str | None) -> str | None:
    """The lexicon's kind of food for an English name. Beef is meat, but beef stock is a liquid."""
    words = (name or "").split()
    endings = (lookup(" ".join(words[start:]), "en", "F") for start in range(len(words)))
    kinds = [concept.category for concept in endings if concept]
    is_extract = kinds[:1] in (["meat"], ["fish"], ["vegetable"]) and kinds[-1] in ("liquid", "sauce")
    return kinds[-1 if is_extract else 0] if kinds else None
