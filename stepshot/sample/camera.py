"""Draws a film as a fixed camera sees it."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from stepshot.sample.conditions import CLEAN, Conditions, spoil
from stepshot.sample.film import FRAMES_PER_S, HEIGHT, WIDTH, Film, Scene, Stack, random_source
from stepshot.sample.paint import noise, rgb
from stepshot.sample.things import sprite

_CORNERS = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], dtype=np.float32)
# Where the side camera, low and to the right of the cook, sees those corners of the counter.
_SIDE_CORNERS = np.array([(70, 62), (724, 44), (850, 440), (-70, 436)], dtype=np.float32)
_HAND_SHADOW_OFFSET = (30, 26)


def view_matrix(camera: str) -> np.ndarray:
    """The homography from the counter to a camera's picture."""
    import cv2

    return cv2.getPerspectiveTransform(_CORNERS, _SIDE_CORNERS) if camera == "side" else np.eye(3)


def render(film: Film, camera: str, conditions: Conditions = CLEAN) -> Iterator[tuple[float, np.ndarray]]:
    """Each frame's time and its RGB pixels, which the caller must not write to."""
    frames = _clean_frames(film, camera)
    if conditions != CLEAN:
        frames = spoil(frames, conditions, random_source(film.script, film.seed, camera))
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
