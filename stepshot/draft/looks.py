"""How much frames look like each action, food and vessel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stepshot.alignment.scores import unit
from stepshot.draft import repertoire

Embed = Callable[[Sequence[str]], np.ndarray]
LOGIT_SCALE = 100  # About the encoder's own.
# For a food that is known by what it comes out of.
_LOOKS = {"boiling water": "boiling water poured from an electric kettle"}


@dataclass(frozen=True)
class Looks:
    """Text vectors, in the repertoire's order."""

    actions: np.ndarray
    foods: np.ndarray
    vessels: np.ndarray
    cooking: np.ndarray
    chores: np.ndarray
    not_foods: np.ndarray

    def cooking_odds(self, vectors: np.ndarray) -> np.ndarray:
        """For each frame, the log odds that it shows cooking rather than a chore or nothing."""
        return _likeness(vectors, self.cooking) - _likeness(vectors, self.chores)

    def food_odds(self, vectors: np.ndarray) -> np.ndarray:
        """For each frame, the log odds that what it shows is food."""
        return _likeness(vectors, self.foods) - _likeness(vectors, self.not_foods)


def looks_of(embed: Embed) -> Looks:
    def photos(things: list[str]) -> np.ndarray:
        prompts = (
            embed([pattern.format(thing) for thing in things])
            for pattern in ("a photo of {}", "cooking with {}")
        )
        return unit(sum(prompts, np.zeros(1, np.float32)))

    by_action = [embed(action.looks) for action in repertoire.actions()]
    return Looks(
        actions=unit(np.stack([each.mean(0) for each in by_action])),
        foods=photos([_LOOKS.get(food.name, food.english) for food in repertoire.foods()]),
        vessels=embed([vessel.looks for vessel in repertoire.vessels()]),
        cooking=np.vstack(by_action),
        chores=embed(repertoire.chores()),
        not_foods=photos(repertoire.not_foods()),
    )


def _likeness(vectors: np.ndarray, texts: np.ndarray) -> np.ndarray:
    return np.logaddexp.reduce(LOGIT_SCALE * vectors @ texts.T, axis=1)
