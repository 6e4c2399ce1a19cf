"""A recipe's steps as frames, in whichever language it is written."""

from collections import defaultdict
from dataclasses import replace

from stepshot.language.model import Entity
from stepshot.language.program.english import frames as english
from stepshot.language.program.frame import Frame
from stepshot.language.program.japanese import frames as japanese
from stepshot.language.program.nouns import singular
from stepshot.language.program.pantry import listed_words
from stepshot.recipes.model import Recipe


def read_frames(recipe: Recipe, entities: list[Entity]) -> list[Frame]:
    """One frame for each action of the cook, in reading order. Other languages have none."""
    by_step = defaultdict(list)
    for entity in entities:
        by_step[entity.step].append(entity)
    listed = listed_words(recipe)
    frames = []
    for number, step in enumerate(recipe.steps, 1):
        if recipe.language == "en":
            frames += english.read_step(number, step.text, by_step[number], listed)
        elif recipe.language == "ja":
            frames += japanese.read_step(number, step.text, by_step[number])
    return [_with_parts_as_foods(frame) for frame in frames]


def _with_parts_as_foods(frame: Frame) -> Frame:
    """The seeds that are removed belong to the food at hand; those that are toasted are an ingredient."""
    if frame.verb not in ("add", "sprinkle", "scatter", "toast", "fry", "roast", "melt", "heat", "grind"):
        return frame
    mentions = (
        replace(m, kind="food", name=singular(m.part), part=None) if m.kind == "it" and m.part else m
        for m in frame.mentions
    )
    return replace(frame, mentions=tuple(mentions))
