"""The parts of a frame that get a vector of their own."""

import numpy as np
from numpy.typing import NDArray

PATCHES_A_SIDE = 14

# Left, top, right, bottom in patches: the whole frame, then a 3 x 3 grid of overlapping windows.
_WINDOWS = [(0, 0, 14, 14)] + [(x, y, x + 6, y + 6) for y in (0, 4, 8) for x in (0, 4, 8)]

REGION_BOXES = np.array(_WINDOWS) / PATCHES_A_SIDE


def patch_masks() -> NDArray[np.bool_]:
    """(regions, patches): which patches each region holds."""
    masks = np.zeros((len(_WINDOWS), PATCHES_A_SIDE, PATCHES_A_SIDE), bool)
    for mask, (left, top, right, bottom) in zip(masks, _WINDOWS, strict=True):
        mask[top:bottom, left:right] = True
    return masks.reshape(len(masks), -1)
