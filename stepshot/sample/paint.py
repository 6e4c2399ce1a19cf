"""Paints one outline as a lit solid: a height map, a light at the top left, and a shadow."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image, ImageColor

from stepshot.sample.outlines import outline

_LIGHT = np.array([-0.38, -0.5, 0.78])
_HALFWAY = np.array([-0.24, -0.31, 0.92])  # between the light and the lens: where a highlight sits


@dataclass(frozen=True)
class Finish:
    bevel: float  # how far in the edge is rounded, as a share of the way to the middle
    relief: float  # steepness; negative for a hollow
    gloss: float
    bumps: float
    mottle: float  # blotches of the second colour
    shadow: float
    opacity: float = 1
    feather: float = 0  # how far in the edge fades, like `bevel`


FINISHES = {
    "round": Finish(1.0, 0.9, 0.15, 0.06, 0.15, 0.45),
    "shiny": Finish(1.0, 0.9, 0.75, 0.02, 0.10, 0.40),
    "soft": Finish(0.9, 0.5, 0.25, 0.10, 0.15, 0.22),
    "rough": Finish(0.8, 0.6, 0.15, 0.65, 0.45, 0.40),
    "cut": Finish(0.25, 0.7, 0.35, 0.12, 0.15, 0.38),
    "baked": Finish(0.25, 0.6, 0.12, 0.28, 0.50, 0.40),
    "seared": Finish(0.45, 0.7, 0.60, 0.55, 0.75, 0.45),
    "sauce": Finish(0.12, 0.5, 0.65, 0.50, 0.40, 0.12),
    "liquid": Finish(0.15, -0.3, 0.50, 0.16, 0.25, 0),
    "clear": Finish(0.20, 0.5, 0.90, 0.50, 0.30, 0, opacity=0.5),
    "flat": Finish(0.30, 0.0, 0.00, 0.00, 0.20, 0),
    "mist": Finish(0.50, 0.2, 0.00, 0.50, 0.50, 0, opacity=0.8, feather=0.8),
    "rim": Finish(0.06, 0.9, 0.55, 0.00, 0.00, 0.45),
    "hollow": Finish(0.45, -0.6, 0.35, 0.00, 0.00, 0),
    "dip": Finish(0.15, -0.4, 0.15, 0.01, 0.03, 0),
    "wood": Finish(0.06, 0.7, 0.05, 0.05, 0.30, 0.45),
}


@dataclass(frozen=True)
class Solid:
    shape: str
    size: tuple[float, float]
    colour: str
    second_colour: str  # of the edge, the blotches and the stripes
    finish: str
    line: float  # if not 0, the outline is drawn as a line this thick, and not filled
    stripes: float  # if not 0, their period


def noise(shape: tuple[int, ...], cell: tuple[float, float], rng: np.random.Generator) -> np.ndarray:
    """Smooth noise of about unit strength, whose blotches are `cell` pixels wide and high."""
    import cv2

    height, width = shape[:2]
    coarse = rng.standard_normal((int(height / cell[1]) + 2, int(width / cell[0]) + 2), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def rgb(colour: str) -> np.ndarray:
    return np.array(ImageColor.getrgb(colour), dtype=np.float32) / 255


def rotation(turn_deg: float) -> np.ndarray:
    """Turns row vectors clockwise on the screen."""
    cos, sin = np.cos(np.radians(turn_deg)), np.sin(np.radians(turn_deg))
    return np.array([[cos, sin], [-sin, cos]])


@cache
def paint(solid: Solid, scale: float, turn_deg: int, variant: int) -> Image.Image:
    """An RGBA picture with the solid's origin in its middle."""
    import cv2

    rng = np.random.default_rng([variant, turn_deg, *map(int, solid.size)])
    finish = FINISHES[solid.finish]
    lift = min(1 + (solid.line or min(solid.size)) * scale / 22, 6)
    points = outline(solid.shape, rng) * solid.size * scale / 2 @ rotation(turn_deg)
    cover, depth = _silhouette(points, solid.line * scale, margin=3.5 * lift)
    inward = depth / max(depth.max(), 1)

    height = _height(depth, finish, rng)
    colour = _lit(_pigment(solid, inward, turn_deg, rng), height, finish.gloss)
    alpha = cover * finish.opacity
    if finish.feather:
        alpha *= np.minimum(inward / finish.feather, 1)
    shifted = np.roll(cover, (round(lift), round(0.7 * lift)), axis=(0, 1))
    both = alpha + (1 - alpha) * finish.shadow * cv2.GaussianBlur(shifted, (0, 0), lift)
    share = (alpha / np.maximum(both, 1e-4))[..., None]
    # A shadow tinted by its own solid keeps heaps of pale food from turning grey.
    colour = colour * share + rgb(solid.second_colour) ** 2 * 0.22 * (1 - share)
    return Image.fromarray((np.dstack([colour, both]).clip(0, 1) * 255).astype(np.uint8))


