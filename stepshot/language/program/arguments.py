"""Binds a frame's roles to things in the kitchen, and decides which roles the text has left out."""

from dataclasses import dataclass, field

from stepshot.language.program.compatibility import similarity
from stepshot.language.program.frame import FOOD_KINDS, Frame, Kind, Mention, Role
from stepshot.language.program.kitchen import MEMORY, Food, Noun
from stepshot.language.program.nouns import head
from stepshot.language.program.ontology import FOOD_VERBS, MERGING_CLASSES
from stepshot.language.program.resolver import Resolver
from stepshot.language.program.senses import action_of, adds, goes_on_top
from stepshot.language.program.tools import empty_vessel, find_tool, is_appliance, is_vessel
from stepshot.language.wordset import wordset

_LIFTING = wordset("remove take lift discard skim")
_NAMED_KINDS: tuple[Kind, ...] = ("food", "all", "step", "group")


@dataclass
class Arguments:
    action: str
    items: list[int] = field(default_factory=list)  # whatever receives the others comes last
    tools: list[int] = field(default_factory=list)
    vessel: int | None = None  # where the text puts the food
    appliance: int | None = None
    merges: bool = False
    lifts_out: bool = False  # the food leaves its vessel
    removed: list[Food] = field(default_factory=list)  # these leave the mixture
    filled: dict[Role, list[Noun]] = field(default_factory=dict)
    antecedents: list[int] = field(default_factory=list)
    waits_for: set[int] = field(default_factory=set)


def bind(frame: Frame, resolver: Resolver, now: int) -> Arguments:
    """`now` is the number of the last event."""
    binder = _Binder(frame, resolver, now)
    binder.bind_tools()
    if binder.bound.action == "Set":
        binder.bind_setting()
    elif binder.bound.action == "Start":  # "start with three eggs" only stocks the pantry
        for mention in frame.stated("with", "food"):
            resolver.foods(frame, mention, [], added=False)
    else:
        binder.bind_foods()
    return binder.bound


