"""Results that are costly to compute and safe to lose, shared by all corpora and processes."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from stepshot.errors import BadInput

Key = TypeVar("Key", str, float)


class Cache:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._thread = threading.local()

    def get(self, shelf: str, key: str | float) -> bytes | None:
        row = self._execute("select value from cache where shelf = ? and key = ?", shelf, key)
        return row[0] if row else None

    def put(self, shelf: str, key: str | float, value: bytes) -> None:
        self._execute("replace into cache values (?, ?, ?)", shelf, key, value)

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

    def _execute(self, statement: str, *values: object) -> tuple | None:
        try:
            return self._db.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            raise BadInput(self.file, f"{error}; this is only a cache, and may be deleted") from error

    @property
    def _db(self) -> sqlite3.Connection:
        if not hasattr(self._thread, "db"):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            # SQLite does not wait for other processes while it changes the journal mode.
            with FileLock(self.file.with_suffix(".lock")):
                db = sqlite3.connect(self.file, timeout=60, isolation_level=None)
                db.executescript("""
                    pragma journal_mode = wal;
                    pragma synchronous = normal;
                    create table if not exists cache (shelf, key, value, primary key (shelf, key));
                """)
            self._thread.db = db
        return self._thread.db
