"""What each stored table was computed from."""

import json
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from resources.digests import digest
from resources.listing import files_by_stem
from stepshot.atomic import write_atomically


@dataclass(frozen=True)
class Entry:
    inputs: dict[str, str] = field(default_factory=dict)  # The version of each, by name.
    files: dict[str, str] = field(default_factory=dict)  # Digests, by path within the results folder.
    rows: int = 0
    seconds: float = 0
    finished_at: str = ""
    error: str | None = None
    stamps: dict[str, str] = field(default_factory=dict)  # Of the files, which spares reading them.

    @cached_property
    def version(self) -> str:
        return digest(self.files)


@dataclass(frozen=True)
class Ledger:
    """A file per recipe, with an entry per table."""

    folder: Path

    def file(self, recipe_id: str) -> Path:
        return self.folder / f"{recipe_id}.json"

    def read(self, recipe_id: str) -> dict[str, Entry]:
        """A lost or damaged ledger vouches for nothing, so its tables are computed again."""
        try:
            return {
                name: Entry(**entry) for name, entry in json.loads(self.file(recipe_id).read_bytes()).items()
            }
        except (FileNotFoundError, ValueError, TypeError):
            return {}

    def write(self, recipe_id: str, entries: dict[str, Entry]) -> None:
        write_atomically(self.file(recipe_id), json.dumps(entries, default=_fields_of))

    def recipe_ids(self) -> list[str]:
        return sorted(self.files())

    def files(self) -> dict[str, str]:
        return files_by_stem(self.folder, ".json")

    def lock(self, recipe_id: str) -> FileLock:
        """Held while a recipe's tables change. The system releases it if its holder dies."""
        return FileLock(self.folder / "locks" / f"{recipe_id}.lock")


def _fields_of(entry: Entry) -> dict:
    return {each.name: getattr(entry, each.name) for each in fields(entry)}