class _Binder:
    def __init__(self, frame: Frame, resolver: Resolver, now: int) -> None:
        self.frame, self.resolver, self.kitchen, self.now = frame, resolver, resolver.kitchen, now
        self.bound = Arguments(action_of(frame))
        self.handled: list[int] = []  # tools that are the verb's object

    def bind_tools(self) -> None:
        bound = self.bound
        for mention in self.frame.mentions:
            if mention.kind != "tool" or mention.alternative:
                continue
            tool = find_tool(self.kitchen, mention)
            bound.tools.append(tool)
            if mention.role == "object":
                self.handled.append(tool)
            if is_appliance(mention) and mention.role != "source":
                bound.appliance = tool
            elif mention.role == "goal" and is_vessel(mention):
                bound.vessel = bound.vessel or tool

    def bind_setting(self) -> None:
        """Turning the heat down touches no food, but it happens at a certain point of the cooking."""
        kitchen, bound = self.kitchen, self.bound
        if self.frame.verb in ("preheat", "light"):
            return
        if bound.appliance is not None:
            bound.waits_for = {kitchen[key].touched for key in kitchen.contents(bound.appliance)}
        elif not bound.tools:
            for key in self.resolver.omitted(self.frame, [], poured_into=True):
                bound.vessel, bound.appliance = kitchen[key].place, kitchen[key].appliance
                bound.waits_for.add(kitchen[key].touched)
                kitchen.put(key, kitchen[key])  # the cook is back at that pan

    def bind_foods(self) -> None:
        frame, bound = self.frame, self.bound
        stated = frame.stated("object", *FOOD_KINDS)
        # What the clause does not name is settled first, lest a vague name in it claim the same item.
        objects = self._stated("object", [], False, ("it",)) if stated else self._implicit_object()
        goals = self._stated("goal", objects, added=False)
        # "Mix the flour and salt" brings them together, unless they were just put in the same bowl.
        gathers = len(stated) > 1 and bound.action in MERGING_CLASSES
        gathers = gathers and (bound.vessel is not None or not all(map(self.resolver.is_at_hand, stated)))
        objects += self._stated("object", objects + goals, added=adds(frame) or gathers)
        extras = self._stated("with", objects + goals, added=True) or self._implicit_means(objects)
        sources = self._stated("source", goals + extras, added=False)
        if objects and not goals and adds(frame):
            goals = self._implicit_goal(objects + extras)
        if extras and not goals:  # "fill the pot with water"
            holders = (tool for tool in self.handled if is_vessel(self.kitchen.tools[tool].noun))
            bound.vessel = bound.vessel or next(holders, None)
        bound.items = list(dict.fromkeys(extras + objects + goals + sources))
        bound.merges = bool(goals or extras) or bound.action == "Mix" or (bound.action == "Heat" and gathers)
        if frame.verb in _LIFTING:
            self._bind_removal(objects)

    def _stated(
        self, role: Role, taken: list[int], added: bool, kinds: tuple[Kind, ...] = _NAMED_KINDS
    ) -> list[int]:
        found: list[int] = []
        for mention in self._chosen(self.frame.stated(role, *kinds)[:MEMORY]):
            keys = self.resolver.foods(self.frame, mention, taken + found, added)
            foods = [food for key in keys for food in self.kitchen[key].foods]
            names_them = mention.kind == "food" and any(similarity(mention, food) > 0.5 for food in foods)
            if not names_them or len(keys) > 1:  # "it", "the vegetables", "the mixture"
                self._fill(role, keys, named_as=mention.text)
            found += keys
        return found

    def _chosen(self, mentions: list[Mention]) -> list[Mention]:
        """Of "sour cream or buttermilk", the one that the pantry has."""

        def stocked(mention: Mention) -> float:
            return max(
                (similarity(mention, item.foods[0]) for item in self.kitchen.pantry.values()), default=0
            )

        chosen: list[Mention] = []
        for mention in mentions:
            if mention.alternative and chosen:
                chosen[-1] = max(chosen[-1], mention, key=stocked)
            else:
                chosen.append(mention)
        return chosen

    def _implicit_means(self, objects: list[int]) -> list[int]:
        """To fill the tins takes the batter, and to salt the water takes salt.

        The flour for dusting a tin is not the flour that the list measures out.
        """
        if (
            self.frame.verb in ("fill", "stuff")
            and self.frame.stated("object")
            and not self.frame.stated("goal")
        ):
            keys = self.resolver.omitted(self.frame, objects)
            self._fill("with", keys)
            self._link(keys)
            return keys
        if self.frame.verb not in FOOD_VERBS or not objects:
            return []
        return self.resolver.foods(
            self.frame, Mention("food", "with", self.frame.word, self.frame.verb), objects, True
        )

    def _implicit_object(self) -> list[int]:
        frame, kitchen = self.frame, self.kitchen
        if self.handled:
            keys = [key for tool in self.handled for key in kitchen.contents(tool)]
            if {head(kitchen.tools[tool].noun.name) for tool in self.handled} & {"lid", "wrap", "cover"}:
                keys = self.resolver.omitted(frame, [], poured_into=True)
            self._fill("object", keys)
            return keys
        if frame.joined and not self.bound.vessel and (tool := empty_vessel(kitchen, since=self.now - 1)):
            self.handled.append(tool)  # "grease a pan and set aside"
            self.bound.tools.append(tool)
            self.bound.filled["object"] = []
            return []
        keys = self.resolver.omitted(frame, [])
        self._fill("object", keys)
        self._link(keys)
        return keys

    def _implicit_goal(self, taken: list[int]) -> list[int]:
        bound, kitchen = self.bound, self.kitchen
        if bound.vessel is not None or bound.appliance is not None:
            return []
        keys = self.resolver.omitted(self.frame, taken, poured_into=not goes_on_top(self.frame))
        bound.vessel = empty_vessel(kitchen, since=max((kitchen[key].touched for key in keys), default=0))
        if bound.vessel is not None:
            bound.antecedents.append(kitchen.tools[bound.vessel].touched)
            return []
        self._fill("goal", keys)
        if not self.frame.stated("goal", "it") and not bound.antecedents:
            self._link(keys)
        return keys

    def _fill(self, role: Role, keys: list[int], named_as: str | None = None) -> None:
        nouns = [noun for key in keys for noun in self.kitchen.nouns(key, besides=named_as)]
        self.bound.filled.setdefault(role, []).extend(nouns)

    def _link(self, keys: list[int]) -> None:
        """Notes whose result it is, where not even a pronoun stands for it."""
        if made := max((self.kitchen[key].made for key in keys), default=0):
            self.bound.antecedents.append(made)

    def _bind_removal(self, objects: list[int]) -> None:
        """A bay leaf leaves the stew; a steak leaves the pan; "from the heat" separates nothing."""
        frame, bound = self.frame, self.bound
        foods = [food for key in objects for food in self.kitchen[key].foods]
        whole = [mention for mention in frame.stated("object", "food") if not mention.part]
        named = [food for food in foods for mention in whole if similarity(mention, food) >= 0.7]
        if frame.verb == "discard" or (named and all(f.category in ("herb", "seasoning") for f in named)):
            bound.removed = named
            return
        off_heat = any(mention.kind == "heat" or is_appliance(mention) for mention in frame.stated("source"))
        only_part = any(mention.part for mention in frame.stated("object"))
        bound.lifts_out = not (off_heat or only_part or self.handled)
