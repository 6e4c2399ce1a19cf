"""Short names for contents: equal contents have equal digests, wherever and whenever they were written."""

import hashlib
import json
import os
import time
from contextlib import suppress
from pathlib import Path

import xxhash

from resources.cache import Cache
from resources.home import home
from stepshot.atomic import write_atomically

# The coarsest clock among file systems (FAT) ticks this slowly, so a younger file may change unseen.
SETTLED_S = 2
# The digest of a larger file is kept in the home, so that only one of the machines that share it reads it.
LARGE_BYTES = 8_000_000

_to_json = json.JSONEncoder(sort_keys=True).encode


def digest(value: object) -> str:
    """Of bytes, or of anything that JSON can hold."""
    return xxhash.xxh3_128_hexdigest(value if isinstance(value, bytes) else _to_json(value).encode())


def stamp(stat: os.stat_result) -> str:
    """Changes when a file does. Unlike the device and the inode, it is the same through any mount."""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


def read_digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, xxhash.xxh3_128).hexdigest()


class FileDigests:
    """Reads a file again only if the file system says that it may have changed."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def __call__(self, file: Path) -> str:
        return self._of(str(file), file.stat())

    def of_files(self, files: dict[str, str]) -> str:
        """Of many files' contents and names, from their paths by name. Those that are gone are left out."""
        stats = stats_of(files)
        key = digest({name: identity(files[name], stat) for name, stat in stats.items()})
        if known := self._cache.get("digests of many", key):
            return known.decode()
        are_settled, digests = all(map(is_settled, stats.values())), {}
        for name, stat in stats.items():
            with suppress(FileNotFoundError):
                digests[name] = self._of(files[name], stat)
        found = digest(digests)
        if are_settled:
            self._cache.put("digests of many", key, found.encode())
        return found

    def _of(self, path: str, stat: os.stat_result) -> str:
        key = digest(os.fsencode(identity(path, stat)))
        if known := self._cache.get("digests", key):
            return known.decode()
        may_keep = is_settled(stat)
        is_worth_sharing = may_keep and stat.st_size > LARGE_BYTES
        found = _read_once(Path(path), key) if is_worth_sharing else read_digest(Path(path))
        if may_keep:
            self._cache.put("digests", key, found.encode())
        return found


def _read_once(file: Path, key: str) -> str:
    note = home() / "cache" / "digests" / key
    with suppress(FileNotFoundError):
        if known := note.read_text():
            return known
    write_atomically(note, found := read_digest(file))
    return found


def stats_of(files: dict[str, str]) -> dict[str, os.stat_result]:
    """From paths by name. Files that are gone are left out."""
    stats = {}
    for name, path in files.items():
        with suppress(FileNotFoundError):
            stats[name] = os.stat(path)  # noqa: PTH116  A Path for each would take most of the time.
    return stats


def identity(path: str, stat: os.stat_result) -> str:
    # The inode tells apart files that were unpacked in one instant, when their folders have swapped names.
    return f"{path} {stat.st_ino} {stamp(stat)}"


def is_settled(stat: os.stat_result) -> bool:
    return time.time() - stat.st_ctime > SETTLED_S
