"""The ingredient list as the kitchen's first state."""

import re
import unicodedata

from stepshot.language.lexicon.naming import english_name, guess_japanese_name, japanese_name
from stepshot.language.program.amounts import read_japanese_amount, read_line_amount
from stepshot.language.program.japanese.references import GROUP_MARK
from stepshot.language.program.kitchen import Food, Item, Noun
from stepshot.language.program.nouns import PARTS, SHAPES, UNITS, category, singular, stems
from stepshot.language.program.ontology import VESSELS
from stepshot.language.wordset import wordset
from stepshot.recipes.model import Ingredient, Recipe

_LONGEST_LINE = 200  # characters; past that it is commentary
_DESCRIPTIONS = wordset("""
    a an of large small medium big fresh whole thin thick ripe cold warm lukewarm boneless skinless lean
    raw head bunch stick slice envelope bottle box container carton square fluid inch about few some
    optional ea each little one two three four five six seven eight nine ten twelve half heaped level
    good""")
_KEPT_PARTICIPLES = wordset("red seed shredded dried condensed evaporated powdered whipped mixed crushed")
_COMMENT = re.compile(r"\s(?:for|to|as|with|in|such|plus|from|at|per|-|–)\s.*|[;:].*")
_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")
_JAPANESE_AMOUNT = re.compile(r"[\s:]|\.\.|大さじ|小さじ|カップ|\d|適量|適宜|少々|少量|ひとつまみ|お好み|各")


def stock_pantry(recipe: Recipe) -> list[Item]:
    read = {"en": _english_items, "ja": _japanese_items}.get(recipe.language)
    return (
        [item for line, listed in enumerate(recipe.ingredients) for item in read(line, listed)]
        if read
        else []
    )


def listed_words(recipe: Recipe) -> frozenset[str]:
    """The nouns that end the names in an English ingredient list."""
    names = [name for listed in recipe.ingredients for name in _english_names(listed.text[:_LONGEST_LINE])]
    return frozenset(word for name in names for word in stems(name)[-1:]) - UNITS - VESSELS - SHAPES - PARTS


def _english_items(line: int, ingredient: Ingredient) -> list[Item]:
    text = ingredient.text[:_LONGEST_LINE]
    names = _english_names(text)
    measure = text.lower().partition(names[0])[0] if names else ""
    amount, unit = read_line_amount(measure if measure.strip() else text)
    items = []
    for name in names:
        noun = Noun(name, english_name(name, "F"))
        food = Food(noun, category(name), line, frozenset(stems(text)), ingredient.group)
        items.append(Item((food,), amount, unit))
    return items


def _english_names(line: str) -> list[str]:
    """Usually one name; two for "salt and pepper"."""
    text = _COMMENT.sub("", _BRACKETED.sub(" ", line.lower().replace(":", ",")))
    name = next(filter(None, map(_without_measures, text.split(","))), "")
    name = _first_choice(name)
    both = name.split(" and ")
    separate = len(both) == 2 and all(category(each) in ("seasoning", "herb") for each in both)
    return both if separate else [name] if name else []


def _first_choice(name: str) -> str:
    """ "butter or margarine" is butter, and "chicken or beef stock" is chicken stock."""
    first, _, other = name.partition(" or ")
    return (
        f"{first} {other.split()[-1]}" if " " in other and " " not in first and not category(first) else first
    )


def _without_measures(text: str) -> str:
    words = re.findall(r"[^\W\d_½⅓⅔¼¾⅛]+(?:['’-][^\W\d_]+)*'?", text)
    while words and _is_measure(words):
        del words[0]
    return " ".join(words)


def _is_measure(words: list[str]) -> bool:
    word = words[0]
    if singular(word) == "clove":
        return len(words) > 1
    prepared = word.endswith(("ed", "ly")) and word not in _KEPT_PARTICIPLES and not category(word)
    return prepared or singular(word) in UNITS | _DESCRIPTIONS or word in ("and", "or", "x")


def _japanese_items(line: int, ingredient: Ingredient) -> list[Item]:
    text = unicodedata.normalize("NFKC", ingredient.text[:_LONGEST_LINE]).strip()
    mark = GROUP_MARK.search(text[:2]) or GROUP_MARK.search(ingredient.group or "")
    group = unicodedata.normalize("NFKC", mark[0]) if mark else ingredient.group
    bare = _BRACKETED.sub("", GROUP_MARK.sub("", text[:2]) + text[2:]).lstrip(" []【】〈〉<>)・")
    names = _JAPANESE_AMOUNT.split(bare)[0]
    amount, unit = read_japanese_amount(text)
    items = []
    for name in filter(None, re.split("[、・,]", names)):
        concept = japanese_name(name) or guess_japanese_name(name)
        noun = Noun(name, concept.english if concept else None)
        items.append(Item((Food(noun, category(noun.name), line, group=group),), amount, unit))
    return items
