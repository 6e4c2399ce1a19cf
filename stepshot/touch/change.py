"""Compares two pictures of one scene in a way that light does not disturb.

Pictures are held as logarithms, so light adds to them. A lamp, a cloud or a soft shadow then adds
something smooth and nearly grey, while a thing that comes or goes adds sharp edges or colour.
"""

import numpy as np

_LOG = np.log(np.arange(256, dtype=np.float32) + 32)  # The offset keeps noise in dark pixels small.
_LEAST_EDGE = 0.04  # a step of about 10% in brightness, after smoothing
_NOISE_MARGIN = 5  # in grainy footage, an edge must be this many times the usual one
_LEAST_TINT = 0.14  # between the most and least changed of a pixel's colours
_DEEPEST_SHADOW = 0.5  # about half the brightness
_SLACK = 0.25  # Light is not quite additive, so it shows a little at strong edges and in strong colours.
_OUTLINE_GONE = 0.7  # of the change in edges along it
_SAME_TEXTURE = 0.8  # correlation


def log_picture(frame: np.ndarray) -> np.ndarray:
    import cv2

    return cv2.GaussianBlur(cv2.LUT(frame, _LOG), (3, 3), 0)


def edge_strength(picture: np.ndarray) -> np.ndarray:
    """The slope at each pixel, in the colour where it is steepest."""
    import cv2

    across, down = (cv2.Sobel(picture, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
    return np.sqrt(np.maximum.reduce(cv2.split(across * across + down * down)))


def changed_pixels(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    import cv2

    difference = after - before
    edges = edge_strength(difference)
    # The lower quartile still measures noise when most of the picture has changed.
    least_edge = max(_LEAST_EDGE, _NOISE_MARGIN * float(np.percentile(edges[::4, ::4], 25)))
    overall = _overall_light(difference, edges < least_edge / 2)
    colours = cv2.split(difference - overall)
    tint = np.maximum.reduce(colours) - np.minimum.reduce(colours)
    shade = abs(np.add.reduce(colours) / 3)
    has_new_edge = edges > least_edge + _SLACK * edge_strength(after)
    has_new_colour = tint > _LEAST_TINT + _SLACK * (shade + abs(overall).max())
    return has_new_edge | has_new_colour | (shade > _DEEPEST_SHADOW)


def _overall_light(difference: np.ndarray, smooth: np.ndarray) -> np.ndarray:
    """The change in each colour of the light, read near the frame's edge, where the cook does least."""
    rim = np.ones_like(smooth)
    rim[4:-4, 4:-4] = False
    samples = difference[rim & smooth][::5]
    return np.median(samples, axis=0) if len(samples) else np.zeros(3, np.float32)


def light_change(before: np.ndarray, after: np.ndarray, in_view: np.ndarray) -> np.ndarray:
    """A smooth field that follows the change where the counter is in view, and bridges the gaps."""
    import cv2

    difference = after - before
    overall = _overall_light(difference, in_view)
    local = cv2.split(difference - overall)
    # A plain thing that is half out of the picture has no closed outline, and would pass for light.
    weight = (in_view & (abs(np.add.reduce(local) / 3) < _DEEPEST_SHADOW / 2)).astype(np.float32)
    weighted = cv2.merge([*(colour * weight for colour in local), weight])
    coarse = cv2.resize(weighted, (16, 12), interpolation=cv2.INTER_AREA)
    sums = cv2.GaussianBlur(coarse, (0, 0), 1) + 0.02 * cv2.GaussianBlur(coarse, (0, 0), 4)
    return cv2.resize(overall + sums[..., :3] / (sums[..., 3:] + 1e-3), in_view.shape[::-1])


def is_only_light(before: np.ndarray, after: np.ndarray, region: np.ndarray) -> bool:
    """Whether a region shows the same texture as before, as under a hard shadow or a patch of sun."""
    import cv2

    inside = cv2.erode(region.astype(np.uint8), np.ones((9, 9), np.uint8)) > 0
    tint = np.ptp((after - before)[inside], axis=1)
    if not inside.any() or np.percentile(tint, 95) > _LEAST_TINT:
        return False
    old, new = (cv2.Laplacian(picture, cv2.CV_32F)[inside].ravel() for picture in (before, after))
    return bool(old @ new > _SAME_TEXTURE * np.linalg.norm(old) * np.linalg.norm(new))


def was_taken(before: np.ndarray, after: np.ndarray, region: np.ndarray) -> bool:
    """Whether a region lost its outline, and is now no busier than what lies around it.

    Food that is cut or stirred may lose its outline too, but it gains edges inside.
    """
    import cv2

    mask, kernel = region.astype(np.uint8), np.ones((7, 7), np.uint8)
    outline = region & (cv2.erode(mask, kernel) == 0)
    around = ~region & (cv2.dilate(mask, kernel) > 0)
    edges = edge_strength(after)
    lost = (edge_strength(before) - edges)[outline]
    if lost.clip(min=0).sum() < _OUTLINE_GONE * abs(lost).sum():
        return False
    return bool(np.percentile(edges[region], 80) < np.percentile(edges[around], 80) + _LEAST_EDGE / 2)
