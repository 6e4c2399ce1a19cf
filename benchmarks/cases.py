"""Recipes to try on kitchen12's videos: its own, rougher variants, and lists drawn from its narrations."""

import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from pathlib import Path

from stepshot.language.entities.find import find_entities
from stepshot.language.model import Instruction
from stepshot.language.phrases import split_phrases
from stepshot.language.program.build import build_program
from stepshot.language.program.flow import unordered_steps
from stepshot.recipes.labels import read_labels
from stepshot.recipes.model import Recipe, Step
from stepshot.recipes.read import read_recipe

Spans = tuple[tuple[float, float], ...]

QUANTITIES = ("about 200 g of", "half of", "2 tablespoons of", "the rest of")
TIPS = (
    "This takes about 3 minutes.",
    "Take care not to rush this part.",
    "My grandmother always did it this way, and it makes all the difference.",
    "If you are short of time, you can do this the night before.",
)
# Narrations with these verbs are cooking; those with the same kind of verb and the same noun are one step.
VERB_KINDS = {
    verb: verbs.split()[0]
    for verbs in (
        *(
            "cut chop slice dice",
            "stir mix whisk toss",
            "rinse wash",
            "peel skin",
            "put place arrange transfer",
        ),
        *(
            "pour add fill",
            "spoon scoop",
            "sprinkle salt grind",
            "spread",
            "drain",
            "squeeze",
            "fry",
            "measure",
        ),
    )
    for verb in verbs.split()
}
NOT_FOOD = re.compile(
    "hand|sponge|sink|bin|cloth|lid|knife|spoon|fork|glass|board|plate|^pan|bowl|cup|mug|counter|top|bag|^it|them|"
    "rubbish|paper|liquid|cutlery|container|colander|towel|wrap|packag|bottle|jar|box|spatula|scissors|pot$|"
    "saucepan|tray|soap|tap|cap|dish|clip"
)
PUT_AWAY = re.compile("fridge|bin|sink|cupboard|dishwasher|drawer|down|away|back|side")


@dataclass(frozen=True)
class Target:
    """A sentence of a step, and when the video shows it: never, for one that was inserted."""

    text: str
    spans: Spans


@dataclass(frozen=True)
class Case:
    video: str
    language: str
    steps: tuple[tuple[Target, ...], ...]

    @property
    def cook(self) -> str:
        return self.video[:3]

    @property
    def recipe(self) -> Recipe:
        return Recipe("", self.language, [Step(" ".join(each.text for each in step)) for step in self.steps])

    def targets(self) -> Iterator[tuple[Target, int, range]]:
        """Each with its step's number and its place in that step's text."""
        for number, step in enumerate(self.steps, 1):
            for target, end in zip(step, accumulate(len(each.text) + 1 for each in step), strict=True):
                yield target, number, range(end - len(target.text) - 1, end)


def as_written(data: Path, language: str) -> list[Case]:
    def case(folder: Path) -> Case:
        spans = defaultdict(list)
        for label in read_labels(folder / "labels.csv"):
            spans[label.step].append((label.start_s, label.end_s))
        steps = enumerate(read_recipe(folder / "recipe.md").steps, 1)
        return Case(
            folder.name, language, tuple((Target(step.text, tuple(spans[at])),) for at, step in steps)
        )

    return [case(folder) for folder in sorted((data / "kitchen12" / language).iterdir())]


def merged(case: Case) -> Case:
    """Three steps to a paragraph. Each is still scored by itself, through its phrases."""
    return replace(case, steps=tuple(sum(case.steps[at : at + 3], ()) for at in range(0, len(case.steps), 3)))


def padded(case: Case) -> Case:
    chance = random.Random(case.video)

    def pad(target: Target) -> Target:
        text = target.text.replace(" the ", f" {chance.choice(QUANTITIES)} the ", 1)
        return replace(target, text=f"{text} {chance.choice(TIPS)}")

    return replace(case, steps=tuple(tuple(map(pad, step)) for step in case.steps))


def swapped(case: Case, seed: int, keeps_meaning: bool) -> Case:
    """One pair of neighbouring steps that do not depend on each other changes places.

    That may change what another step means: "Cut into pieces" goes on with whatever comes before it.
    """

    def meaning(case: Case) -> set[tuple]:
        return {(case.steps[each.step - 1], each.english) for each in program_of(case) if not each.implied}

    steps = case.steps
    choices = [
        replace(case, steps=(*steps[: first - 1], steps[first], steps[first - 1], *steps[second:]))
        for first, second in unordered_steps(program_of(case))
        if second == first + 1
    ]
    choices = [each for each in choices if not keeps_meaning or meaning(each) == meaning(case)]
    return random.Random(f"{case.video}{seed}").choice(choices or [case])


def with_absent_steps(data: Path, case: Case, others: list[Case], seed: int) -> Case:
    """Two steps of other cooks' recipes, whose main food is not in this video's narrations or recipe."""
    said = [row["narration"] for row in _narrations(data)[case.video]]
    present = " ".join(said + [food for each in program_of(case) for food in each.food_names])

    def is_absent(other: Case, number: int) -> bool:
        first = next(each for each in program_of(other) if each.step == number and not each.implied)
        stated = [food for food in first.food_names if food not in first.omitted_food_names]
        return bool(stated) and not any(word.removesuffix("s") in present for word in stated[0].split())

    pool = [
        (Target(target.text, ()),)
        for other in others
        for target, number, _ in other.targets()
        if other.cook != case.cook and is_absent(other, number)
    ]
    chance, steps = random.Random(f"{case.video}{seed}"), list(case.steps)
    for step in chance.sample(pool, 2):
        steps.insert(chance.randint(0, len(steps)), step)
    return replace(case, steps=tuple(steps))


def drawn(data: Path, seed: int) -> Iterator[Case]:
    """For each video, up to nine of its cooking actions, in the cook's own terse words."""
    for video, rows in _narrations(data).items():
        actions = defaultdict(list)
        for row in rows:
            kind, noun = (
                VERB_KINDS.get(row["verb"].split("-")[0]),
                row["noun"].split(":")[0].removesuffix("s"),
            )
            if kind and not NOT_FOOD.search(noun) and not PUT_AWAY.search(row["narration"]):
                actions[kind, noun].append(row)
        targets = [
            Target(
                re.sub("^(still|continue) ", "", said[0]["narration"]).capitalize() + ".",
                tuple((float(row["start_s"]), float(row["end_s"])) for row in said),
            )
            for said in actions.values()
        ]
        count = min(len(targets), max(4, min(9, round(0.6 * len(targets)))))
        places = sorted(random.Random(f"{video}{seed}").sample(range(len(targets)), count))
        yield Case(video, "en", tuple((targets[place],) for place in places))


@cache
def program_of(case: Case) -> list[Instruction]:
    entities = find_entities(case.recipe)
    return build_program(case.recipe, entities, split_phrases(case.recipe, entities))


@cache
def _narrations(data: Path) -> dict[str, list[dict[str, str]]]:
    by_video = defaultdict(list)
    for row in csv.DictReader((data / "kitchen12" / "narrations.csv").read_text().splitlines()):
        by_video[row["recipe_id"]].append(row)
    return by_video
