"""Gathers changed pixels into the regions that things occupy."""

import numpy as np

_SPECK = 0.0003  # of the frame; anything smaller is noise
_PIECE = 0.02  # of the frame; anything smaller may be one piece of a scattered food
_PIECE_REACH = 0.055  # of the frame's longer side; pieces twice this far apart still belong together


def find_regions(changed: np.ndarray) -> list[np.ndarray]:
    """One mask for each thing, or for each cluster of small pieces. Outlines are filled in."""
    import cv2

    if not changed.any():
        return []
    mask = changed.astype(np.uint8)
    # The plain border keeps closing from joining a thing to the edge of the frame.
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8), borderValue=(0,))
    closed[changed] = 1
    solid, reach = np.zeros_like(closed), np.zeros_like(closed)
    for contour in cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        share = cv2.contourArea(contour) / changed.size
        if share >= _SPECK:
            cv2.drawContours(solid, [contour], 0, (1,), cv2.FILLED)
        if _SPECK <= share < _PIECE:
            cv2.drawContours(reach, [contour], 0, (1,), round(2 * _PIECE_REACH * max(changed.shape)) + 1)
    count, clusters = cv2.connectedComponents(np.maximum(solid, reach))
    clusters *= solid
    return [clusters == number for number in range(1, count)]


def without_specks(mask: np.ndarray) -> np.ndarray:
    import cv2

    return cv2.medianBlur(mask.astype(np.uint8), 3) > 0


def reaches_the_edge(region: np.ndarray) -> bool:
    """An arm must come from outside the picture. A thing that only grazes the edge does not count."""
    return int(region[[0, -1]].sum() + region[:, [0, -1]].sum()) >= 4


def bounding_box(region: np.ndarray) -> tuple[float, float, float, float]:
    """x0, y0, x1 and y1, as fractions of the frame."""
    import cv2

    x, y, box_width, box_height = cv2.boundingRect(region.astype(np.uint8))
    height, width = region.shape
    return x / width, y / height, (x + box_width) / width, (y + box_height) / height
