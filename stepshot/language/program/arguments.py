"""Binds a frame's roles to things in the kitchen, and decides which roles the text has left out."""

from dataclasses import dataclass, field, replace

from stepshot.language.program.compatibility import similarity
from stepshot.language.program.frame import Frame, Kind, Mention, Role
from stepshot.language.program.kitchen import Food, Noun
from stepshot.language.program.nouns import head
from stepshot.language.program.ontology import (
    ADDING,
    APPLIANCES,
    FOOD_VERBS,
    MERGING_CLASSES,
    RECEIVING,
    VESSELS,
    classify,
    wordset,
)
from stepshot.language.program.resolver import Resolver

FOOD_KINDS: tuple[Kind, ...] = ("food", "it", "all", "step", "group")
_PLACING = wordset("put place lay layer arrange return drop spoon")
_LIFTING = wordset("remove take lift discard skim")
_SWITCHING = wordset("turn reduce set put heat bring keep")
_WITHOUT_FOOD = wordset("wait")


@dataclass
class Arguments:
    action: str
    items: list[int] = field(default_factory=list)  # whatever receives the others comes last
    tools: list[int] = field(default_factory=list)
    vessel: int | None = None  # where the text puts the food
    appliance: int | None = None
    merges: bool = False
    lifts_out: bool = False
    removed: list[Food] = field(default_factory=list)
    filled: dict[Role, list[Noun]] = field(default_factory=dict)
    antecedents: tuple[int, ...] = ()
    waits_for: set[int] = field(default_factory=set)


def is_appliance(noun: Noun | Mention) -> bool:
    return head(noun.name) in APPLIANCES and noun.name != "dutch oven"


def is_vessel(noun: Noun | Mention) -> bool:
    return head(noun.name) in VESSELS or noun.name == "dutch oven"


def adds(frame: Frame) -> bool:
    """Whether the object joins other food: "add", "stir in", or "place" with no place."""
    if frame.stated("with", *FOOD_KINDS) or (frame.verb == "squeeze" and not frame.particle):
        return bool(frame.stated("goal")) and not frame.stated("with", *FOOD_KINDS)
    if frame.verb in ADDING or (frame.particle in ("in", "on", "over") and classify(frame.verb) != "Turn"):
        return frame.particle not in ("off", "out")
    if frame.verb in _PLACING and not frame.particle and not frame.stated("goal", "tool", "heat"):
        return True
    return classify(frame.verb) in ("Move", "Mix") and bool(frame.stated("goal", *FOOD_KINDS))


def bind(frame: Frame, resolver: Resolver, now: int) -> Arguments:
    """`now` is the number of the last event."""
    binder = _Binder(frame, resolver, now, Arguments(_action(frame)))
    binder.bind_tools()
    if binder.bound.action == "Set":
        binder.bind_setting()
    else:
        binder.bind_foods()
    return binder.bound


def _action(frame: Frame) -> str:
    objects = frame.stated("object")
    on_appliance = bool(objects) and all(m.kind == "heat" or is_appliance(m) for m in objects)
    switched = frame.verb == "turn" and frame.particle in ("on", "off", "up", "down") and not objects
    if (on_appliance and frame.verb in _SWITCHING) or switched:
        return "Set"
    action = classify(frame.verb)
    if action == "Set" and frame.stated("object", *FOOD_KINDS):
        return "Move" if frame.verb == "lower" else "Do"
    if frame.particle == "aside":
        return "Wait"
    if frame.verb == "fold" and frame.particle != "in" and not frame.stated("goal", "food"):
        return "Shape"
    if action == "Cut" and frame.particle == "in":  # "cut in the butter"
        return "Mix"
    return "Heat" if frame.verb == "put" and frame.stated("goal", "heat") else action


