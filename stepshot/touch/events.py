"""Finds where and when things are taken from, or put on, a counter under a fixed camera."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from stepshot.touch.change import changed_pixels, is_only_light, light_change, log_picture, was_taken
from stepshot.touch.regions import bounding_box, find_regions, reaches_the_edge, without_specks

FRAME_SIDE_PX = 192  # the longer side; a cherry tomato on a counter still covers a few pixels
FRAMES_PER_S = 6  # three frames in the shortest pause that counts

_SETTLE_S = 0.3  # how long a change must hold still
_SETTLE_AT_EDGE_S = 4.0  # the same where it may be a resting arm
_STIRRING = 0.01  # A region of which no more than this moves is still.
_SMALLEST, _LARGEST = 0.002, 0.8  # of the frame: below is a crumb, above is a knock to the camera
_FORGET_S = 2.0  # how fast the background follows changes too slight to count

Kind = Literal["touch", "release"]


@dataclass(frozen=True)
class TouchEvent:
    """A thing is taken (touch), or is put down or left changed (release)."""

    time_s: float
    kind: Kind
    keyframe_s: float  # when the thing is in clear view: before a touch, after a release
    x0: float  # its box, as fractions of the frame
    y0: float
    x1: float
    y1: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x0, self.y0, self.x1, self.y1


def find_events(frames: Iterable[tuple[float, np.ndarray]]) -> list[TouchEvent]:
    """Events in time order, from one camera's (time_s, uint8 RGB) frames, which are not kept.

    The frames should be `FRAME_SIDE_PX` on their longer side and come `FRAMES_PER_S` times a second.
    """
    counter: _Counter | None = None
    events = []
    for time_s, frame in frames:
        picture = log_picture(frame)
        if counter is None or counter.picture.shape != picture.shape:  # A new file may change the shape.
            counter = _Counter(time_s, picture)
        events += counter.observe(time_s, picture)
    return sorted(events, key=lambda event: (event.time_s, event.x0))


class _Counter:
    """The counter as it last stood at rest, and what each pixel has done since."""

    def __init__(self, time_s: float, picture: np.ndarray) -> None:
        self.background = picture.copy()
        self.time_s, self.picture = time_s, picture
        self.moved_s = np.full(picture.shape[:2], time_s)
        self.clear_s = self.moved_s.copy()  # when the pixel last showed the background

    def observe(self, time_s: float, picture: np.ndarray) -> list[TouchEvent]:
        self.moved_s[without_specks(changed_pixels(self.picture, picture))] = time_s
        elapsed_s = time_s - self.time_s
        self.time_s, self.picture = time_s, picture

        events = []
        settled, covered = np.zeros((2, *picture.shape[:2]), bool)
        for region in find_regions(changed_pixels(self.background, picture)):
            still_since_s = float(np.quantile(self.moved_s[region], 1 - _STIRRING, method="lower"))
            if time_s - still_since_s < (_SETTLE_AT_EDGE_S if reaches_the_edge(region) else _SETTLE_S):
                covered |= region
                continue
            settled |= region
            if _SMALLEST <= region.mean() <= _LARGEST and not is_only_light(self.background, picture, region):
                events.append(self._event(region, still_since_s))
        self._update_background(settled, covered, elapsed_s)
        self.clear_s[~covered] = time_s
        return events

    def _event(self, region: np.ndarray, still_since_s: float) -> TouchEvent:
        if not was_taken(self.background, self.picture, region):
            return TouchEvent(still_since_s, "release", self.time_s, *bounding_box(region))
        all_clear_s, half_clear_s = np.quantile(self.clear_s[region], (0.02, 0.5), method="lower").tolist()
        return TouchEvent(half_clear_s, "touch", all_clear_s, *bounding_box(region))

    def _update_background(self, settled: np.ndarray, covered: np.ndarray, elapsed_s: float) -> None:
        """Relights all of it, hidden parts too, then takes in what has settled."""
        import cv2

        hidden, accepted = (_widened(mask) for mask in (covered, settled))
        self.background += light_change(self.background, self.picture, in_view=~(hidden | accepted))
        rate = 1 - np.exp(-elapsed_s / _FORGET_S)
        cv2.accumulateWeighted(self.picture, self.background, rate, mask=(~hidden).astype(np.uint8))
        accepted &= ~covered
        self.background[accepted] = self.picture[accepted]


def _widened(mask: np.ndarray) -> np.ndarray:
    """With the faint edges and shadows around it."""
    import cv2

    return cv2.dilate(mask.astype(np.uint8), np.ones((9, 9), np.uint8)) > 0
