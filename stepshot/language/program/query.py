"""An event as a short English imperative: what an image-text encoder is asked to find."""

from stepshot.language.program.frame import Mention, Role
from stepshot.language.program.interpreter import Event
from stepshot.language.program.kitchen import Noun, faintness
from stepshot.language.program.nouns import VAGUE, category, head
from stepshot.language.program.senses import adds, goes_on_top
from stepshot.language.program.tools import is_appliance, is_vessel
from stepshot.language.wordset import wordset

_MOST_STATED, _MOST_FILLED = 4, 3  # foods; a longer list blurs the query
_FLAT = wordset("""
    plate platter sheet tray foil board rack paper surface counter griddle grill towel mat wrap stove
    skewer""")
_UNSEEN = wordset("hand finger fingertip")  # they are in every picture
_LEFT_TO = wordset("rise rest sit stand")
# States that show in a picture, by the Japanese modifier's verb or the English word itself.
_LOOKS = {"chop": "chopped", "slice": "sliced", "dice": "diced", "grate": "grated", "shred": "shredded"}
_LOOKS |= {"mash": "mashed", "melt": "melted", "whisk": "beaten", "fry": "fried", "boil": "boiled"}
_LOOKS |= {look: look for look in (*_LOOKS.values(), "minced", "whipped", "boiling", "hot")}
_TO = wordset("add transfer return")
_OVER = wordset("pour drizzle squeeze grate")
_INTO = wordset("pour mix stir crack squeeze sift strain whisk knead drop fold insert divide grate pipe")
_NEVER_ONE = wordset("""
    vegetable herb spice nut peanut walnut almond bean pea chickpea lentil noodle mushroom sprout crumb
    seed raisin ball ingredient clam mussel berry""")


def to_english(event: Event, in_english: bool) -> str | None:
    """`in_english` says that the recipe's own words can be used."""
    query, frame = _Query(event, in_english), event.frame
    if event.action == "Set":
        setting = _the(query.names("object", "tool", "heat")) or "the heat"
        return " ".join(filter(None, [frame.verb, frame.particle, setting]))
    if event.action == "Start":
        return f"set out {_the(query.foods('with')) or 'the ingredients'}"
    things, goal = query.things(), query.goal()
    if not (query.verb and (frame.verb or things)):
        return None
    if query.verb in _LEFT_TO and things:
        return f"let {things} {query.verb}"
    redundant = frame.particle == "together" or (frame.particle in ("in", "on", "over") and goal)
    source = _the(query.names("source", "food", "tool", "heat"))
    parts = [query.verb, None if redundant else frame.particle, things, frame.result]
    return " ".join(filter(None, [*parts, source and f"from {source}", query.means(), goal]))


