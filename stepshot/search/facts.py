"""What a recipe does and uses, under every name by which someone may ask for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from stepshot.language.lexicon.concepts import lookup
from stepshot.language.model import Instruction, Phrase
from stepshot.language.program.nouns import category, head, stems
from stepshot.language.program.ontology import STOVETOP, classify
from stepshot.language.wordset import wordset
from stepshot.recipes.model import Recipe
from stepshot.search.words import words_of

# What else each counts as, beyond what its name and the ontology say.
_WIDER_METHODS = {
    **dict.fromkeys(("deep-fry", "stir-fry", "saute", "sear"), "fry"),
    **dict.fromkeys(("simmer", "blanch", "poach"), "boil"),
    **dict.fromkeys(("dice", "mince"), "chop"),
    **dict.fromkeys(("beat", "whip"), "whisk"),
    "broil": "grill",
    "stew": "simmer",
}
_METHODS_OF_CLASS = {"Heat": ["heat", "cook"], "Cut": ["cut"], "Mix": ["mix"], "Cool": ["cool"]}
_WIDER_TOOLS = {"broiler": "oven", "toaster oven": "oven", "wok": "pan", "saucepan": "pot"}
FOOD_GROUPS = wordset("meat fish dairy egg nut vegetable fruit herb legume")
# A kidney bean holds no kidney, but chicken stock holds chicken and an egg noodle egg.
_NAMED_FOR_LOOKS = wordset("vegetable fruit legume herb seasoning fat")
_MADE_OF = {"lard": "pork", "gelatin": "meat", "dashi": "fish", "mayonnaise": "egg", "ghee": "butter"}
_NO_FOOD = wordset("part mixture")


@dataclass(frozen=True)
class Fact:
    """One phrase of a step, or one line of the ingredient list."""

    step: int | None
    phrase: int | None
    text: str
    food_names: list[str]
    methods: list[str]
    tools: list[str]
    foods: list[str]


def find_facts(recipe: Recipe, phrases: list[Phrase], program: list[Instruction]) -> list[Fact]:
    """None for a language that has no program, so that such a recipe is not said to lack everything."""
    if recipe.language not in ("en", "ja"):
        return []
    texts = {(each.step, each.phrase): each.text for each in phrases}
    by_phrase = groupby(program, lambda row: (row.step, row.phrase))
    done = [_of_phrase(list(rows), texts[place]) for place, rows in by_phrase]
    return [*(_of_line(line.text) for line in recipe.ingredients), *done]


def foods_in(line: str) -> list[str]:
    names = (word.name_as("F") for word in words_of(line))
    return [name for name in names if name and category(name) not in _NO_FOOD]


def _of_line(line: str) -> Fact:
    verbs = [word.name_as("Ac") for word in words_of(line) if word.text.endswith("ed")]
    return _fact(None, None, line, verbs, [], foods_in(line))


def _of_phrase(rows: list[Instruction], text: str) -> Fact:
    stated = rows[-1]
    tools = [tool for row in rows for tool in (*row.tool_names, row.location)]
    return _fact(stated.step, stated.phrase, text, _verbs(stated, text), tools, stated.food_names)


def _verbs(row: Instruction, text: str) -> list[str | None]:
    if row.verb and not lookup(row.verb, "en", "Ac"):  # The program takes "pan" for the verb of "pan fry".
        return [row.verb, *(word.name_as("Ac") for word in words_of(text) if word.text.startswith(row.verb))]
    is_in_fat = any(category(food) == "fat" or head(food) == "butter" for food in row.ingredients)
    is_frying = row.verb in ("cook", "brown") and row.location in ("frying pan", "wok") and is_in_fat
    return [row.verb, "fry"] if is_frying else [row.verb]


def _fact(
    step: int | None,
    phrase: int | None,
    text: str,
    verbs: Iterable[str | None],
    tools: Iterable[str | None],
    foods: list[str],
) -> Fact:
    return Fact(
        step,
        phrase,
        text,
        list(dict.fromkeys(foods)),
        sorted({name for verb in verbs if verb for name in _method_names(verb)}),
        sorted({name for tool in tools if tool for name in _tool_names(tool)}),
        sorted({name for food in foods for name in food_names(food)}),
    )


def _method_names(verb: str) -> list[str]:
    name = concept.name if (concept := lookup(verb, "en", "Ac")) else verb
    return [name, _WIDER_METHODS.get(name, name), *_METHODS_OF_CLASS.get(classify(name), [])]


def _tool_names(tool: str) -> list[str]:
    known = [name for word in words_of(tool) if (name := word.name_as("T"))] or [tool]
    name = known[-1]
    names = [name, _WIDER_TOOLS.get(name, name), "pot" if name == "dutch oven" else head(name)]
    is_on_stove = name in ("frying pan", "grill pan", "pressure cooker") or name in STOVETOP - {"cooker"}
    return [*names, "stove"] if is_on_stove else names


def food_names(food: str) -> set[str]:
    """A smoked salmon fillet counts as salmon, fish and seafood; coconut milk does not count as milk."""
    words = words_of(food)
    names = {stem for word in words if not word.senses for stem in stems(word.text)}
    for name in filter(None, (word.name_as("F") for word in words)):
        kind, (*leading, last) = category(name), name.split()
        names |= {name, last} if category(last) == kind else {name}
        if kind not in _NAMED_FOR_LOOKS and leading and category(source := " ".join(leading)) in FOOD_GROUPS:
            names.add(source)
    names |= {_MADE_OF[name] for name in names & set(_MADE_OF)}
    names |= {"dairy"} if "butter" in names else set()
    groups = {kind for name in names if (kind := category(name)) and kind in FOOD_GROUPS}
    return names | groups | ({"seafood"} if "fish" in groups else set())
