"""The default method: from match scores to each phrase's best moments."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from stepshot.alignment.presence import CONFIDENCE, PRESENCE, RIGHT_VIDEO, log_odds, logistic, phrase_evidence
from stepshot.alignment.scores import Scores
from stepshot.alignment.timing import frame_chances, smoothed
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
    unordered: Collection[tuple[int, int]] = ()  # Pairs of steps that may happen in either order.
    pinned_s: Mapping[int, float] = field(default_factory=dict)  # When a person says that a phrase happens.
    left_out: Collection[int] = ()  # Phrases for which a person wants no frame.


@dataclass(frozen=True)
class Candidate:
    frame: int
    share: float  # Of the phrase's chances, within this moment.
    confidence: float


@dataclass(frozen=True)
class Alignment:
    candidates: list[list[Candidate]]  # For each phrase, best first. No two phrases have the same best frame.
    chances: np.ndarray  # (phrases, frames)
    presence: np.ndarray  # The chance that each phrase is shown, if the video is the right one.
    right_video: float


def align(scores: Scores, times_s: np.ndarray, plan: Plan, tuning: Tuning = DEFAULT) -> Alignment:
    pins = {phrase: int(np.abs(times_s - time_s).argmin()) for phrase, time_s in plan.pinned_s.items()}

    def chances_of(phrases: list[int]) -> np.ndarray:
        steps = [plan.steps[phrase] for phrase in phrases]
        pinned = {place: pins[phrase] for place, phrase in enumerate(phrases) if phrase in pins}
        return frame_chances(scores.score[phrases], steps, plan.unordered, pinned, tuning)

    chances = chances_of(list(range(len(plan.steps))))
    presence = logistic(PRESENCE, phrase_evidence(scores, chances))
    presence[list(pins)] = 1
    shown = [
        phrase for phrase in np.flatnonzero(presence >= IGNORED_BELOW).tolist() if phrase not in plan.left_out
    ]
    if 0 < len(shown) < len(plan.steps):
        chances[shown] = chances_of(shown)

    right_video = 1.0 if pins else float(logistic(RIGHT_VIDEO, presence.mean(keepdims=True)))
    return Alignment(_candidates(chances, times_s, presence, pins), chances, presence, right_video)


def _candidates(
    chances: np.ndarray, times_s: np.ndarray, presence: np.ndarray, pins: Mapping[int, int]
) -> list[list[Candidate]]:
    moment_s = min(MOMENT_S, MOMENT_SHARE * np.ptp(times_s))
    # The middle of a good stretch is safer than a lone peak, but the frame itself must be good too.
    merits = np.sqrt(smoothed(chances) * chances)
    is_free = np.ones(len(times_s), bool)
    is_free[list(pins.values())] = False
    found: list[list[Candidate]] = [[] for _ in chances]
    for phrase in np.argsort(-presence * merits.max(1), kind="stable"):
        is_open = is_free.copy()
        if phrase in pins:
            is_open[pins[phrase]] = True
        while len(found[phrase]) < CANDIDATES and is_open.any():
            frame = int(np.where(is_open, merits[phrase], -1).argmax())
            near = np.abs(times_s - times_s[frame]) <= moment_s
            share = chances[phrase, near].sum()
            confidence = logistic(CONFIDENCE, log_odds(np.array([share, presence[phrase]])))
            found[phrase].append(Candidate(frame, float(share), float(confidence)))
            is_open &= ~near
        if found[phrase]:
            is_free[found[phrase][0].frame] = False
    return found
