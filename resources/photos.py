"""The vectors of many photo files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from resources.models import CachedEncoder
from stepshot.photos import read_photo

PHOTOS_AT_ONCE = 1000  # Each takes a few hundred kilobytes until it has been embedded.


def thumbnail_batches(files: Sequence[Path]) -> Iterator[list[bytes]]:
    for start in range(0, len(files), PHOTOS_AT_ONCE):
        yield [read_photo(file) for file in files[start : start + PHOTOS_AT_ONCE]]


def whole_vectors(encoder: CachedEncoder, files: Sequence[Path]) -> Iterator[np.ndarray]:
    """For each photo, the vector that it would have as a key frame."""
    for thumbnails in thumbnail_batches(files):
        yield from encoder.frames(thumbnails)[:, 0].astype(np.float32)
