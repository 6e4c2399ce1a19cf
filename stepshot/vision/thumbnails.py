"""Frames at about the size that the models read, small enough to keep in a table."""

import io

import numpy as np
from PIL import Image

from stepshot.vision.encoder import SIDE

Window = tuple[float, float, float, float]  # Left, top, right and bottom, as fractions of the frame.
WHOLE: Window = (0, 0, 1, 1)

PICTURE_QUALITY = 93
SHORT_SIDE = 256  # What the second look's model reads.
LONGEST_SIDE = 3 * SHORT_SIDE


def thumbnail_size(width: int, height: int) -> tuple[int, int]:
    scale = SHORT_SIDE / min(width, height)
    return min(round(width * scale), LONGEST_SIDE), min(round(height * scale), LONGEST_SIDE)


def to_thumbnail(pixels: np.ndarray) -> bytes:
    """A PNG, since even a JPEG of quality 97 moves the encoder's vectors to a cosine of 0.95."""
    import cv2  # Twice as fast as Pillow, and so are its files to read.

    return cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1].tobytes()


def to_jpeg(image: Image.Image, quality: int = PICTURE_QUALITY) -> bytes:
    image.save(buffer := io.BytesIO(), "JPEG", quality=quality, subsampling="4:4:4")
    return buffer.getvalue()


def open_thumbnail(thumbnail: bytes) -> Image.Image:
    return Image.open(io.BytesIO(thumbnail))


def middle_square(thumbnail: bytes) -> Window:
    size = open_thumbnail(thumbnail).size
    across, down = (round((1 - min(size) / side) / 2, 3) for side in size)
    return across, down, 1 - across, 1 - down


def pixels_of(thumbnail: bytes, window: Window = WHOLE, side: int = SIDE) -> np.ndarray:
    """The window, squeezed to the square that the models read."""
    image = open_thumbnail(thumbnail)
    left, top, right, bottom = np.multiply(window, image.size * 2).round().tolist()
    return np.asarray(image.resize((side, side), Image.Resampling.BILINEAR, (left, top, right, bottom)))


def sharpness(thumbnail: bytes) -> float:
    """The energy of the finest detail, which blur and bad exposure both take away."""
    grey = np.asarray(open_thumbnail(thumbnail).convert("L"), np.float32)
    neighbours = grey[:-2, 1:-1] + grey[2:, 1:-1] + grey[1:-1, :-2] + grey[1:-1, 2:]
    return round(float((4 * grey[1:-1, 1:-1] - neighbours).var()), 1)
