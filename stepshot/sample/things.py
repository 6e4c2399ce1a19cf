"""Turns the catalogue in things.txt, which explains its own format, into sprites."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np
from PIL import Image, ImageFilter

from stepshot.sample.paint import Solid, paint, rotation

_TURN_STEP_DEG = 10  # Turns are rounded, so that a thousand grains of rice share a few paintings.
_DARKEST_SHADOW = 120  # in alpha; clear liquids lie just above it
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))  # spreads a pile evenly, as seeds are in a sunflower


@dataclass(frozen=True)
class Part:
    what: Solid | str  # a string names another thing
    at: tuple[float, float]
    turn_deg: float
    scale: float
    layout: str
    copies: int
    spread: tuple[float, float]


@dataclass(frozen=True)
class Sprite:
    image: Image.Image
    left: int  # of the image, from the thing's origin
    top: int

    @cached_property
    def body(self) -> tuple[np.ndarray, np.ndarray]:
        """The y and x, from the origin, of the pixels that are more than shadow."""
        ys, xs = np.nonzero(np.asarray(self.image.getchannel("A")) > _DARKEST_SHADOW)
        return ys + self.top, xs + self.left

    @cached_property
    def hull(self) -> np.ndarray:
        """The (x, y) corners of the body's convex hull."""
        import cv2

        return cv2.convexHull(np.column_stack(self.body[::-1]).astype(np.int32))[:, 0]

    @cached_property
    def soft_shadow(self) -> Image.Image:
        """The mask of the shadow that it casts when held above the counter."""
        return self.image.getchannel("A").filter(ImageFilter.GaussianBlur(9)).point(lambda alpha: alpha // 4)


def class_name(thing: str) -> str:
    """`spring_onion.sliced` is a "spring onion"."""
    return thing.partition(".")[0].replace("_", " ")


@cache
def catalogue() -> dict[str, list[Part]]:
    things: dict[str, list[Part]] = {}
    for line in files(__package__).joinpath("things.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        if line.startswith(" "):
            next(reversed(things.values())).append(_part(line.split()))
        else:
            things[line] = []
    return things


def _pair(text: str) -> tuple[float, float]:
    first, second = text.split(",")
    return float(first), float(second)


def _part(words: list[str]) -> Part:
    name, *solid = (word for word in words if "=" not in word)
    options = dict(word.split("=") for word in words if "=" in word)
    what: Solid | str = name
    if solid:
        size, finish, *colours = solid
        line, stripes = float(options.get("line", 0)), float(options.get("stripes", 0))
        what = Solid(name, _pair(size), colours[0], colours[-1], finish, line, stripes)
    layout = next((name for name in ("pile", "ring", "grid") if name in options), "row")
    copies, spread = options.get(layout, "1:0,0").split(":")
    turn_deg, scale = float(options.get("turn", 0)), float(options.get("scale", 1))
    return Part(what, _pair(options.get("at", "0,0")), turn_deg, scale, layout, int(copies), _pair(spread))


def _arrange(part: Part, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Where each copy lies, in the square from -1 to 1, and how far it is turned."""
    count, index = part.copies, np.arange(part.copies)
    if part.layout == "pile":
        angle = index * _GOLDEN_ANGLE + rng.uniform(0, 7)
        spiral = np.stack([np.cos(angle), np.sin(angle)], axis=1) * np.sqrt((index + 0.5) / count)[:, None]
        jittered = spiral + rng.normal(0, 0.25 / np.sqrt(count), (count, 2))
        return rng.permutation(jittered), rng.uniform(0, 360, count)
    if part.layout == "ring":
        angle = index * 2 * np.pi / count
        return np.stack([np.cos(angle), np.sin(angle)], axis=1), np.degrees(angle)
    if part.layout == "grid":
        side = np.linspace(-1, 1, round(np.sqrt(count)))
        return np.dstack(np.meshgrid(side, side)).reshape(-1, 2), rng.normal(0, 4, count)
    return np.linspace((-1, -1), (1, 1), count), np.zeros(count)


def _patches(
    thing: str, origin: np.ndarray, turn_deg: float, scale: float, rng: np.random.Generator
) -> Iterator[tuple[Image.Image, int, int]]:
    """Every solid of a thing, bottom first, with its left and top."""
    for part in catalogue()[thing]:
        places, turns = _arrange(part, rng)
        centres = origin + (part.at + places * part.spread / 2) * scale @ rotation(turn_deg)
        for centre, turn in zip(centres, turn_deg + part.turn_deg + turns, strict=True):
            if isinstance(part.what, str):
                yield from _patches(part.what, centre, turn, scale * part.scale, rng)
                continue
            rounded = round(turn / _TURN_STEP_DEG) * _TURN_STEP_DEG % 360
            variant = int(rng.integers(4)) if part.layout == "row" and part.copies > 1 else 0
            image = paint(part.what, scale * part.scale, rounded, variant)
            yield image, round(centre[0]) - image.width // 2, round(centre[1]) - image.height // 2


@cache
def sprite(thing: str) -> Sprite:
    patches = list(_patches(thing, np.zeros(2), 0, 1, np.random.default_rng(zlib.crc32(thing.encode()))))
    corners = np.array([(x, y, x + image.width, y + image.height) for image, x, y in patches])
    left, top = corners[:, :2].min(axis=0).tolist()
    right, bottom = corners[:, 2:].max(axis=0).tolist()
    canvas = Image.new("RGBA", (right - left, bottom - top))
    for image, x, y in patches:
        canvas.alpha_composite(image, (x - left, y - top))
    return Sprite(canvas, left, top)
