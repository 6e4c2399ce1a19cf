"""Acts out a script: where everything is at each tick of the clock. No pixel is drawn here."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from stepshot.sample.script import Action, Script

WIDTH, HEIGHT = 768, 432
FRAMES_PER_S = 6  # enough to follow a hand; the demo's time grows with it

_MAIN_SPOT, _SIDE_SPOT = (322, 216), (668, 190)
_OUT_OF_SIGHT = 660  # Carried this far down, the largest vessel has left the picture.
_REACH_S, _CARRY_S, _WORK_S = 0.33, 0.5, 1.3


@dataclass(frozen=True)
class Placed:
    thing: str
    x: int
    y: int


Stack = tuple[Placed, ...]  # bottom first


@dataclass(frozen=True)
class Scene:
    things: Stack
    hands: Stack  # with the tools that they hold


@dataclass(frozen=True)
class Handling:
    """Food that is added or transformed counts as put, when the cook lets go of it."""

    time_s: float
    kind: Literal["take", "put"]
    things: Stack


@dataclass(frozen=True)
class Performance:
    """When a phrase's action and its result are in view; no times if it is not filmed."""

    step: int
    phrase: int
    span_s: tuple[float, float] | None


@dataclass(frozen=True)
class Film:
    script: Script
    seed: int
    scenes: tuple[Scene, ...]  # one for each frame
    handlings: tuple[Handling, ...]
    performances: tuple[Performance, ...]

    @property
    def duration_s(self) -> float:
        return len(self.scenes) / FRAMES_PER_S


def random_source(script: Script, seed: int, purpose: str) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(f"{script.recipe_id} {purpose}".encode())])


def act_out(script: Script, seed: int = 0) -> Film:
    cook = _Cook(random_source(script, seed, "cook"))
    performances: list[Performance] = []
    for action in script.actions:
        phrase = 1 + sum(done.step == action.step for done in performances)
        performances.append(Performance(action.step, phrase, cook.perform(action)))
    cook.wait(1.5)
    return Film(script, seed, tuple(cook.scenes), tuple(cook.handlings), tuple(performances))


def _moved(stack: Stack, dx: float, dy: float) -> Stack:
    return tuple(replace(item, x=item.x + round(dx), y=item.y + round(dy)) for item in stack)


def _stack(things: str, x: int, y: int) -> Stack:
    return tuple(Placed(thing, x, y) for thing in things.split())


def _progress(duration_s: float) -> list[float]:
    """From just after 0 to 1, one value for each frame."""
    count = max(round(duration_s * FRAMES_PER_S), 1)
    return [(index + 1) / count for index in range(count)]


class _Cook:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.scenes: list[Scene] = []
        self.handlings: list[Handling] = []
        self.stacks: list[Stack] = []  # on the counter; the first is the vessel in use

    @property
    def now_s(self) -> float:
        return len(self.scenes) / FRAMES_PER_S

    def perform(self, action: Action) -> tuple[float, float] | None:
        if not action.is_filmed:
            self._idle()
            return None
        if action.brings:
            self._change_vessel(action)
        start_s = self.now_s
        self._work(action)
        self.wait(self.rng.uniform(1.2, 1.7))
        return start_s, self.now_s

    def wait(self, duration_s: float, hands: Stack = ()) -> None:
        for _ in _progress(duration_s):
            self._show(hands)

    def _show(self, hands: Stack, carried: Stack = ()) -> None:
        self.scenes.append(Scene(sum(self.stacks, ()) + carried, hands))

    def _idle(self) -> None:
        """Leans on the counter, which moves nothing."""
        hand = _stack("hand", *self.rng.integers((560, 290), (680, 340)).tolist())
        self._slide(hand, arriving=True)
        self.wait(self.rng.uniform(1, 2), hand)
        self._slide(hand, arriving=False)

    def _slide(self, hands: Stack, arriving: bool, carried: Stack = ()) -> None:
        for done in _progress(_CARRY_S if carried else _REACH_S):
            away = _OUT_OF_SIGHT * (1 - done if arriving else done) ** 1.5 * (0.7 if carried else 0.5)
            self._show(_moved(hands, 0.2 * away, away), _moved(carried, 0.2 * away, away))

    def _change_vessel(self, action: Action) -> None:
        stacks = [
            _stack(things, *(spot + self.rng.integers(-6, 7, 2)).tolist())
            for things, spot in ((action.brings, _MAIN_SPOT), (action.beside, _SIDE_SPOT))
            if things
        ]
        if not self.scenes and self.rng.random() < 0.5:  # The camera was started late.
            self.stacks = stacks
            self.wait(1.5)
            return
        if self.stacks:
            self._take_everything()
        self.wait(self.rng.uniform(0.7, 1.0))
        if self.rng.random() < 0.12:
            self._idle()
        hands = _grips(stacks)
        self._slide(hands, arriving=True, carried=sum(stacks, ()))
        self.stacks = stacks
        self.handlings += [Handling(self.now_s, "put", stack) for stack in stacks]
        self._slide(hands, arriving=False)
        self.wait(self.rng.uniform(0.6, 0.9))

    def _take_everything(self) -> None:
        hands = _grips(self.stacks)
        self._slide(hands, arriving=True)
        self.handlings += [Handling(self.now_s, "take", stack) for stack in self.stacks]
        carried, self.stacks = sum(self.stacks, ()), []
        self._slide(hands, arriving=False, carried=carried)

    def _work(self, action: Action) -> None:
        vessel, *contents = self.stacks[0]
        result = _stack(action.makes or action.adds, vessel.x, vessel.y)
        finished = (vessel, *(contents if action.adds else ()), *result)
        hand = _stack(f"{action.tool} hand.holding" if action.tool else "hand", vessel.x + 50, vessel.y + 30)
        phase = self.rng.uniform(0, 7)
        for done in _progress(_WORK_S):
            if done > 0.2:
                self.stacks[0] = finished
            self._show(_moved(hand, 34 * np.cos(phase + 11 * done), 26 * np.sin(phase + 11 * done)))
        changed = [item for item in (*contents, *result) if (item in contents) != (item in finished)]
        self.handlings.append(Handling(self.now_s, "put", tuple(changed or result)))
        self._slide(hand, arriving=False)


def _grips(stacks: Sequence[Stack]) -> Stack:
    """A hand on the near edge of the vessel, and one on the small thing beside it."""
    offsets = ((70, 130), (0, 20))
    return tuple(
        Placed("hand", s[0].x + dx, s[0].y + dy) for s, (dx, dy) in zip(stacks, offsets, strict=False)
    )
