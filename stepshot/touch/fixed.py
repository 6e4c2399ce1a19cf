"""Tells a fixed camera from a moving one by whether any of the scene stays where it is."""

from collections.abc import Iterable

import numpy as np

from stepshot.touch.change import log_picture

PROBE_FRAMES = 32  # spread evenly over the video, at the size that `find_events` takes

_FEWEST_FRAMES = 4
_CELL_PX = 12
_MATCH = 0.7  # the correlation at which a cell shows what it usually shows
_FLAT = 0.002  # A cell with less detail than this has nothing to match.
_BAR = 0.03  # A row or column that never varies more than this is padding.
_LANDMARK_FRAMES = 0.6  # The cook may hide a landmark for the rest of the time.
_LEAST_LANDMARKS = 0.12  # of the cells; a logo covers fewer
_LANDMARKS_IN_VIEW = 0.25  # A frame that shows fewer of them was taken from somewhere else.
_FRAMES_IN_PLACE = 0.85  # The rest allows for setting up the camera, and for standing in its way.


def is_fixed(frames: Iterable[np.ndarray]) -> bool:
    """Whether uint8 RGB frames from all over a video share one viewpoint; False if they cannot tell."""
    pictures = [log_picture(frame).mean(axis=2) for frame in frames]
    if len(pictures) < _FEWEST_FRAMES or len({picture.shape for picture in pictures}) > 1:
        return False
    scenes = _without_bars(np.stack(pictures))
    if min(scenes.shape[1:]) < 2 * _CELL_PX:
        return False
    matches = _matches(scenes)
    landmarks = matches.mean(axis=0) >= _LANDMARK_FRAMES
    if landmarks.mean() < _LEAST_LANDMARKS or not _are_spread_out(landmarks):
        return False
    in_place = matches[:, landmarks].mean(axis=1) >= _LANDMARKS_IN_VIEW
    return bool(in_place.mean() >= _FRAMES_IN_PLACE)


def _are_spread_out(landmarks: np.ndarray) -> bool:
    """A caption or a large logo keeps to one side; a real scene reaches three quarters of the frame."""
    quarters = [
        quarter for half in np.array_split(landmarks, 2) for quarter in np.array_split(half, 2, axis=1)
    ]
    return sum(quarter.mean() >= _LEAST_LANDMARKS / 2 for quarter in quarters) >= 3


def _without_bars(pictures: np.ndarray) -> np.ndarray:
    """The edge of a letterbox would be a landmark in any video."""
    rows, columns = (np.flatnonzero(pictures.std(axis=(0, along)) > _BAR) for along in (2, 1))
    if not len(rows) or not len(columns):
        return pictures[:, :0, :0]
    return pictures[:, rows[0] + 3 : rows[-1] - 2, columns[0] + 3 : columns[-1] - 2]


def _matches(pictures: np.ndarray) -> np.ndarray:
    """By frame, row and column: whether a cell's fine detail is that of the median frame."""
    import cv2

    detail = np.stack([picture - cv2.GaussianBlur(picture, (0, 0), 2) for picture in pictures])
    count, rows, columns = len(detail), detail.shape[1] // _CELL_PX, detail.shape[2] // _CELL_PX
    cells = detail[:, : rows * _CELL_PX, : columns * _CELL_PX].reshape(
        count, rows, _CELL_PX, columns, _CELL_PX
    )
    cells = cells.swapaxes(2, 3).reshape(count, rows, columns, -1)
    usual = np.median(cells, axis=0)
    strength, usual_strength = (np.sqrt((values**2).mean(axis=-1)) for values in (cells, usual))
    return ((cells * usual).mean(axis=-1) > _MATCH * strength * usual_strength) & (usual_strength > _FLAT)
