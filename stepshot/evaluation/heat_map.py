"""A score matrix as an image, with time running evenly from left to right."""

import io

import numpy as np
from PIL import Image, ImageOps

WIDTH_PX = 1000


def heat_map(scores: np.ndarray, times_s: np.ndarray, duration_s: float) -> bytes:
    """A PNG with a row of pixels for each phrase. `scores` is (phrases, frames), and `times_s` ascends."""
    columns = spread_over_time(scores.clip(min=0), times_s / duration_s, WIDTH_PX)
    levels = Image.fromarray((255 * columns / max(columns.max(), 1e-9)).astype(np.uint8))
    ImageOps.colorize(levels, "#ffffff", "#1d4f91").save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def spread_over_time(scores: np.ndarray, places: np.ndarray, width: int) -> np.ndarray:
    """A column shows the frame nearest to it, or the best of those within it, so that no peak is lost."""
    nearest = np.searchsorted((places[:-1] + places[1:]) / 2, (np.arange(width) + 0.5) / width)
    columns = scores[:, nearest].copy()
    np.maximum.at(columns.T, (places * width).astype(int).clip(0, width - 1), scores.T)
    return columns
