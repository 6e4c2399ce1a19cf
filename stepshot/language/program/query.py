"""An event as a short English imperative: what an image-text encoder is asked to find."""

from stepshot.language.program.arguments import adds, is_appliance
from stepshot.language.program.frame import Mention, Role
from stepshot.language.program.interpreter import Event
from stepshot.language.program.nouns import category, head
from stepshot.language.program.ontology import wordset

_MOST_STATED, _MOST_FILLED = 4, 3  # foods; a longer list blurs the query
_FLAT = wordset("plate platter sheet tray foil board rack paper surface counter griddle grill towel mat wrap")
_TO = wordset("add transfer return")
_ON = wordset("spread sprinkle place layer rub brush press spray")
_OVER = wordset("pour drizzle squeeze grate")
_INTO = wordset("pour mix stir crack squeeze sift strain whisk knead drop fold insert divide grate pipe")


def to_english(event: Event, in_english: bool) -> str | None:
    """`in_english` says that the recipe's own words can be used, with their plurals."""
    frame = event.frame
    words = _Words(event, in_english)
    verb = frame.verb or ("prepare" if words.of("object") else None)
    if not verb:
        return None
    if event.action == "Set" and not words.of("object"):
        return " ".join(filter(None, [verb, frame.particle, "the heat" if frame.particle else words.place()]))
    goal, means, source = words.goal(verb), words.of("with"), words.of("source")
    particle = None if frame.particle in ("in", "on", "over") and goal else frame.particle
    parts = [verb, particle, _the(words.of("object")), frame.result]
    parts += [f"from {_the(source)}" if source else None, f"with {words.means()}" if means else None]
    return " ".join(filter(None, [*parts, goal]))


def _listing(names: list[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def _the(names: list[str]) -> str | None:
    return f"the {_listing(names)}" if names else None


class _Words:
    def __init__(self, event: Event, in_english: bool) -> None:
        self.event, self.frame, self.in_english = event, event.frame, in_english

    def of(self, role: Role, kinds: tuple[str, ...] = ("food", "tool", "heat")) -> list[str]:
        """The names in a role: stated foods, then filled-in ones, then tools."""
        stated = [m for m in self.frame.stated(role) if m.kind in kinds and not m.alternative]
        names = [name for mention in stated if (name := self._name(mention))][:_MOST_STATED]
        filled = [n.text if self.in_english else n.name for n in self.event.filled.get(role, [])]
        if "food" not in kinds or not any(filled):
            return list(dict.fromkeys(names))
        if any(mention.kind == "tool" for mention in stated):  # "the tray" with "the salmon" on it
            return [f"{names[0]} of {_listing([name for name in filled if name][:2])}"]
        vague = [self._name(m) for m in stated if category(m.name) == "mixture" and head(m.name) == "mixture"]
        if kept := [name for name in names if name not in vague]:
            return list(dict.fromkeys(kept))
        names = list(dict.fromkeys(filter(None, filled)))[:_MOST_FILLED]
        part = next((m.part for m in self.frame.stated(role, "it") if m.part), None)
        return [f"{part} of the {_listing(names)}"] if part else names

    def means(self) -> str:
        names = self.of("with")
        only_tools = not self.of("with", ("food",))
        countable = only_tools and not names[0].endswith("s") and head(names[0]) not in _FLAT
        return ("a " if countable else "") + _listing(names)

    def goal(self, verb: str) -> str | None:
        stated = [m for m in self.frame.stated("goal") if m.kind != "heat"]
        tools, foods = self.of("goal", ("tool",)), self.of("goal", ("food",))
        named = [m for m in stated if m.kind in ("food", "tool") and m.name]
        written = named[0].preposition if named else None
        if named and named[0].kind == "food":
            return f"{written or self._preposition(verb, None)} {_the(foods[:_MOST_FILLED])}"
        if tools:
            return f"{written or self._preposition(verb, tools[0])} the {tools[0]}"
        place = self.place()
        on_food = verb in _ON | {"drizzle"} or self.frame.particle in ("on", "over")
        on_food |= any(mention.preposition in ("on", "over") for mention in stated)
        if foods and (on_food or not place):
            return f"{'on' if on_food else self._preposition(verb, None)} {_the(foods[:2])}"
        if place and (adds(self.frame) or self.event.action in ("Heat", "Mix")):
            return f"{self._preposition(verb, place)} the {place}"
        return None

    def place(self) -> str | None:
        noun = self.event.appliance or self.event.vessel
        named = {mention.name for mention in self.frame.mentions}
        if not noun or noun.name in named:
            return None
        return noun.text if self.in_english and not is_appliance(noun) else noun.name

    def _preposition(self, verb: str, tool: str | None) -> str:
        joining = adds(self.frame) or bool(self.frame.stated("goal"))
        if verb in _TO:
            return "to"
        if tool and (head(tool) in _FLAT or (head(tool) == "dish" and verb == "serve")):
            return "on"
        if not tool and verb in _ON | _OVER | {"serve", "arrange", "put"}:
            return "over" if verb in _OVER else "in" if verb == "put" else "on"
        return "into" if joining and (verb in _INTO or self.frame.particle == "in") else "in"

    def _name(self, mention: Mention) -> str | None:
        name = mention.text if self.in_english else mention.name
        return f"{mention.part} of the {name}" if name and mention.part else name