def _listing(names: list[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def _the(names: list[str]) -> str | None:
    return f"the {_listing(names)}" if names else None


class _Query:
    def __init__(self, event: Event, in_english: bool) -> None:
        self.event, self.frame, self.in_english = event, event.frame, in_english
        self.verb = self.frame.verb or "prepare"
        foods = self.frame.stated("object", "food")
        if self.verb in ("make", "repeat") and not foods:
            self.verb = "prepare"
        if self.verb == "put" and not in_english and foods and all(_is_poured(mention) for mention in foods):
            self.verb = "pour"

    def names(self, role: Role, *kinds: str) -> list[str]:
        stated = [m for m in self.frame.stated(role) if m.kind in kinds and not m.alternative]
        names = (self._name(mention) for mention in stated if head(mention.name) not in _UNSEEN)
        return list(dict.fromkeys(filter(None, names)))[:_MOST_STATED]

    def foods(self, role: Role, most: int = _MOST_FILLED) -> list[str]:
        """The stated foods, with what stands behind "it" or "the mixture" in place of those words."""
        stated = self.names(role, "food")
        nouns = [noun for noun in self.event.filled.get(role, []) if noun.name]
        just_added = [n for n in nouns[:1] if self.frame.joined and faintness(category(n.name)) <= 1]
        nouns = just_added + _most_visible(nouns)
        filled = [self._called(noun) for noun in nouns]
        plain = [name for name in stated if head(name) not in VAGUE]
        if not filled or (plain == stated and stated and not self.frame.stated(role, "it", "step", "group")):
            return stated
        return list(dict.fromkeys(plain + filled))[: max(most, len(plain))]

    def things(self) -> str | None:
        """The object."""
        tools, foods = self.names("object", "tool"), self.foods("object")
        vessel = self.event.vessel
        if self.verb in ("cover", "uncover") and vessel and self._only_covering_named():
            return f"the {vessel.text if self.in_english else vessel.name}"
        if tools:
            carried = self.event.action in ("Move", "Separate") and not self.means()
            holds = foods and carried and any(map(is_vessel, self.frame.stated("object", "tool")))
            return f"the {_listing(tools)}" + (f" with the {_listing(foods[:2])}" if holds else "")
        part = next((mention.part for mention in self.frame.stated("object", "it") if mention.part), None)
        if part:
            return f"the {part}" + (f" of the {foods[0]}" if foods else "")
        if foods or self.frame.stated("object"):
            return _the(foods)
        named = {mention.name for mention in self.frame.mentions}  # any other tool stands in for the object
        return _the([tool.name for tool in self.event.named_tools if tool.name and tool.name not in named])

    def means(self) -> str | None:
        foods, tools = self.foods("with"), self.names("with", "tool")
        counted = [
            name if name.endswith("s") or head(name) in ("foil", "paper", "wrap", "string") else _a(name)
            for name in tools
        ]
        return f"with {_listing(foods + counted)}" if foods or tools else None

    def goal(self) -> str | None:
        named = [mention for mention in self.frame.stated("goal", "food", "tool") if mention.name]
        written = named[0].preposition if named else None
        tools, foods = self.names("goal", "tool"), self.foods("goal", most=2)
        if foods and any(mention.kind == "food" for mention in named[:1]):
            return f"{written or self._preposition(None)} {_the(foods)}"
        if tools:
            holding = f" of {foods[0]}" if any(mention.kind == "food" for mention in named) and foods else ""
            return f"{written or self._preposition(tools[0])} the {tools[0]}{holding}"
        if self.event.action == "Move" and self.frame.stated("goal", "heat"):
            return "on the stove"
        place = self._place()
        if foods and (goes_on_top(self.frame) or not place):
            return f"{self._preposition(None)} {_the(foods)}"
        if place and (adds(self.frame) or self.event.action in ("Heat", "Mix")):
            return f"{self._preposition(place)} the {place}"
        return None

    def _only_covering_named(self) -> bool:
        return all(mention.kind == "tool" and mention.role == "with" for mention in self.frame.mentions)

    def _place(self) -> str | None:
        noun = self.event.appliance or self.event.vessel
        if not noun or noun in self.event.named_tools:
            return None
        return noun.text if self.in_english and not is_appliance(noun) else noun.name

    def _preposition(self, tool: str | None) -> str:
        verb = self.verb
        if verb in _TO:
            return "to"
        if tool and (head(tool) in _FLAT or (head(tool) == "dish" and verb == "serve")):
            return "on"
        if not tool and (
            goes_on_top(self.frame) or verb in _OVER | {"serve", "rub", "brush", "spray", "press"}
        ):
            return "over" if verb in _OVER else "on"
        joins = adds(self.frame) or bool(self.frame.stated("goal", "food", "tool"))
        return "into" if joins and (verb in _INTO or self.frame.particle == "in") else "in"

    def _called(self, noun: Noun) -> str:
        name = noun.name or ""
        keeps_words = self.in_english and noun.text != name and not name.startswith("baked")
        return noun.text if keeps_words else _plural(name)

    def _name(self, mention: Mention) -> str | None:
        name = mention.text if self.in_english else mention.name and _plural(mention.name)
        if name and mention.part:
            return f"{mention.part} of the {name}"
        look = next((_LOOKS[word] for word in mention.modifiers[-1:] if word in _LOOKS), None)
        return f"{look} {name}" if name and look and mention.kind == "food" and look not in name else name


def _most_visible(nouns: list[Noun]) -> list[Noun]:
    tiers = ([noun for noun in nouns if faintness(category(noun.name)) <= most] for most in (0, 1))
    return next(filter(None, tiers), nouns)


def _is_poured(mention: Mention) -> bool:
    return head(mention.name) in ("oil", "milk") or (
        category(mention.name) == "liquid" and mention.name != "ice"
    )


def _plural(name: str) -> str:
    last = name.rpartition(" ")[2]
    return name if last not in _NEVER_ONE else name[:-1] + "ies" if last == "berry" else name + "s"


def _a(name: str) -> str:
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"
