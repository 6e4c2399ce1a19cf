"""Results that are costly to compute and safe to lose, shared by a machine's corpora and processes."""

import math
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from stepshot.errors import BadInput

Key = TypeVar("Key", str, float)

_BYTES_IN_USE = """
    select (page_count - freelist_count) * page_size
    from pragma_page_count, pragma_freelist_count, pragma_page_size"""
_DROP_OLDEST = "delete from cache where rowid = (select min(rowid) from cache) returning 1"


class Cache:
    """Past its limit, the oldest values make room for new ones."""

    def __init__(self, file: Path, limit_bytes: float = math.inf) -> None:
        self.file, self._limit_bytes = file, limit_bytes
        self._thread = threading.local()

    def get(self, shelf: str, key: str | float) -> bytes | None:
        row = self._execute("select value from cache where shelf = ? and key = ?", shelf, key)
        return row[0] if row else None

    def put(self, shelf: str, key: str | float, value: bytes) -> None:
        self._execute("replace into cache values (?, ?, ?)", shelf, key, value)
        while self._is_overfull() and self._execute(_DROP_OLDEST):
            pass

    def through(
        self, shelf: str, keys: Sequence[Key], compute: Callable[[list[Key]], Iterable[tuple[Key, bytes]]]
    ) -> dict[Key, bytes]:
        """The values of `keys`, in order. Only the missing are computed, and each is kept as it comes."""
        values = {key: self.get(shelf, key) for key in keys}
        if missing := [key for key, value in values.items() if value is None]:
            for key, computed in compute(missing):
                self.put(shelf, key, computed)
                values[key] = computed
        return {key: value for key, value in values.items() if value is not None}

    def _is_overfull(self) -> bool:
        return (self._execute(_BYTES_IN_USE) or (0,))[0] > self._limit_bytes

    def _execute(self, statement: str, *values: object) -> tuple | None:
        try:
            return next(iter(self._db.execute(statement, values).fetchall()), None)
        except sqlite3.Error as error:
            raise BadInput(self.file, f"{error}; this is only a cache, and may be deleted") from error

    @property
    def _db(self) -> sqlite3.Connection:
        if not hasattr(self._thread, "db"):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            # SQLite does not wait for other processes while it changes the journal mode.
            with FileLock(self.file.with_suffix(".lock")):
                db = sqlite3.connect(self.file, timeout=60, isolation_level=None)
                if not self.file.stat().st_size:
                    db.execute("pragma auto_vacuum = full")  # So that the file shrinks to a lowered limit.
                db.executescript("""
                    pragma journal_mode = wal;
                    pragma synchronous = normal;
                    create table if not exists cache (shelf, key, value, primary key (shelf, key));
                """)
            self._thread.db = db
        return self._thread.db
