"""The foods and tools of each phrase, which are the ones in its binary vector."""

from collections.abc import Sequence
from dataclasses import dataclass

from stepshot.detection.categories import category_of
from stepshot.language.model import Entity, Instruction, Phrase


@dataclass(frozen=True)
class KeyObjects:
    step: int
    phrase: int
    categories: list[str]
    omitted: list[str]  # foods that it acts on, if it names none


def key_objects(
    phrase: Phrase, instruction: Instruction, entities: Sequence[Entity], fill_omitted: bool
) -> KeyObjects:
    mentioned = [
        entity.concept or entity.lemma
        for entity in entities
        if entity.tag in ("F", "T")
        and entity.step == phrase.step
        and phrase.start <= entity.start < phrase.end
    ]
    # In "peel and chop the onion" the first phrase's food lies outside its own words.
    stated_foods = [name for name in instruction.food_names if name not in instruction.omitted_food_names]
    names = mentioned + stated_foods
    if fill_omitted:
        names += instruction.food_names + instruction.tool_names
    omitted = [] if stated_foods else instruction.omitted_food_names
    return KeyObjects(phrase.step, phrase.phrase, _categories(names), _categories(omitted))


def _categories(names: list[str]) -> list[str]:
    return sorted(set(map(category_of, names)))