def _silhouette(points: np.ndarray, line: float, margin: float) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's coverage and its distance from the edge, found at double size for smooth edges."""
    import cv2

    half = np.ceil(abs(points).max(axis=0) + line / 2 + margin).astype(int)
    mask = np.zeros((4 * half[1], 4 * half[0]), np.uint8)
    path = [np.round((points + half) * 2 * 16).astype(np.int32)]
    if line:
        cv2.polylines(mask, path, False, (255,), max(round(2 * line), 1), shift=4)
    else:
        cv2.fillPoly(mask, path, (255,), shift=4)
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) / 2
    cover = cv2.resize(mask, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    return cover, cv2.resize(depth, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _height(depth: np.ndarray, finish: Finish, rng: np.random.Generator) -> np.ndarray:
    import cv2

    bevel = max(finish.bevel * float(depth.max()), 1.5)
    height = np.sqrt(1 - (1 - np.minimum(depth / bevel, 1)) ** 2) * bevel * finish.relief
    height = cv2.GaussianBlur(height, (0, 0), min(0.4 + bevel / 14, 3))
    if finish.bumps:
        height += finish.bumps * (
            1.3 * noise(depth.shape, (9, 9), rng) + 0.3 * noise(depth.shape, (3, 3), rng)
        )
    return height


def _pigment(solid: Solid, inward: np.ndarray, turn_deg: int, rng: np.random.Generator) -> np.ndarray:
    finish = FINISHES[solid.finish]
    second = np.maximum(1 - inward / max(finish.bevel, 0.1), 0) ** 1.5
    if finish.mottle:
        coarse, fine = ((160, 9), (50, 2)) if solid.finish == "wood" else ((22, 22), (5, 5))
        blotches = 0.5 + 0.6 * noise(inward.shape, coarse, rng) + 0.4 * noise(inward.shape, fine, rng)
        second = second + finish.mottle * blotches
    if solid.stripes:
        y, x = np.indices(inward.shape)
        along = np.dstack([x, y]) @ rotation(turn_deg)[0] + 26 * inward
        second = second + np.sin(np.pi * along / solid.stripes) ** 10 * 0.8
    first_colour = rgb(solid.colour)
    return first_colour + second.clip(0, 1)[..., None] * (rgb(solid.second_colour) - first_colour)


def _lit(pigment: np.ndarray, height: np.ndarray, gloss: float) -> np.ndarray:
    down, across = np.gradient(height)
    length = np.sqrt(1 + down**2 + across**2)

    def facing(direction: np.ndarray) -> np.ndarray:
        x, y, z = direction.tolist()
        return ((z - x * across - y * down) / length).clip(0, 1)[..., None]

    light = facing(_LIGHT) / float(_LIGHT[2])
    # Shade deepens a colour as well as darkening it, as light scattered inside food does.
    shaded = pigment * (0.62 + 0.38 * light) * (1 + (1 - pigment) * 0.6 * (light - 1))
    return shaded + gloss * facing(_HALFWAY) ** 70 * (1 - shaded)
