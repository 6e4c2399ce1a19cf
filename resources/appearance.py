"""ResNet-50, loaded once per process and only when the cache lacks a vector."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from resources.cache import Cache
from resources.code_version import code_version
from resources.digests import digest
from resources.settings import SceneSettings
from stepshot.paper.scenes import Appearance
from stepshot.progress import track
from stepshot.vision.thumbnails import pixels_of

_load = cache(Appearance)


@dataclass(frozen=True)
class CachedAppearance:
    settings: SceneSettings
    cache: Cache

    def frames(self, thumbnails: Sequence[bytes]) -> np.ndarray:
        """(frames, features)"""
        network = _load(self.settings.model, self.settings.revision)
        keys = [digest(thumbnail) for thumbnail in thumbnails]
        thumbnail_of = dict(zip(keys, thumbnails, strict=True))

        def embed(missing: list[str]) -> Iterator[tuple[str, bytes]]:
            vectors = network.embed(pixels_of(thumbnail_of[key]) for key in missing)
            for key, vector in zip(missing, track(vectors, "Comparing scenes", len(missing)), strict=True):
                yield key, vector.astype(np.float16).tobytes()

        found = self.cache.through(
            f"scenes {code_version(Appearance.__module__)} {network.name}", keys, embed
        )
        return np.stack([np.frombuffer(found[key], np.float16) for key in keys])
