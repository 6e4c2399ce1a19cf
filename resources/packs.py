"""Copies of a table's small files, many to a file, since DuckDB takes longer to open one than to read it.

A pack is named after the files that it stands for and after its own content, so one that is outdated or
damaged is never used. They are only a cache.
"""

import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from resources.digests import digest, identity, is_settled, read_digest, stats_of
from stepshot.atomic import scratch_folder

USUAL_FILES = 64
FEWEST_FILES = 8
# Larger files, such as frames and their vectors, would gain little and take twice the room.
MOST_MEAN_BYTES = 100_000
# No query runs for so long, so none is still reading a pack that nobody has asked for since.
UNUSED_AFTER_S = 24 * 3600


def packed(files: dict[str, str], folder: Path) -> list[str]:
    """Fewer files with the same rows in the same order, from the paths by recipe. Packs what it can."""
    packs, found = {pack.name.partition("-")[0]: pack for pack in folder.glob("*.parquet")}, []
    for names in _groups(sorted(files)):
        stats = stats_of({name: files[name] for name in names})
        paths = [files[name] for name in stats]
        if _is_worth_packing(list(stats.values())):
            key = digest([identity(files[name], stat) for name, stat in stats.items()])
            with suppress(OSError):  # Without the right or the room to write, the files serve as they are.
                if pack := _sound(packs.pop(key, None)) or _pack(paths, folder, key):
                    paths = [str(pack)]
        found += paths
    for unused in packs.values():
        with suppress(OSError):
            if time.time() - unused.stat().st_mtime > UNUSED_AFTER_S:
                unused.unlink()
    return found


def _groups(names: list[str]) -> Iterator[list[str]]:
    """Where a group ends depends on the name alone, so a recipe that comes or goes changes only its own."""
    start = 0
    for end, name in enumerate(names, 1):
        if zlib.crc32(os.fsencode(name)) % USUAL_FILES == 0 or end == len(names):
            yield names[start:end]
            start = end


def _is_worth_packing(stats: list[os.stat_result]) -> bool:
    are_small = sum(stat.st_size for stat in stats) <= MOST_MEAN_BYTES * len(stats)
    return len(stats) >= FEWEST_FILES and are_small and all(map(is_settled, stats))


def _sound(pack: Path | None) -> Path | None:
    if pack and not pack.stem.endswith(read_digest(pack)):
        pack.unlink()
        return None
    if pack:
        with suppress(PermissionError):
            os.utime(pack)
    return pack


def _pack(paths: list[str], folder: Path, key: str) -> Path | None:
    import polars as pl  # A query whose packs are all there has no need of it.

    with scratch_folder(folder) as scratch:
        try:
            pl.scan_parquet(paths, glob=False).collect().rechunk().write_parquet(draft := scratch / "pack")
        except pl.exceptions.PolarsError:
            return None  # One is damaged, or has other columns than the rest.
        return draft.replace(folder / f"{key}-{read_digest(draft)}.parquet")
