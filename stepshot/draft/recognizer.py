"""Recognizes an action, a food and a vessel, and words them with the lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from stepshot.draft.habits import Habits, suited
from stepshot.draft.looks import Looks
from stepshot.draft.model import Segment
from stepshot.draft.repertoire import Gist, actions, foods, lookalikes, vessels
from stepshot.draft.wording import sentence

# Stills are often taken just before or after their action, so training on them trusts the eyes too little.
TRUST = {"actions": 2.0, "foods": 1.5, "vessels": 1.5}
# Below 1, rare pairs get more of a chance than they have in the training sentences.
PRIOR_POWER = 0.7
# How strongly a food that is seen elsewhere in the video is expected here too.
RECURRENCE = 2
# A segment's frames are much alike, so however many there are, they count as no more than this.
MOST_WITNESSES = 2
# Nothing is put on bread unless the video's frames give bread at least this chance on average.
LEAST_SIGHTING = 0.02


@dataclass(frozen=True)
class Recognizer:
    looks: Looks
    habits: Habits

    def caption(self, segments: Sequence[Segment]) -> list[str]:
        vectors = [segment.vectors for segment in segments]
        means = np.stack([each.mean(0) for each in vectors])
        witnesses = np.minimum(np.sqrt([[len(each)] for each in vectors]), MOST_WITNESSES)
        sightings = self.sightings(np.vstack(vectors))
        chances = self.chances(means, sightings, witnesses)
        places = self._odds("vessels", means, witnesses)[:, None] * self.habits.vessel_prior**PRIOR_POWER
        places *= _are_at_hand(sightings / sightings.sum())
        return [sentence(_likeliest(*each), "en") for each in zip(chances, places, strict=True)]

    def sightings(self, video: np.ndarray) -> np.ndarray:
        """For each food, how many of the frames are expected to show it."""
        return self._joint(video).sum((0, 1))

    def chances(
        self, vectors: np.ndarray, sightings: np.ndarray, witnesses: np.ndarray | int = 1
    ) -> np.ndarray:
        """(vectors, actions, foods). Of several lookalikes, the one that is seen most stands for all."""
        chances = self._joint(vectors, witnesses, (1 + _same_family() @ sightings) ** RECURRENCE)
        stand_ins = np.where(_same_family(), sightings, -1).argmax(1)
        return chances @ np.eye(len(foods()))[stand_ins] * suited()

    def _joint(
        self, vectors: np.ndarray, witnesses: np.ndarray | int = 1, expected: np.ndarray | int = 1
    ) -> np.ndarray:
        action, food = (self._odds(kind, vectors, witnesses) for kind in ("actions", "foods"))
        joint = action[:, :, None] * (food * expected)[:, None] * self.habits.pair_prior**PRIOR_POWER
        return joint / joint.sum((1, 2), keepdims=True)

    def _odds(self, kind: str, vectors: np.ndarray, witnesses: np.ndarray | int) -> np.ndarray:
        return np.exp(witnesses * self.habits.evidence(kind, self.looks, vectors, TRUST[kind]))


def _likeliest(chances: np.ndarray, places: np.ndarray) -> Gist:
    """Half a right answer is of use too, so a pair gains from the chances of its action and of its food."""
    merit = chances * chances.sum(0) * chances.sum(1, keepdims=True)
    action, food = np.unravel_index(merit.argmax(), merit.shape)
    fitting = places[action] * [foods()[food].is_among(vessel.foods) for vessel in vessels()]
    return Gist(actions()[action], (foods()[food],), vessels()[fitting.argmax()] if fitting.any() else None)


def _are_at_hand(shares: np.ndarray) -> list[bool]:
    """For each vessel. One that is a food as well must have been seen as a food."""
    seen = {food.name: share for food, share in zip(foods(), _same_family() @ shares, strict=True)}
    return [seen.get(vessel.name, 1) >= LEAST_SIGHTING for vessel in vessels()]


@cache
def _same_family() -> np.ndarray:
    families = np.array([number for number, family in enumerate(lookalikes()) for _ in family])
    return families[:, None] == families
