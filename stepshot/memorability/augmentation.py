"""EgoMemNet's two ways of making more training pictures from a few."""

import numpy as np
from PIL import ImageOps

from stepshot.vision.thumbnails import Window, open_thumbnail, to_thumbnail

CROP_SHARE = 227 / 256  # As in Caffe, on which the paper's network was built.
_CROP_PLACES = ((0.5, 0.5), (0, 0), (1, 0), (0, 1), (1, 1))
NEIGHBOUR_WITHIN_S = 15
NEIGHBOUR_COSINE = 0.9


def ten_crops(thumbnail: bytes, window: Window) -> list[tuple[bytes, Window]]:
    """The window's centre and four corners, and each of them mirrored."""
    left, top, right, bottom = window
    spare_x, spare_y = (1 - CROP_SHARE) * (right - left), (1 - CROP_SHARE) * (bottom - top)
    crops = [
        (left + x * spare_x, top + y * spare_y, right - (1 - x) * spare_x, bottom - (1 - y) * spare_y)
        for x, y in _CROP_PLACES
    ]
    mirrored = to_thumbnail(np.asarray(ImageOps.mirror(open_thumbnail(thumbnail))))
    return [(thumbnail, crop) for crop in crops] + [
        (mirrored, (1 - x1, y0, 1 - x0, y1)) for x0, y0, x1, y1 in crops
    ]


def similar_neighbours(
    time_s: float, vector: np.ndarray, times_s: np.ndarray, vectors: np.ndarray
) -> np.ndarray:
    """Which other frames of its camera are near a frame in time and look like it."""
    apart_s = np.abs(times_s - time_s)
    return (apart_s > 1e-4) & (apart_s <= NEIGHBOUR_WITHIN_S) & (vectors @ vector >= NEIGHBOUR_COSINE)
