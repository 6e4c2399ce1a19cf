"""What each stored table was computed from."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from resources.digests import digest
from stepshot.atomic import write_atomically


@dataclass(frozen=True)
class Entry:
    inputs: dict[str, str] = field(default_factory=dict)  # The version of each, by name.
    files: dict[str, str] = field(default_factory=dict)  # Digests, by path within the results folder.
    rows: int = 0
    seconds: float = 0
    finished_at: str = ""
    error: str | None = None

    @property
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
        write_atomically(
            self.file(recipe_id), json.dumps({name: vars(entry) for name, entry in entries.items()})
        )

    def recipe_ids(self) -> list[str]:
        return sorted(file.stem for file in self.folder.glob("[!.]*.json"))

    def lock(self, recipe_id: str) -> FileLock:
        """Held while a recipe's tables change. The system releases it if its holder dies."""
        return FileLock(self.folder / "locks" / f"{recipe_id}.lock")
