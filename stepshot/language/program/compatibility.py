"""How well an item fits an argument: by its name, affordance, state and recency (Malmaud et al. 2014)."""

from functools import lru_cache

from stepshot.language.program.affordances import affordance
from stepshot.language.program.frame import Mention
from stepshot.language.program.kitchen import MEMORY, Food, Item
from stepshot.language.program.nouns import ALWAYS_MADE, PARTS, PRODUCTS, SHAPES, VAGUE, category, head, stems
from stepshot.language.program.ontology import classify
from stepshot.language.wordset import wordset

# Things made from a food that are not that food: "the chicken" is less likely the chicken stock.
_DERIVED = wordset("broth stock sauce juice powder oil paste soup extract vinegar syrup salt bouillon flour")
_BAKED = wordset("""
    dough batter cake cookie biscuit bread loaf muffin brownie pancake crepe waffle pastry crust""")
_BOUGHT_AS_OFTEN = _BAKED | wordset("roll stock broth syrup candy paste puree mix")
_UNUSED = wordset("remaining other rest another more additional extra raw")
_SUBSTITUTES = [wordset("butter margarine shortening"), wordset("broth stock bouillon"), wordset("oil fat")]


@lru_cache(maxsize=8192)
def _core(name: str | None) -> tuple[str, ...]:
    """ "chicken pieces" is chicken."""
    words = stems(name or "")
    return tuple(word for word in words if word not in SHAPES and word not in PARTS) or words


def similarity(mention: Mention, food: Food) -> float:
    """From 0 to 1. Both the spelling and the English name count, so that synonyms match."""
    return _similarity(mention.text, mention.name, food)


@lru_cache(maxsize=32768)
def _similarity(text: str, name: str | None, food: Food) -> float:
    if text == food.noun.text:
        return 1.0
    spelled = _overlap(_core(text), _core(food.noun.text), food)
    named = _overlap(_core(name), _core(food.noun.name), food)
    contained = not text.isascii() and food.line is not None and text in food.noun.text
    return max(spelled, named, 0.6 if contained else 0.0)


def _overlap(said: tuple[str, ...], known: tuple[str, ...], food: Food) -> float:
    if not said or not known:
        return 0.0
    if said == known:
        return 0.95
    listed, same_head = food.line is not None, said[-1] == known[-1]
    if set(said) <= set(known):
        if same_head:
            return 0.85
        return 0.75 if known[-1] not in _DERIVED else 0.6 * listed
    if said[-1] in VAGUE and not same_head:
        return 0.0
    if set(said) <= food.words | set(known):
        return 0.85 if same_head else 0.5
    if set(known) <= set(said):
        return 0.7 if same_head else 0.55 * (said[-1] not in _DERIVED | PRODUCTS)
    related = same_head or any(said[-1] in group and known[-1] in group for group in _SUBSTITUTES)
    shared = said[-1] not in PRODUCTS and bool(set(said) & set(known))
    return 0.5 * listed if related or shared else 0.0


def closest_food(mention: Mention, item: Item) -> tuple[Food, float]:
    scores = [_similarity(mention.text, mention.name, food) for food in item.foods[:MEMORY]]
    best = max(scores)
    return item.foods[scores.index(best)], best


@lru_cache(maxsize=256)
def _words_of(foods: tuple[Food, ...]) -> frozenset[str]:
    return frozenset(word for food in foods for word in stems(f"{food.noun.text} {food.noun.name or ''}"))


def similarity_as_product(mention: Mention, item: Item, listed: bool, added: bool) -> float:
    """How well the mention names the item as something that the cook has made: "the egg mixture"."""
    if item.label and stems(item.label.name or item.label.text) == stems(mention.name or mention.text):
        return 0.9
    words = stems(mention.text if mention.text.isascii() else mention.name or "")
    kind, qualifiers = head(mention.name), set(words[:-1])
    inside = _words_of(item.foods[:MEMORY])
    if kind in VAGUE or kind in ALWAYS_MADE:
        return _similarity_as_made(kind, qualifiers, inside, item, listed)
    if len(item.foods) < 2:
        return 0.0
    is_product = kind in PRODUCTS or category(mention.name) == "dish"
    floury = kind in _BAKED and "flour" in inside
    if is_product and qualifiers & inside:
        return 0.6 if added and not listed else 0.8
    if listed:  # whatever the list lacks must have been made
        could_be_made = category(mention.name) in (None, "sweet", "bread")
        return 0.6 + 0.1 * floury if is_product else 0.45 * (could_be_made and not added)
    # With no list to go by, a sauce that is being added may as well come from a jar.
    own_name = (not qualifiers or category(mention.name) == "dish") and kind not in _BOUGHT_AS_OFTEN
    referred_to = not added or "the" in mention.modifiers or not mention.text.isascii()
    return 0.5 if referred_to and (floury or (is_product and own_name)) else 0.0


def _similarity_as_made(
    kind: str, qualifiers: set[str], inside: frozenset[str], item: Item, listed: bool
) -> float:
    if qualifiers & inside:
        return 0.8
    if qualifiers and kind == "mix":  # a cake mix comes in a box
        return 0.0
    if kind in ("dough", "batter"):
        return 0.7 - 0.2 * item.cooked if "flour" in inside else 0.45 * (listed or len(item.foods) > 2)
    return 0.6 if len(item.foods) > 1 else 0.45 * (listed or not qualifiers)


def detail_fit(mention: Mention, item: Item) -> float:
    """What the words before the noun add: "the remaining 2 eggs", "the melted butter"."""
    said = set(mention.modifiers)
    fit = 1.0 * (not item.touched if said & _UNUSED else "same" in said and bool(item.touched))
    fit += 0.3 * any(word.startswith(verb.rstrip("e")) for word in said for verb in item.done)
    fit += 0.3 * ("reserved" in said and item.aside)
    fit += 0.2 * (len(item.foods) == 1 and bool(said & item.foods[0].words))
    return fit + 0.7 * (
        mention.amount is not None and (mention.amount, mention.unit) == (item.amount, item.unit)
    )


def affords(verb: str | None, item: Item) -> float:
    """A mixture takes what its most willing food takes."""
    return max(affordance(verb, food.noun.name) for food in item.foods[:MEMORY])


def state_fit(verb: str | None, item: Item) -> float:
    """Below zero where the action makes no sense in this state."""
    if (
        verb in ("peel", "crack", "wash", "melt", "fry", "scramble")
        and verb in item.done
        and len(item.foods) == 1
    ):
        return -1.0
    if verb in ("beat", "crack", "knead", "marinate") and item.cooked:
        return -1.5
    if classify(verb) in ("Heat", "Mix") and item.aside:
        return -0.4
    return 0.0


def recency(rank: int) -> float:
    """1 for the item worked on last, falling fast: recipes mostly carry on with what is at hand."""
    return 1 / (1 + rank)
