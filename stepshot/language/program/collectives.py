"""Arguments that stand for several foods: "the vegetables", "the dry ingredients", ★, ②."""

from stepshot.language.program.frame import Mention
from stepshot.language.program.kitchen import Item, Kitchen
from stepshot.language.program.nouns import head, stems

# The lexicon's category for each noun that names a kind of food.
_KINDS = {kind: kind for kind in ("vegetable", "fruit", "herb", "nut", "meat", "fish", "seasoning")}
_KINDS |= {"spice": "seasoning", "seafood": "fish", "pasta": "grain", "noodle": "grain"}
_DRY = ("flour", "seasoning", "sweet", "grain")
_WET = ("liquid", "dairy", "egg", "fat", "sauce")


def _in_order(kitchen: Kitchen, taken: list[int]) -> list[int]:
    return [key for key in [*kitchen.pantry, *reversed(kitchen.recent())] if key not in taken]


def of_step(kitchen: Kitchen, step: int, taken: list[int]) -> list[int]:
    return [key for key in _in_order(kitchen, taken) if step in kitchen[key].steps]


def of_group(kitchen: Kitchen, mark: str, taken: list[int]) -> list[int]:
    return [key for key in _in_order(kitchen, taken) if any(f.group == mark for f in kitchen[key].foods)]


def of_kind(kitchen: Kitchen, mention: Mention, taken: list[int], added: bool) -> list[int]:
    """The vegetables are those not yet in a mixture or, failing that, the mixture that holds them."""
    keys, words = _in_order(kitchen, taken), stems(mention.name or "")
    if len(words) != 1:
        return []
    if words[0] not in _KINDS:  # "the sugars" are the white and the brown
        unused = [key for key in keys if not kitchen[key].touched]
        same = [key for key in unused if head(kitchen[key].foods[0].noun.name) == words[0]]
        uncountable = all(not kitchen[key].foods[0].noun.text.endswith("s") for key in same)
        return same if len(same) > 1 and uncountable and mention.text.endswith("s") else []
    kind = _KINDS[words[0]]
    if any(head(food.noun.name) == words[0] for key in keys for food in kitchen[key].foods):
        return []  # something really goes by this name, as "mixed vegetables" does
    if added:  # they are not the ones already in the pan
        keys = [key for key in keys if key not in kitchen.recent()[:1] or _share(kitchen[key], (kind,)) == 1]
    holding = [key for key in keys if any(food.category == kind for food in kitchen[key].foods)]
    pure = [key for key in holding if _share(kitchen[key], (kind,)) == 1]
    prepared = [key for key in holding if kitchen[key].touched]
    if mention.role == "goal" or (kind in ("meat", "fish", "grain") and "all" not in mention.modifiers):
        return prepared[-1:] or pure
    ready = [key for key in pure if key in prepared]
    return (pure if {"all", "remaining"} & set(mention.modifiers) else ready or pure) or prepared[-1:]


def of_list(kitchen: Kitchen, mention: Mention, taken: list[int], starts_afresh: bool) -> list[int]:
    """The ingredients: all of them, the remaining, the dry, the next three or those of a section."""
    said = {*mention.modifiers, *stems(mention.name or "")}
    unused = [key for key in kitchen.pantry if key not in taken]
    worked = [key for key in kitchen.recent() if key not in taken]
    if kinds := _DRY if "dry" in said else _WET if said & {"wet", "liquid"} else ():
        mixed = [key for key in worked if _share(kitchen[key], kinds) > 0.6][:1]
        unmixed = [key for key in unused if _share(kitchen[key], kinds)]
        return unmixed or mixed if starts_afresh else mixed or unmixed
    if said & {"first", "next"} and mention.amount:
        return unused[: int(mention.amount)]
    if section := [key for key in unused if said & set(stems(kitchen[key].foods[0].group or "")) - {"the"}]:
        return section
    if said & {"remaining", "rest", "other"}:
        return unused
    loose = [key for key in reversed(worked) if kitchen[key].place is None]
    return unused + loose if not worked or starts_afresh else loose


def _share(item: Item, kinds: tuple[str, ...]) -> float:
    return sum(food.category in kinds for food in item.foods) / len(item.foods)
