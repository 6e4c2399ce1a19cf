"""Where a correction or a label belongs in the recipe and the footage as they are now."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

import numpy as np
from rapidfuzz.fuzz import partial_ratio

from stepshot.corrections.model import DISH, Anchor, Annotation, Correction, Entry, SavedFrame
from stepshot.corrections.pairing import pair_up, plain
from stepshot.video.recording import Clip
from stepshot.video.timeline import Moment, camera_index, locate

# A newer decoder may round a frame's time otherwise. Further off than this, it is another frame.
SAME_FRAME_S = 0.02
SAME_FOOD_PERCENT = 70  # Lets a typo be mended, or a plural added.


class Misfit(Exception):
    """Says why something that was saved no longer applies."""


@dataclass(frozen=True)
class StepWording:
    text: str
    phrases: tuple[str, ...]
    foods: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fit(Generic[Entry]):
    """Has a step or a problem, and never both."""

    saved: Entry
    step: int | None = None
    phrase: int | None = None
    moments: tuple[Moment, ...] = ()
    problem: str | None = None


@dataclass(frozen=True)
class Present:
    """A recipe and its footage as they are now."""

    steps: Sequence[StepWording]
    digests: dict[Clip, str]

    def anchor(self, step: int, phrase: int | None) -> Anchor:
        phrases = self.steps[step - 1].phrases if phrase and DISH < step <= len(self.steps) else ()
        return Anchor(tuple(each.text for each in self.steps), step, phrases, phrase)

    def saved_frame(self, camera: str, time_s: float) -> SavedFrame:
        clip, within_s = locate(list(self.digests), camera, time_s)
        return SavedFrame(clip.path.name, self.digests[clip], within_s)

    def fit_corrections(self, corrections: Iterable[Correction]) -> list[Fit[Correction]]:
        fits = [self._fit(each, [each.frame] if each.frame else []) for each in corrections]
        return _latest_only(fits, lambda fit: (fit.step, fit.phrase))

    def fit_annotations(self, annotations: Iterable[Annotation]) -> list[Fit[Annotation]]:
        fits = [
            self._fit(each, each.frames)
            if each.frames or set(each.footage) == set(self.digests.values())
            else Fit(each, problem="the footage has changed since no frame was found in it")
            for each in annotations
        ]
        return _latest_only(fits, lambda fit: (fit.saved.annotator, fit.step, fit.phrase))

    def _fit(self, saved: Entry, frames: Iterable[SavedFrame]) -> Fit[Entry]:
        try:
            step = self._step(saved.anchor)
            return Fit(saved, step, self._phrase(saved.anchor, step), tuple(map(self.moment, frames)))
        except Misfit as misfit:
            return Fit(saved, problem=str(misfit))

    def _step(self, anchor: Anchor) -> int:
        if anchor.step == DISH:
            return DISH
        text, texts = anchor.steps[anchor.step - 1], [each.text for each in self.steps]
        place = pair_up(anchor.steps, texts).get(anchor.step - 1)
        if place is None and plain(text) in map(plain, texts):
            raise Misfit("its step is gone, or cannot be told from another with the same words")
        if place is None or _has_other_foods(text, texts[place], self.steps[place].foods):
            raise Misfit("its step was removed or rewritten")
        return place + 1

    def _phrase(self, anchor: Anchor, step: int) -> int | None:
        if anchor.phrase is None:
            return None
        now = self.steps[step - 1]
        place = pair_up(anchor.phrases, now.phrases).get(anchor.phrase - 1)
        if place is None or _has_other_foods(anchor.text or "", now.phrases[place], now.foods):
            raise Misfit("its phrase was removed or rewritten")
        return place + 1

    def moment(self, frame: SavedFrame) -> Moment:
        clip = next((clip for clip, digest in self.digests.items() if digest == frame.digest), None)
        if clip is None:
            raise Misfit(f"{frame.file} was replaced or removed")
        times_s = camera_index(list(self.digests), clip.camera).times_s
        off_s = np.abs(times_s - (clip.start_s + frame.time_s))
        if off_s.min() > SAME_FRAME_S:
            raise Misfit(f"{frame.file} has no frame at {frame.time_s:.2f} s")
        return clip.camera, float(times_s[off_s.argmin()])


def _has_other_foods(old: str, new: str, foods: Iterable[str]) -> bool:
    """Cutting the carrot into strips is no rewording of cutting the leek into strips, however alike."""
    named = [plain(food) for food in foods if food in new]
    return bool(named) and all(partial_ratio(food, plain(old)) < SAME_FOOD_PERCENT for food in named)


def _latest_only(fits: list[Fit[Entry]], slot: Callable[[Fit[Entry]], Hashable]) -> list[Fit[Entry]]:
    """Two can meet when an edit is undone, or an old video is put back."""
    latest = {slot(fit): fit for fit in fits}
    return [
        fit
        if fit.problem or latest[slot(fit)] is fit
        else replace(fit, step=None, phrase=None, moments=(), problem="a later choice took its place")
        for fit in fits
    ]
