"""What a verb means with the arguments that it has."""

from dataclasses import replace

from stepshot.language.program.frame import FOOD_KINDS, Frame
from stepshot.language.program.kitchen import Item, Noun
from stepshot.language.program.nouns import head
from stepshot.language.program.ontology import ADDING, classify
from stepshot.language.program.tools import is_appliance
from stepshot.language.wordset import wordset

_PLACING = wordset("put pop chuck place lay layer arrange return drop spoon dip dredge")
_ON_TOP = wordset("place lay layer arrange spoon sprinkle scatter spread smear drizzle dollop dab apply")
_SWITCHING = wordset("turn reduce set put heat bring keep prepare")
# Japanese has one verb where English has one for each kind of heat, and one for both mixing and stirring.
_ANY_DRY_HEAT = ("焼く", "焼き上げる")
_DRY_HEAT_OF = {"oven": "bake", "toaster": "toast", "grill": "grill", "broiler": "broil"}


def action_of(frame: Frame) -> str:
    """The class in the ontology: "reduce the sauce" is Heat, but "reduce the heat" is Set."""
    action, objects = classify(frame.verb), frame.stated("object")
    on_appliance = bool(objects) and all(m.kind == "heat" or is_appliance(m) for m in objects)
    switched = not objects and (
        frame.particle in ("on", "off", "up", "down") or bool(frame.stated("goal", "heat"))
    )
    if (on_appliance and frame.verb in _SWITCHING) or (frame.verb == "turn" and switched):
        return "Set"
    if action == "Set" and frame.stated("object", *FOOD_KINDS):
        return "Move" if frame.verb == "lower" else "Do"
    if frame.verb == "fold" and frame.particle != "in" and not frame.stated("goal", "food"):
        return "Shape"
    if action == "Cut" and frame.particle == "in":  # "cut in the butter"
        return "Mix"
    return "Wait" if frame.particle == "aside" else action


def adds(frame: Frame) -> bool:
    """Whether the object joins other food: "add", "stir in", or "place" with no place."""
    action = classify(frame.verb)
    if frame.stated("goal", *FOOD_KINDS):
        return (
            frame.verb in ADDING | _PLACING or action in ("Move", "Mix") or frame.verb in ("grate", "crumble")
        )
    along_with = frame.verb in ("add", "pour") or frame.particle == "in"  # "add the peaches with their syrup"
    if (frame.stated("with", *FOOD_KINDS) and not along_with) or frame.particle in ("off", "out", "aside"):
        return False
    if frame.particle == "in" or (frame.particle in ("on", "over") and action not in ("Turn", "Shape")):
        return True
    if frame.verb in _PLACING:
        return not frame.particle and not frame.stated("goal")
    return frame.verb in ADDING - {"squeeze", "crack"}


def goes_on_top(frame: Frame) -> bool:
    """Whether it lands on the food, rather than in the vessel with it."""
    over = frame.particle in ("on", "over") or any(
        m.preposition in ("on", "over") for m in frame.stated("goal")
    )
    return over or frame.verb in _ON_TOP


def label_after(frame: Frame, item: Item) -> Noun | None:
    """What the item is called once the action is done."""
    if frame.makes:
        return Noun(frame.makes, frame.makes)
    if item.label:
        is_baked = frame.verb == "bake" and item.label.name in ("batter", "dough")
        return item.label._replace(name=f"baked {item.label.name}") if is_baked else item.label
    if frame.verb == "knead" and any(food.category == "flour" for food in item.foods):
        return Noun.implied("dough")
    return Noun.implied("ball") if head(frame.result) == "ball" else None


def in_context(frame: Frame, items: list[Item], appliance: str | None, on_stove: bool) -> Frame:
    """Chooses the English for an ambiguous Japanese verb by the food and where it is."""
    if frame.word in _ANY_DRY_HEAT and frame.verb == "fry":
        if appliance in _DRY_HEAT_OF:
            return replace(frame, verb=_DRY_HEAT_OF[appliance])
        if items and all(food.category == "bread" for item in items for food in item.foods):
            return replace(frame, verb="toast")
    if frame.verb == "mix" and not frame.word.isascii() and on_stove:
        return replace(frame, verb="stir")
    return frame