@dataclass
class _Binder:
    frame: Frame
    resolver: Resolver
    now: int
    bound: Arguments
    handled: list[int] = field(default_factory=list)  # tools that are the verb's object

    def bind_tools(self) -> None:
        bound = self.bound
        for mention in self.frame.mentions:
            if mention.kind != "tool" or mention.alternative:
                continue
            tool = self.resolver.tool(mention)
            bound.tools.append(tool)
            if is_appliance(mention) and mention.role != "source":
                bound.appliance = tool
            elif mention.role == "object":
                self.handled.append(tool)
            elif mention.role == "goal" and is_vessel(mention):
                bound.vessel = bound.vessel or tool

    def bind_setting(self) -> None:
        """Turning the heat down touches no food, but it happens at a certain point of the cooking."""
        kitchen, bound = self.resolver.kitchen, self.bound
        if self.frame.verb in ("preheat", "pre-heat", "light"):
            return
        if bound.appliance is not None:
            bound.waits_for = {kitchen[key].touched for key in kitchen.contents(bound.appliance)}
        elif not bound.tools and (at_hand := self.resolver.omitted(self.frame, [], receiving=True)):
            bound.vessel, bound.appliance = kitchen[at_hand[0]].place, kitchen[at_hand[0]].appliance
            bound.waits_for = {kitchen[at_hand[0]].touched}

    def bind_foods(self) -> None:
        frame, bound, adding = self.frame, self.bound, adds(self.frame)
        goals = self._stated("goal", [], added=False, kinds=("food", "all", "step", "group"))
        extras = self._stated("with", goals, added=True)
        if frame.verb in FOOD_VERBS and not extras:
            implicit = Mention("food", "with", frame.word, frame.verb)
            extras = self.resolver.foods(frame, implicit, goals, added=True) if not self.handled else []
        in_list = len(frame.stated("object", *FOOD_KINDS)) > 1 and bound.action in MERGING_CLASSES
        objects = self._stated("object", goals + extras, added=adding or in_list)
        sources = self._stated("source", goals + extras + objects, added=False, kinds=("food",))
        if not frame.stated("object", *FOOD_KINDS):
            objects = self._implicit_object(goals + extras) if not sources else sources
            sources = []
        if objects and not goals and (adding or frame.stated("goal", "it")):
            goals = self._implicit_goal(objects + extras)
        if not goals and self.handled and extras:  # "fill the pot with water"
            bound.vessel = (
                self.handled[0] if is_vessel(self.resolver.kitchen.tools[self.handled[0]].noun) else None
            )
        bound.items = list(dict.fromkeys(extras + objects + goals + sources))
        bound.merges = bool(goals or extras) or bound.action == "Mix" or (bound.action == "Heat" and in_list)
        if frame.verb in _LIFTING:
            self._bind_removal(objects)

    def _stated(
        self, role: Role, taken: list[int], added: bool, kinds: tuple[Kind, ...] = FOOD_KINDS
    ) -> list[int]:
        found: list[int] = []
        for mention in self._chosen(self.frame.stated(role, *kinds)):
            keys = self.resolver.foods(self.frame, mention, taken + found, added)
            if mention.kind != "food" or self._is_collective(mention, keys):
                self._fill(role, keys)
            found += keys
        return found

    def _is_collective(self, mention: Mention, keys: list[int]) -> bool:
        """ "the vegetables" and "the mixture" do not say which foods they are."""
        items = [self.resolver.kitchen[key] for key in keys]
        return not any(similarity(mention, food) > 0.5 for item in items for food in item.foods)

    def _chosen(self, mentions: list[Mention]) -> list[Mention]:
        """Of "sour cream or buttermilk", the one that the pantry has."""
        pantry = [item.foods[0] for item in self.resolver.kitchen.pantry.values()]

        def stocked(mention: Mention) -> float:
            return max((similarity(mention, food) for food in pantry), default=0.0)

        chosen: list[Mention] = []
        for mention in mentions:
            if mention.alternative and chosen:
                chosen[-1] = max(chosen[-1], mention, key=stocked)
            else:
                chosen.append(mention)
        return chosen

    def _implicit_object(self, taken: list[int]) -> list[int]:
        frame, kitchen = self.frame, self.resolver.kitchen
        if self.handled:
            keys = [key for tool in self.handled for key in kitchen.contents(tool) if key not in taken]
            if not keys and not any(is_vessel(kitchen.tools[tool].noun) for tool in self.handled):
                keys = self._under_cover(taken)
            self._fill("object", keys)
            return keys
        if frame.verb in _WITHOUT_FOOD and not kitchen.worked:
            return []
        if frame.joined and (tool := self._empty_tool_at_hand()) and not self.bound.vessel:
            self.handled.append(tool)  # "grease a pan and set aside"
            self.bound.tools.append(tool)
            return []
        keys = self.resolver.omitted(frame, taken, receiving=False)
        if frame.verb in RECEIVING and frame.stated("goal", "it"):
            keys = keys or self.resolver.omitted(frame, taken, receiving=True)
        self._fill("object", keys, silent=True)
        return keys

    def _under_cover(self, taken: list[int]) -> list[int]:
        """A lid or plastic wrap is handled for the sake of the food at hand."""
        names = {head(self.resolver.kitchen.tools[tool].noun.name) for tool in self.handled}
        return (
            self.resolver.omitted(self.frame, taken, receiving=True)
            if names & {"lid", "wrap", "cover"}
            else []
        )

    def _implicit_goal(self, taken: list[int]) -> list[int]:
        bound, kitchen = self.bound, self.resolver.kitchen
        if bound.vessel is not None or bound.appliance is not None:
            return []
        keys = self.resolver.omitted(self.frame, taken, receiving=True)
        tool = self._empty_tool_at_hand(since=max((kitchen[key].touched for key in keys), default=0))
        if tool is not None:
            bound.vessel = tool
            bound.antecedents += (kitchen.tools[tool].touched,)
            return []
        self._fill("goal", keys, silent=not self.frame.stated("goal", "it"))
        return keys

    def _empty_tool_at_hand(self, since: int | None = None) -> int | None:
        kitchen = self.resolver.kitchen
        since = self.now - 1 if since is None else since
        for key in kitchen.recent_tools():
            tool = kitchen.tools[key]
            only_tool = all(kitchen[item].touched != tool.touched for item in kitchen.recent())
            if tool.touched > since and only_tool and is_vessel(tool.noun) and not kitchen.contents(key):
                return key
        return None

    def _fill(self, role: Role, keys: list[int], silent: bool = False) -> None:
        """`silent` means that not even a pronoun stands for it."""
        items = [self.resolver.kitchen[key] for key in keys]
        stated = {mention.text for mention in self.frame.mentions}
        items = [replace(i, label=None) if i.label and i.label.text in stated else i for i in items]
        self.bound.filled.setdefault(role, []).extend(noun for item in items for noun in item.nouns)
        if silent and items and (latest := max(item.touched for item in items)):
            self.bound.antecedents += (latest,)

    def _bind_removal(self, objects: list[int]) -> None:
        """A bay leaf leaves the stew behind; a steak leaves the pan behind; "from the heat" leaves neither."""
        frame, bound = self.frame, self.bound
        foods = [food for key in objects for food in self.resolver.kitchen[key].foods]
        named = [f for f in foods for m in frame.stated("object", "food") if similarity(m, f) >= 0.7]
        if frame.verb == "discard" or (named and all(f.category in ("herb", "seasoning") for f in named)):
            bound.removed = named
            return
        off_heat = any(m.kind == "heat" or is_appliance(m) for m in frame.stated("source"))
        bound.lifts_out = not off_heat and not self.handled
