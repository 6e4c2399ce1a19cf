"""Carries a recipe's frames out in a model kitchen, and goes back where that turns out impossible."""

from dataclasses import dataclass, field, replace

from stepshot.language.program.arguments import Arguments, bind, is_vessel
from stepshot.language.program.frame import Frame, Role
from stepshot.language.program.kitchen import Food, Item, Kitchen, Noun, Tool
from stepshot.language.program.nouns import head
from stepshot.language.program.ontology import APPLIANCE_OF, MERGING_CLASSES, STOVETOP, VESSEL_OF
from stepshot.language.program.resolver import Choices, Resolver

# Each try runs the whole recipe again, so a fixed number of them keeps the time linear.
_MOST_TRIES = 6


@dataclass(frozen=True)
class Event:
    """One thing that happened in the kitchen. Events count from 1."""

    frame: Frame
    action: str
    implied: bool = False
    foods: tuple[Food, ...] = ()  # every base ingredient involved
    filled: dict[Role, list[Noun]] = field(default_factory=dict)  # the foods that the text does not name
    antecedents: tuple[int, ...] = ()  # the events whose results stand in for arguments left out altogether
    named_tools: tuple[Noun, ...] = ()
    vessel: Noun | None = None
    appliance: Noun | None = None
    after: tuple[int, ...] = ()


def interpret(pantry: list[Item], frames: list[Frame]) -> tuple[list[Event], Kitchen]:
    """Where a later step needs what an earlier near tie used up, that tie is decided the other way."""
    best = _Run(pantry, frames, Choices())
    tried: set[int | None] = {None}
    for _ in range(_MOST_TRIES):
        culprit = next((choice for choice in best.choices.blamed if choice not in tried), None)
        if culprit is None:
            break
        tried.add(culprit)
        other = _Run(pantry, frames, Choices(best.choices.reversed | {culprit}))
        if len(other.choices.blamed) < len(best.choices.blamed):
            best = other
    return best.events, best.kitchen


