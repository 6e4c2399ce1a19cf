"""What to ask the encoder for. It reads English far better than Japanese, so it is asked in English."""

import re
from pathlib import Path

from stepshot.language.model import Instruction

MOST_FOODS = 3


def prompts(instruction: Instruction, text: str) -> list[str]:
    """`text` is the phrase as written, which serves where there is no English for it."""
    if not instruction.english or not instruction.verb:
        return [text]
    objects = _foods(instruction) or instruction.tool_names or ["food"]
    return [instruction.english, f"{_gerund(instruction.verb)} {' and '.join(objects)}"]


def food_prompt(instruction: Instruction) -> str | None:
    """Asks for the phrase's foods alone, to tell whether they are in the video at all."""
    return _photo_of(" and ".join(foods)) if (foods := _foods(instruction)) else None


def everyday_food_prompts() -> list[str]:
    """The yardstick for a `food_prompt`: a food is there if a frame prefers it to these."""
    return [
        _photo_of(food) for food in Path(__file__).with_name("everyday_foods.txt").read_text().splitlines()
    ]


def _photo_of(food: str) -> str:
    return f"a photo of {food}"


def _foods(instruction: Instruction) -> list[str]:
    stated = [name for name in instruction.food_names if name not in instruction.omitted_food_names]
    # In "Mash with the lemon juice" the omitted food is the one to look for; in "Add the salt" it is not.
    implied = [
        name
        for name in instruction.omitted_food_names
        if f"{instruction.verb} the {name}" in (instruction.english or "")
    ]
    worked_on = implied if instruction.action not in ("Move", "Coat") else []
    return (worked_on + stated or instruction.food_names)[:MOST_FOODS]


def _gerund(verb: str) -> str:
    head, *particles = verb.split()
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", head):
        head += head[-1]
    return " ".join([re.sub(r"(?<=[^e])e$", "", head) + "ing", *particles])
