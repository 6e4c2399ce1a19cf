"""Short names for contents: equal contents have equal digests, wherever and whenever they were written."""

import hashlib
import json
import time
from pathlib import Path

import xxhash

from resources.cache import Cache

# The coarsest clock among file systems (FAT) ticks this slowly, so a younger file may change unseen.
SETTLED_S = 2


def digest(value: object) -> str:
    """Of bytes, or of anything that JSON can hold."""
    content = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return xxhash.xxh3_128_hexdigest(content)


class FileDigests:
    """Reads a file again only if the file system says that it may have changed."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def __call__(self, file: Path) -> str:
        stat = file.stat()
        key = digest([str(file), stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns])
        if known := self._cache.get("digests", key):
            return known.decode()
        is_settled = time.time() - stat.st_ctime > SETTLED_S
        with file.open("rb") as stream:
            found = hashlib.file_digest(stream, xxhash.xxh3_128).hexdigest()
        if is_settled:
            self._cache.put("digests", key, found.encode())
        return found