class _Run:
    def __init__(self, pantry: list[Item], frames: list[Frame], choices: Choices) -> None:
        self.kitchen, self.choices = Kitchen(), choices
        self.events: list[Event] = []
        for item in pantry:
            self.kitchen.stock(item)
        resolver = Resolver(self.kitchen, choices, listed=bool(pantry))
        for frame in frames:
            self._carry_out(frame, bind(frame, resolver, len(self.events)))

    def _carry_out(self, frame: Frame, arguments: Arguments) -> None:
        kitchen = self.kitchen
        keys = arguments.items
        vessel, appliance = arguments.vessel, arguments.appliance
        is_new = False
        if keys and vessel is None and (name := self._vessel_needed(frame, arguments)):
            vessel = self._vessel_at_hand(frame, name)
            is_new = vessel is None
            vessel = vessel or self._fetch(frame, name)
        if vessel is not None and keys and arguments.action != "Separate":
            keys = list(dict.fromkeys(keys + kitchen.contents(vessel)))
        if keys and (arguments.merges or (vessel is not None and arguments.action in MERGING_CLASSES)):
            inputs = self._after(keys, [])
            keys = [kitchen.merge(keys)]
        else:
            inputs = self._after(keys, [])
        if is_new:
            inputs = self._record(Event(frame, "Move", True), keys, inputs, vessel, None, [])
        if keys and frame.verb in APPLIANCE_OF:
            appliance = appliance or self._appliance(APPLIANCE_OF[frame.verb])
            if any(kitchen[key].appliance != appliance for key in keys):
                inputs = self._record(Event(frame, "Move", True), keys, inputs, vessel, appliance, [])
        event = Event(frame, arguments.action, filled=arguments.filled, antecedents=arguments.antecedents)
        event = replace(event, named_tools=tuple(kitchen.tools[tool].noun for tool in arguments.tools))
        self._record(event, keys, inputs | arguments.waits_for, vessel, appliance, arguments.tools)
        self._change(frame, arguments, keys)

    def _vessel_needed(self, frame: Frame, arguments: Arguments) -> str | None:
        items = [self.kitchen[key] for key in arguments.items]
        if arguments.appliance is not None or frame.verb not in VESSEL_OF:
            return None
        placed = any(item.place is not None for item in items)
        return None if placed else VESSEL_OF[frame.verb]

    def _vessel_at_hand(self, frame: Frame, name: str) -> int | None:
        """The pan that was just oiled, or the pot of water, is the one to cook in."""
        kitchen = self.kitchen
        pan = next((k for k in kitchen.recent_tools() if head(kitchen.tools[k].noun.name) in STOVETOP), None)
        if pan is None or name == "bowl" or kitchen.tools[pan].noun.name == "kettle":
            return None
        inside = {food.category for key in kitchen.contents(pan) for food in kitchen[key].foods}
        medium = "fat" if name == "frying pan" or frame.verb == "deep-fry" else "liquid"
        just_used = kitchen.tools[pan].touched == len(self.events)
        return pan if inside <= {medium, "seasoning"} or (just_used and medium in inside) else None

    def _fetch(self, frame: Frame, name: str) -> int:
        vessel = self.kitchen.new_tool(Tool(Noun(name, name)))
        self._record(Event(frame, "NewLocation", True), [], set(), vessel, None, [])
        return vessel

    def _appliance(self, name: str) -> int:
        kitchen = self.kitchen
        known = (key for key in kitchen.recent_tools() if kitchen.tools[key].noun.name == name)
        return next(known, None) or kitchen.new_tool(Tool(Noun(name, name)))

    def _after(self, keys: list[int], tools: list[int]) -> set[int]:
        items = [self.kitchen[key] for key in keys]
        holders = [tool for item in items for tool in (item.place, item.appliance) if tool is not None]
        return {item.touched for item in items} | {self.kitchen.tools[t].touched for t in tools + holders}

    def _record(
        self,
        event: Event,
        keys: list[int],
        inputs: set[int],
        vessel: int | None,
        appliance: int | None,
        tools: list[int],
    ) -> set[int]:
        """Moves the items there, logs the event and returns it as the input of the next."""
        kitchen, index = self.kitchen, len(self.events) + 1
        for key in keys:
            item = kitchen[key]
            moved = replace(item, place=vessel or item.place, appliance=appliance, touched=index, aside=False)
            kitchen.put(key, replace(moved, steps=item.steps | {event.frame.step}))
        vessel = vessel or next((kitchen[key].place for key in keys if kitchen[key].place), None)
        shared = [tool for tool in (*tools, vessel, appliance) if tool is not None]
        # A knife is free again at once, and an oven once it is hot: only vessels order what uses them.
        holders = [tool for tool in shared if is_vessel(kitchen.tools[tool].noun) or tool == appliance]
        inputs = inputs | self._after([], holders)
        for tool in shared:
            if tool != appliance or not keys:
                kitchen.use(tool, index)
        self.events.append(
            replace(
                event,
                foods=tuple(dict.fromkeys(food for key in keys for food in kitchen[key].foods)),
                vessel=kitchen.tools[vessel].noun if vessel else None,
                appliance=kitchen.tools[appliance].noun if appliance else None,
                after=tuple(sorted(inputs - {0})),
            )
        )
        return {index}

    def _change(self, frame: Frame, arguments: Arguments, keys: list[int]) -> None:
        """What the action does to the food itself."""
        kitchen = self.kitchen
        for key in keys:
            item = kitchen[key]
            item = replace(
                item,
                cooked=item.cooked or arguments.action == "Heat",
                aside=frame.particle == "aside" or frame.verb == "reserve",
                done=item.done | {frame.verb or frame.word},
            )
            if frame.verb in ("drain", "strain"):
                solids = tuple(food for food in item.foods if head(food.noun.name) != "water")
                item = replace(item, foods=solids or item.foods, place=arguments.vessel)
            elif arguments.lifts_out:
                item = replace(item, place=arguments.vessel)
            kitchen.put(key, item)
        for food in arguments.removed:
            self._take_out(food, keys, thrown_away=frame.verb == "discard")

    def _take_out(self, food: Food, keys: list[int], thrown_away: bool) -> None:
        for key in keys:
            item = self.kitchen[key]
            if rest := tuple(other for other in item.foods if other != food):
                self.kitchen.put(key, replace(item, foods=rest))
            elif thrown_away:
                del self.kitchen.worked[key]
                return
