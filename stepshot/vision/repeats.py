"""Frames that show nothing new: the scene is still, though the camera may shake."""

from bisect import bisect
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby

import numpy as np

from stepshot.vision.thumbnails import open_thumbnail

# Averaging over cells this wide takes sensor noise away, and leaves a moving fingertip.
CELL_PX = 8
REPEAT_LEVELS = 10
# A shake is undone only to about a third of a pixel, which leaves more behind at sharp edges.
SHAKEN_LEVELS = 25
# As shares of the picture: less is a camera that stands still, and more is one pointed at something else.
LEAST_SHAKE, MOST_SHAKE = 0.001, 0.08


def without_repeats(thumbnails: Iterable[bytes], seen: Container[bytes] = ()) -> list[bytes]:
    """Gives all frames of a still scene one thumbnail, a `seen` one if possible, to be embedded once."""
    kept: list[bytes] = []
    for still in _stills(thumbnails):
        kept += [next((each for each in still if each in seen), still[0])] * len(still)
    return kept


def among_seen(new: Mapping[float, bytes], seen: Mapping[float, bytes]) -> dict[float, bytes]:
    """`without_repeats` for frames, by time, that lie between others which have their vectors already."""
    seen_s = sorted(seen)
    kept: dict[float, bytes] = {}
    for place, between_s in groupby(sorted(new), partial(bisect, seen_s)):
        stretch = {time_s: seen[time_s] for time_s in seen_s[max(place - 1, 0) : place + 1]}
        around = set(stretch.values())
        stretch |= {time_s: new[time_s] for time_s in between_s}
        times_s = sorted(stretch)
        kept |= zip(times_s, without_repeats(map(stretch.__getitem__, times_s), around), strict=True)
    return {time_s: kept[time_s] for time_s in new}


def _stills(thumbnails: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Each frame is compared with the first of its run, so that slow changes add up."""
    still: list[bytes] = []
    first = np.empty(0)
    for thumbnail in thumbnails:
        pixels = np.asarray(open_thumbnail(thumbnail))
        if not _is_repeat(first, pixels):
            yield from filter(None, [still])
            still, first = [], pixels
        still.append(thumbnail)
    yield from filter(None, [still])


def _is_repeat(first: np.ndarray, later: np.ndarray) -> bool:
    import cv2

    if first.shape != later.shape:
        return False
    if _largest_change(first, later) < REPEAT_LEVELS:
        return True
    height, width = first.shape[:2]
    before, after = (each[..., 1].astype(np.float32) for each in (first, later))
    window = cv2.createHanningWindow((width, height), cv2.CV_32F)
    (across, down), _ = cv2.phaseCorrelate(before, after, window)
    if not LEAST_SHAKE < max(abs(across) / width, abs(down) / height) < MOST_SHAKE:
        return False
    shared = width - int(abs(across)) - 2, height - int(abs(down)) - 2
    aligned = (
        cv2.getRectSubPix(each, shared, ((width - 1 + side * across) / 2, (height - 1 + side * down) / 2))
        for side, each in ((-1, first), (1, later))
    )
    return _largest_change(*aligned) < SHAKEN_LEVELS


def _largest_change(first: np.ndarray, later: np.ndarray) -> int:
    import cv2

    cells = [max(side // CELL_PX, 1) for side in first.shape[1::-1]]
    return cv2.absdiff(
        *(cv2.resize(each, cells, interpolation=cv2.INTER_AREA) for each in (first, later))
    ).max()
