"""Photos and prompts as unit vectors in the frames' space."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from resources.models import CachedEncoder
from resources.photos import thumbnail_batches
from stepshot.alignment.scores import unit
from stepshot.vision.thumbnails import WHOLE, middle_square


def embed_prompts(encoder: CachedEncoder, prompts: Sequence[str]) -> np.ndarray:
    """One vector for them all."""
    return unit(unit(encoder.texts(prompts).astype(np.float32)).sum(0))


def embed_photos(encoder: CachedEncoder, thumbnails: Sequence[bytes]) -> np.ndarray:
    """The mean of the whole, which is distorted, and the middle square, which may cut the dish off."""
    views = [(each, window) for each in thumbnails for window in (WHOLE, middle_square(each))]
    vectors = encoder.frames([each for each, _ in views], [window for _, window in views])
    wholes_and_middles = unit(vectors[:, 0].astype(np.float32))
    return unit(wholes_and_middles[0::2] + wholes_and_middles[1::2])


def embed_photo_files(encoder: CachedEncoder, files: Sequence[Path]) -> list[np.ndarray]:
    return [vector for batch in thumbnail_batches(files) for vector in embed_photos(encoder, batch)]


def cosines(
    encoder: CachedEncoder, prompts: Sequence[Sequence[str]], thumbnails: Sequence[bytes]
) -> np.ndarray:
    """(photos, recipes), from each recipe's prompts."""
    return embed_photos(encoder, thumbnails) @ np.stack([embed_prompts(encoder, each) for each in prompts]).T
