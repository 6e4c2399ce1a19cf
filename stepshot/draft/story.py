"""What a cook would leave out of a list of all that was seen."""

from collections.abc import Sequence
from dataclasses import replace

from stepshot.draft.repertoire import Gist

_PREPARES = ("rinse", "peel", "cut", "grate")
_PUTS_IN = ("add", "pour")
_LISTS = ("mix", "stir", "whisk", "blend", "season with", "sprinkle", "simmer", "serve")
MOST_FOODS = 3
_STOVE = ("pan", "pot", "wok")


def worth_telling(gists: Sequence[Gist]) -> list[int]:
    """The places of those that are kept, in order."""
    kept: list[int] = []
    for place, gist in enumerate(gists):
        before, after = [gists[each] for each in kept], gists[place + 1 :]
        is_said = any(_covers(each, gist) for each in before)
        if not (is_said or _comes_from_nowhere(gist, before) or _is_too_early(gist, after)):
            kept.append(place)
    return kept


def joined(first: Gist, second: Gist) -> Gist | None:
    """One step for two that do the same in the same place, where a recipe would list their foods."""
    foods = tuple(dict.fromkeys(first.foods + second.foods))
    is_same = (first.action, first.vessel) == (second.action, second.vessel)
    return (
        replace(first, foods=foods) if is_same and _is(first, _LISTS) and len(foods) <= MOST_FOODS else None
    )


def _covers(earlier: Gist, gist: Gist) -> bool:
    """A cook returns to the same work many times. A food goes on the stove once, and if it is being
    fried it only looks as if it boils."""
    is_there = _is(gist, _PUTS_IN) and _on_stove(gist) and _on_stove(earlier)
    is_frying = _is(gist, ("boil",)) and _is(earlier, ("fry", "sear"))
    return set(gist.foods) <= set(earlier.foods) and (earlier.action == gist.action or is_there or is_frying)


def _comes_from_nowhere(gist: Gist, before: list[Gist]) -> bool:
    """Spreading on nothing, or cutting up a dish that was never made."""
    food = gist.foods[0]
    is_unmade = food.category == "dish" and not any(food in each.foods for each in before)
    return (_is(gist, ("spread",)) and not gist.vessel) or (_is(gist, _PREPARES) and is_unmade)


def _is_too_early(gist: Gist, after: Sequence[Gist]) -> bool:
    """A food that is yet to be prepared is only lying in its pan or on its plate."""
    stages = [_stage(each) for each in after if _is_needed(each.foods[0].name, gist)]
    comes_again = any(each.action == gist.action and each.foods == gist.foods for each in after)
    return any(stage < _stage(gist) for stage in stages) and (comes_again or _is(gist, ("serve",)))


def _is_needed(food: str, gist: Gist) -> bool:
    return any(thing and thing.name == food for thing in (*gist.foods, gist.vessel))


def _stage(gist: Gist) -> int:
    if _is(gist, _PREPARES):
        return 0
    return 2 if _is(gist, ("serve", "place", "spread", "drain")) else 1


def _is(gist: Gist, actions: tuple[str, ...]) -> bool:
    return gist.action.name in actions


def _on_stove(gist: Gist) -> bool:
    return gist.vessel is not None and gist.vessel.name in _STOVE
