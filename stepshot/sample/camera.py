"""Draws a film as a fixed camera sees it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image

from stepshot.sample.film import FRAMES_PER_S, HEIGHT, WIDTH, Film, Scene, Stack, random_source
from stepshot.sample.paint import noise, rgb
from stepshot.sample.things import sprite

_CORNERS = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], dtype=np.float32)
# Where the side camera, low and to the right of the cook, sees those corners of the counter.
_SIDE_CORNERS = np.array([(70, 62), (724, 44), (850, 440), (-70, 436)], dtype=np.float32)
_HAND_SHADOW_OFFSET = (30, 26)
_NOISE_FIELDS = 7  # reused in random order, since fresh noise would cost more than the drawing


@dataclass(frozen=True)
class Conditions:
    noise: float = 0  # the sensor's standard deviation, in levels of 255
    light_drift: float = 0  # how far the light wanders, as a share of its brightness


CLEAN = Conditions()


def view_matrix(camera: str) -> np.ndarray:
    """The homography from the counter to a camera's picture."""
    import cv2

    return cv2.getPerspectiveTransform(_CORNERS, _SIDE_CORNERS) if camera == "side" else np.eye(3)


def render(film: Film, camera: str, conditions: Conditions = CLEAN) -> Iterator[tuple[float, np.ndarray]]:
    """Each frame's time and its RGB pixels, which the caller must not write to."""
    frames = _clean_frames(film, camera)
    if conditions != CLEAN:
        frames = _spoiled(frames, conditions, random_source(film.script, film.seed, camera))
    for index, frame in enumerate(frames):
        yield index / FRAMES_PER_S, frame


def _clean_frames(film: Film, camera: str) -> Iterator[np.ndarray]:
    import cv2

    counter = _counter(film)
    table, drawn = counter, Scene((), ())
    frame = None
    for scene in film.scenes:
        if scene.things != drawn.things:
            table = _with(counter, scene.things)
        if frame is None or scene != drawn:
            frame = np.asarray(_with(table, scene.hands, shadows=True))
            if camera == "side":
                frame = cv2.warpPerspective(
                    frame, view_matrix(camera), (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE
                )
        drawn = scene
        yield frame


def _with(background: Image.Image, stack: Stack, shadows: bool = False) -> Image.Image:
    picture = background.copy()
    for item in stack:
        drawing = sprite(item.thing)
        left, top = item.x + drawing.left, item.y + drawing.top
        if shadows:
            dx, dy = _HAND_SHADOW_OFFSET
            picture.paste((20, 16, 24), (left + dx, top + dy), drawing.soft_shadow)
        picture.paste(drawing.image, (left, top), drawing.image)
    return picture


def _counter(film: Film) -> Image.Image:
    """Painted planks, lit from the top left."""
    rng = random_source(film.script, film.seed, "counter")
    y, x = np.indices((HEIGHT, WIDTH), dtype=np.float32)
    grain = 0.018 * noise(y.shape, (260, 12), rng) + 0.012 * noise(y.shape, (70, 2), rng)
    seams = np.exp(-(((y + rng.integers(116)) % 116 - 58) ** 2) / 2)
    light = 1.08 - 0.2 * ((x / WIDTH - 0.3) ** 2 + (y / HEIGHT - 0.3) ** 2)
    pixels = rgb(film.script.counter) * (light + grain - 0.2 * seams)[..., None]
    return Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8))


def _spoiled(
    frames: Iterator[np.ndarray], conditions: Conditions, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Adds sensor noise and daylight that wanders in brightness, warmth and direction."""
    import cv2

    grains = (rng.standard_normal((_NOISE_FIELDS, HEIGHT, WIDTH, 3), dtype=np.float32)) * conditions.noise
    periods_s, phases = rng.uniform(12, 40, 4), rng.uniform(0, 7, 4)
    for index, frame in enumerate(frames):
        waves = np.sin(2 * np.pi * index / FRAMES_PER_S / periods_s + phases)
        level, warmth, across, down = conditions.light_drift * waves * (1, 0.3, 0.4, 0.3)
        corners = 1 + level + across * np.array([[-1, 1]]) + down * np.array([[-1], [1]])
        gain = (corners[..., None] * (1 + warmth, 1, 1 - warmth)).astype(np.float32)
        lit = cv2.resize(gain, (WIDTH, HEIGHT)) * frame + grains[rng.integers(_NOISE_FIELDS)]
        yield lit.clip(0, 255).astype(np.uint8)
