"""Which tool a mention refers to, and which one a verb takes for granted."""

from stepshot.language.program.frame import Mention
from stepshot.language.program.kitchen import Kitchen, Noun, Tool
from stepshot.language.program.nouns import head, stems
from stepshot.language.program.ontology import APPLIANCES, STOVETOP, VESSELS
from stepshot.language.wordset import wordset

_NEW = wordset("a an another separate second new clean one two")
_KNOWN = wordset("the same prepared preheated hot each your")


def is_appliance(noun: Noun | Mention) -> bool:
    return head(noun.name) in APPLIANCES and noun.name != "dutch oven"


def is_vessel(noun: Noun | Mention) -> bool:
    return head(noun.name) in VESSELS or noun.name in ("dutch oven", "bread machine")


def is_stovetop(noun: Noun) -> bool:
    return head(noun.name) in STOVETOP or noun.name == "dutch oven"


def find_tool(kitchen: Kitchen, mention: Mention) -> int:
    """A bowl is a new one; the bowl is the one most like it, and the latest among equals."""
    said = frozenset(mention.modifiers)
    candidates = [key for key in kitchen.recent_tools() if _could_be(mention, kitchen.tools[key])]
    if said & _NEW and not said & _KNOWN and not is_appliance(mention):
        candidates = []
    if not candidates:
        return kitchen.new_tool(Tool(Noun(mention.text, mention.name), said))

    def likeness(key: int) -> tuple[bool, bool, int]:
        tool = kitchen.tools[key]
        ready = "prepared" in said and not kitchen.contents(key)
        return ready, head(tool.noun.name) == head(mention.name), len(said & tool.modifiers - _KNOWN)

    return max(candidates, key=likeness)


def _could_be(mention: Mention, tool: Tool) -> bool:
    said, known = head(mention.name), head(tool.noun.name)
    if mention.text == tool.noun.text or (mention.name and mention.name == tool.noun.name):
        return True
    if len(stems(mention.text)) > 1 or not mention.text.isascii():
        return False
    if said in ("pan", "pot"):
        return is_stovetop(tool.noun) or (said == "pan" and known in ("sheet", "dish", "tin"))
    return head(mention.text) in (known, head(tool.noun.text))


def appliance_named(kitchen: Kitchen, name: str) -> int:
    known = (key for key in kitchen.recent_tools() if kitchen.tools[key].noun.name == name)
    return next(known, None) or kitchen.new_tool(Tool(Noun.implied(name)))


def pan_at_hand(kitchen: Kitchen, medium: str, now: int) -> int | None:
    """The pan that was just oiled, or the pot of water, is the one to cook in. `medium` is fat or liquid."""
    pan = next((key for key in kitchen.recent_tools() if is_stovetop(kitchen.tools[key].noun)), None)
    if pan is None:
        return None
    inside = {food.category for key in kitchen.contents(pan) for food in kitchen[key].foods}
    just_used = kitchen.tools[pan].touched == now
    return pan if inside <= {medium, "seasoning"} or (just_used and medium in inside) else None


def empty_vessel(kitchen: Kitchen, since: int) -> int | None:
    """One that was made ready after that event, and is waiting for food."""
    with_food = {kitchen[key].touched for key in kitchen.recent()}
    for key in kitchen.recent_tools():
        tool = kitchen.tools[key]
        if tool.touched > since and tool.touched not in with_food and is_vessel(tool.noun):
            return None if kitchen.contents(key) else key
    return None
