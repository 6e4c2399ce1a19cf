"""Frames at the size that the models read, small enough to keep in a table."""

import io
from collections.abc import Iterable

import numpy as np
from PIL import Image

from stepshot.vision.encoder import SIDE

# The encoder notices compression. At this quality its vectors stay as near to the original's as bf16's do.
THUMBNAIL_QUALITY = 98
PICTURE_QUALITY = 93
# Averaging over cells this small takes sensor noise away, and leaves a moving fingertip.
GLANCE_SIDE = 28
REPEAT_LEVELS = 10


def to_thumbnail(pixels: np.ndarray) -> bytes:
    return to_jpeg(Image.fromarray(pixels), THUMBNAIL_QUALITY)


def to_jpeg(image: Image.Image, quality: int = PICTURE_QUALITY) -> bytes:
    image.save(buffer := io.BytesIO(), "JPEG", quality=quality, subsampling="4:4:4")
    return buffer.getvalue()


def pixels_of(thumbnail: bytes) -> np.ndarray:
    return np.asarray(Image.open(io.BytesIO(thumbnail)))


def without_repeats(thumbnails: Iterable[bytes]) -> list[bytes]:
    """Puts an earlier thumbnail in the place of each one that shows nothing new, so that it costs no work."""
    kept: list[bytes] = []
    kept_glance = None
    for thumbnail in thumbnails:
        glance = np.asarray(Image.open(io.BytesIO(thumbnail)).reduce(SIDE // GLANCE_SIDE), np.int16)
        if kept_glance is not None and np.abs(glance - kept_glance).max() < REPEAT_LEVELS:
            kept.append(kept[-1])
        else:
            kept.append(thumbnail)
            kept_glance = glance
    return kept
