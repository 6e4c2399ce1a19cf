"""Carries a recipe's frames out in a model kitchen, and goes back where that turns out impossible."""

from dataclasses import dataclass, field, replace

from stepshot.language.program.arguments import Arguments, bind
from stepshot.language.program.choices import Choices
from stepshot.language.program.frame import Frame, Role
from stepshot.language.program.kitchen import Food, Item, Kitchen, Noun, Tool
from stepshot.language.program.nouns import head
from stepshot.language.program.ontology import APPLIANCE_OF, MERGING_CLASSES, OFF_HEAT, VESSEL_OF
from stepshot.language.program.resolver import Resolver
from stepshot.language.program.senses import in_context, label_after
from stepshot.language.program.tools import appliance_named, is_stovetop, is_vessel, pan_at_hand

# Each try runs the whole recipe again, so a fixed number of them keeps the time linear.
_MOST_TRIES = 4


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
    tried: set[int] = set()
    for _ in range(_MOST_TRIES):
        culprit = next((tie for tie in best.choices.blamed if tie and tie not in tried), None)
        if culprit is None:
            break
        tried.add(culprit)
        other = _Run(pantry, frames, Choices(best.choices.overturned | {culprit}))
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

    def _carry_out(self, frame: Frame, bound: Arguments) -> None:
        kitchen = self.kitchen
        frame = self._in_context(frame, bound)
        missing_vessel = self._find_vessel(frame, bound)
        if bound.vessel is not None and bound.items and bound.action != "Separate":
            bound.items = list(dict.fromkeys(bound.items + self._already_there(frame, bound)))
        bound.waits_for |= self._last_uses(bound.items)
        if bound.items and (bound.merges or (bound.vessel is not None and bound.action in MERGING_CLASSES)):
            bound.items = [kitchen.merge(bound.items)]
        if missing_vessel:
            bound.vessel = kitchen.new_tool(Tool(Noun.implied(missing_vessel)))
            self._record(Event(frame, "NewLocation", implied=True), Arguments("", vessel=bound.vessel))
            self._move(frame, bound)
        if bound.items and frame.verb in APPLIANCE_OF:
            bound.appliance = bound.appliance or appliance_named(kitchen, APPLIANCE_OF[frame.verb])
            if any(kitchen[key].appliance != bound.appliance for key in bound.items):
                self._move(frame, bound)
        tools = tuple(kitchen.tools[tool].noun for tool in bound.tools)
        event = Event(frame, bound.action, False, (), bound.filled, tuple(bound.antecedents), tools)
        self._record(event, bound)
        for key in bound.items:
            self._change(key, frame, bound)

    def _in_context(self, frame: Frame, bound: Arguments) -> Frame:
        tools, items = self.kitchen.tools, [self.kitchen[key] for key in bound.items]
        appliance = bound.appliance or next((item.appliance for item in items if item.appliance), None)
        places = [tools[place].noun for place in (bound.vessel, *(item.place for item in items)) if place]
        on_stove = any(map(is_stovetop, places))
        return in_context(frame, items, head(tools[appliance].noun.name) if appliance else None, on_stove)

    def _find_vessel(self, frame: Frame, bound: Arguments) -> str | None:
        """Where the text names no vessel: binds the one at hand, or returns the kind to fetch."""
        items = [self.kitchen[key] for key in bound.items]
        if not items or bound.vessel or bound.appliance:
            return None
        needed = VESSEL_OF.get(frame.verb or "")
        places = [self.kitchen.tools[item.place].noun for item in items if item.place]
        if needed == "bowl":
            brought_together = len(items) > 1 or frame.verb in ("beat", "whisk", "whip")
            return needed if brought_together and not places else None
        if (not needed and frame.verb != "cook") or any(head(place.name) not in OFF_HEAT for place in places):
            return None
        medium = "liquid" if needed == "pot" and frame.verb != "deep-fry" else "fat"
        bound.vessel = pan_at_hand(self.kitchen, medium, len(self.events))
        return None if bound.vessel else needed

    def _already_there(self, frame: Frame, bound: Arguments) -> list[int]:
        """In "melt the butter and heat the oil in a pan", the pan is named late but holds both."""
        kitchen = self.kitchen
        same_breath = frame.joined and bound.action == "Heat" == self.events[-1].action
        unplaced = [
            k
            for k in kitchen.recent()[:1]
            if same_breath and not kitchen[k].place and not kitchen[k].appliance
        ]
        return unplaced + (kitchen.contents(bound.vessel) if bound.vessel else [])

    def _last_uses(self, keys: list[int]) -> set[int]:
        items = [self.kitchen[key] for key in keys]
        holders = [tool for item in items for tool in (item.place, item.appliance) if tool]
        return {item.touched for item in items} | {self.kitchen.tools[tool].touched for tool in holders}

    def _move(self, frame: Frame, bound: Arguments) -> None:
        self._record(Event(frame, "Move", implied=True), replace(bound, tools=[]))
        bound.waits_for = {len(self.events)}

    def _record(self, event: Event, bound: Arguments) -> None:
        """Moves the items to the bound places, and logs the event with what it had to wait for."""
        kitchen, index = self.kitchen, len(self.events) + 1
        for key in bound.items:
            item = kitchen[key]
            moved = replace(item, place=bound.vessel or item.place, appliance=bound.appliance, touched=index)
            kitchen.put(key, replace(moved, steps=item.steps | {event.frame.step}))
        vessel = bound.vessel or next((kitchen[key].place for key in bound.items if kitchen[key].place), None)
        after = set(bound.waits_for)
        for tool in dict.fromkeys(filter(None, (*bound.tools, vessel, bound.appliance))):
            # A knife is free again at once, so it orders nothing. An oven is shared once it is hot.
            if is_vessel(kitchen.tools[tool].noun) or tool == bound.appliance:
                after.add(kitchen.tools[tool].touched)
            if tool != bound.appliance or not bound.items:
                kitchen.use(tool, index)
        self.events.append(
            replace(
                event,
                foods=tuple(dict.fromkeys(food for key in bound.items for food in kitchen[key].foods)),
                vessel=kitchen.tools[vessel].noun if vessel else None,
                appliance=kitchen.tools[bound.appliance].noun if bound.appliance else None,
                after=tuple(sorted(after - {0})),
            )
        )

    def _change(self, key: int, frame: Frame, bound: Arguments) -> None:
        """What the action does to the food itself."""
        item = self.kitchen[key]
        drained = frame.verb in ("drain", "strain")
        gone = bound.removed + [food for food in item.foods if drained and head(food.noun.name) == "water"]
        left = tuple(food for food in item.foods if food not in gone)
        if not left and frame.verb == "discard":
            del self.kitchen.worked[key]
            return
        makes_nothing_new = frame.accompanies or frame.verb in ("taste", "check", "test")
        changed = replace(
            item,
            foods=left or item.foods,
            label=label_after(frame, item),
            place=bound.vessel if drained or bound.lifts_out else item.place,
            cooked=item.cooked or bound.action == "Heat",
            aside=frame.particle == "aside" or frame.verb == "reserve",
            done=item.done | {frame.verb or frame.word},
            made=item.made if makes_nothing_new and item.made else len(self.events),
        )
        self.kitchen.put(key, changed)
