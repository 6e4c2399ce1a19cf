"""The parts of a frame that get a vector each: the whole, then a 3 x 3 grid of overlapping windows."""

import numpy as np
from numpy.typing import NDArray

STRIDE_PATCHES = 4


def _windows(patches_a_side: int) -> list[tuple[int, int, int, int]]:
    """Left, top, right and bottom, in patches."""
    starts, size = range(0, 3 * STRIDE_PATCHES, STRIDE_PATCHES), patches_a_side - 2 * STRIDE_PATCHES
    return [(0, 0, patches_a_side, patches_a_side)] + [
        (x, y, x + size, y + size) for y in starts for x in starts
    ]


# As fractions of the frame, for the first pass's model.
REGION_BOXES = np.array(_windows(14)) / 14


def patch_masks(patches_a_side: int) -> NDArray[np.bool_]:
    """(regions, patches): which patches each region holds."""
    masks = np.zeros((len(REGION_BOXES), patches_a_side, patches_a_side), bool)
    for mask, (left, top, right, bottom) in zip(masks, _windows(patches_a_side), strict=True):
        mask[top:bottom, left:right] = True
    return masks.reshape(len(masks), -1)
