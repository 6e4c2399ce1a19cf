"""Splits steps into phrases: one for each action of the cook."""

from collections import defaultdict

from stepshot.language.model import Entity, Phrase
from stepshot.language.program.reading import read_frames
from stepshot.recipes.model import Recipe


def split_phrases(recipe: Recipe, entities: list[Entity]) -> list[Phrase]:
    """A step with no action, or in a language other than English and Japanese, is one phrase as written."""
    by_step: dict[int, list[Phrase]] = defaultdict(list)
    for frame in read_frames(recipe, entities):
        found = by_step[frame.step]
        found.append(Phrase(frame.step, len(found) + 1, frame.start, frame.end, frame.caption, frame.word))
    return [
        phrase
        for number, step in enumerate(recipe.steps, 1)
        for phrase in by_step[number] or [Phrase(number, 1, 0, len(step.text), step.text, None)]
    ]
