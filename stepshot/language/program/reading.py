"""A recipe's steps as frames, in whichever language it is written."""

from collections import defaultdict

from stepshot.language.model import Entity
from stepshot.language.program.english import frames as english
from stepshot.language.program.frame import Frame
from stepshot.language.program.japanese import frames as japanese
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
    return frames
