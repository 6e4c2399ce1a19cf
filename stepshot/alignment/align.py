"""The default method: from match scores to each phrase's best moments."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from stepshot.alignment import certainty
from stepshot.alignment.certainty import logistic
from stepshot.alignment.scores import Scores
from stepshot.alignment.timing import frame_chances
from stepshot.alignment.tuning import DEFAULT, Tuning

CANDIDATES = 6
# Frames this near in time are one moment. In a short video it is this share of the length instead.
MOMENT_S = 6.0
MOMENT_SHARE = 0.025
# A phrase that is less likely than this to be in the video does not get to push the others aside.
IGNORED_BELOW = 0.2


@dataclass(frozen=True)
class Plan:
    """What is known of the phrases before the video is looked at. Phrases go by their place."""

    steps: Sequence[int]  # Each phrase's step.
    actions: Sequence[str]  # Each phrase's class of action.
    unordered: Collection[tuple[int, int]] = ()  # Pairs of steps that may happen in either order.
    pinned_s: Mapping[int, float] = field(default_factory=dict)  # When a person says that a phrase happens.
    left_out: Collection[int] = ()  # Phrases for which a person wants no frame.


@dataclass(frozen=True)
class Candidate:
    frame: int
    evidence: np.ndarray

    @property
    def confidence(self) -> float:
        return float(logistic(certainty.CONFIDENCE, self.evidence))


@dataclass(frozen=True)
class Alignment:
    candidates: list[list[Candidate]]  # For each phrase, best first. No two phrases have the same best frame.
    first_chances: np.ndarray  # (phrases, frames), before any phrase was ignored.
    presence: np.ndarray  # The chance that each phrase is shown.
    right_video: float


def align(scores: Scores, times_s: np.ndarray, plan: Plan, tuning: Tuning = DEFAULT) -> Alignment:
    pins = {phrase: int(np.abs(times_s - time_s).argmin()) for phrase, time_s in plan.pinned_s.items()}

    def chances_of(phrases: list[int]) -> np.ndarray:
        steps = [plan.steps[phrase] for phrase in phrases]
        pinned = {place: pins[phrase] for place, phrase in enumerate(phrases) if phrase in pins}
        return frame_chances(scores.score[phrases], steps, plan.unordered, pinned, tuning)

    first_chances = chances_of(list(range(len(plan.steps))))
    chances = first_chances.copy()
    presence = logistic(certainty.PRESENCE, certainty.phrase_evidence(scores, chances))
    presence[list(pins)] = 1
    # Someone who chooses a frame from a video vouches for it.
    right_video = (
        1.0 if pins else float(logistic(certainty.RIGHT_VIDEO, certainty.video_evidence(scores, chances)))
    )
    shown = [
        phrase for phrase in np.flatnonzero(presence >= IGNORED_BELOW).tolist() if phrase not in plan.left_out
    ]
    if 0 < len(shown) < len(plan.steps):
        chances[shown] = chances_of(shown)

    def candidate(phrase: int, frame: int) -> Candidate:
        offsets_s = times_s - times_s[frame]
        evidence = certainty.pick_evidence(
            scores.score[phrase], chances[phrase], offsets_s, plan.actions[phrase]
        )
        return Candidate(frame, evidence)

    ranked = _best_frames(chances, times_s, presence, pins, tuning)
    candidates = [[candidate(phrase, frame) for frame in frames] for phrase, frames in enumerate(ranked)]
    return Alignment(candidates, first_chances, certainty.in_doubt(presence, right_video), right_video)


def _moment_s(times_s: np.ndarray) -> float:
    return min(MOMENT_S, MOMENT_SHARE * np.ptp(times_s))


def _best_frames(
    chances: np.ndarray, times_s: np.ndarray, presence: np.ndarray, pins: Mapping[int, int], tuning: Tuning
) -> list[list[int]]:
    """For each phrase, a frame from each of its best moments. The surest phrases choose first."""
    padded = np.pad(chances, ((0, 0), (1, 1)), mode="edge")
    merits = chances + tuning.neighbours * (padded[:, :-2] + padded[:, 2:])
    merits[list(pins), list(pins.values())] = np.inf
    is_free = np.ones(len(times_s), bool)
    found: list[list[int]] = [[] for _ in chances]
    for phrase in np.argsort(-presence * merits.max(1), kind="stable"):
        is_open = is_free.copy()
        while len(found[phrase]) < CANDIDATES and is_open.any():
            found[phrase].append(frame := int(np.where(is_open, merits[phrase], -1).argmax()))
            is_open &= np.abs(times_s - times_s[frame]) > _moment_s(times_s)
        is_free[found[phrase][:1]] = False
    return found
