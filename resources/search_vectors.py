"""Photos and prompts as unit vectors in the frames' space."""

from collections.abc import Sequence

import numpy as np

from resources.models import CachedEncoder
from stepshot.search.photos import views_of
from stepshot.search.ranking import unit


def embed_prompts(encoder: CachedEncoder, prompts: Sequence[str]) -> np.ndarray:
    """One vector for them all."""
    return unit(unit(encoder.texts(prompts)).sum(0))


def embed_photos(encoder: CachedEncoder, thumbnails: Sequence[bytes]) -> np.ndarray:
    views = [(thumbnail, window) for thumbnail in thumbnails for window in views_of(thumbnail)]
    vectors = unit(encoder.frames([each for each, _ in views], [window for _, window in views])[:, 0])
    return unit(vectors[0::2] + vectors[1::2])


def cosines(
    encoder: CachedEncoder, prompts: Sequence[Sequence[str]], thumbnails: Sequence[bytes]
) -> np.ndarray:
    """(photos, recipes), from each recipe's prompts."""
    return embed_photos(encoder, thumbnails) @ np.stack([embed_prompts(encoder, each) for each in prompts]).T
