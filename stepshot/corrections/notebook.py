"""A folder with all that people have said about one recipe, as JSON that they can read."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, lru_cache
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from stepshot.atomic import replacing
from stepshot.corrections.model import Annotation, Correction, Entry
from stepshot.errors import BadInput

FORMAT = 1
OWNER_FILE = "recipe.json"
ENTRY_FILES = {Correction: "corrections.json", Annotation: "labels.json"}


@dataclass(frozen=True)
class Owner:
    """A recipe as it was last seen."""

    file: str
    title: str
    steps: tuple[str, ...]
    footage: tuple[str, ...]  # Digests.
    former_files: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Notebook:
    folder: Path

    def owner(self) -> Owner:
        return _read(self.folder / OWNER_FILE, Owner)

    def set_owner(self, owner: Owner) -> None:
        _write_json(self.folder / OWNER_FILE, asdict(owner))

    def create(self, owner: Owner) -> None:
        """All files are there from the start, so that a missing one is known to be lost."""
        with replacing(self.folder) as draft:
            Notebook(draft).set_owner(owner)
            for file in ENTRY_FILES.values():
                _write_json(draft / file, {"wordings": []})

    def read(self, kind: type[Entry]) -> list[Entry]:
        """In the order in which they were saved."""
        return list(_read(self.folder / ENTRY_FILES[kind], kind))

    def write(self, kind: type[Entry], entries: Sequence[Entry]) -> None:
        wordings = [
            {"steps": steps, "entries": [_without_steps(entry) for entry in group]}
            for steps, group in groupby(entries, lambda entry: entry.anchor.steps)
        ]
        _write_json(self.folder / ENTRY_FILES[kind], {"wordings": wordings})

    def photo(self, name: str) -> Path:
        return self.folder / "photos" / Path(name).name

    def add_photo(self, jpeg: bytes) -> str:
        name = f"{sha256(jpeg).hexdigest()[:16]}.jpg"
        _write_durably(self.photo(name), jpeg)
        return name

    def drop_unused_photos(self) -> None:
        used = {correction.photo for correction in self.read(Correction)}
        for photo in self.folder.glob("photos/*.jpg"):
            if photo.name not in used:
                photo.unlink()


def _without_steps(entry: Correction | Annotation) -> dict[str, Any]:
    """The steps stand once above all the entries that were made while the recipe was so worded."""
    fields = asdict(entry)
    anchor = fields.pop("anchor")
    del anchor["steps"]
    return {name: value for name, value in (anchor | fields).items() if value is not None}


def _read(file: Path, kind: type) -> Any:
    try:
        status = file.stat()
    except FileNotFoundError:
        raise BadInput(file, "is missing; restore it from a backup, or move its folder away") from None
    return _parse(file, kind, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=8192)
def _parse(file: Path, kind: type, _version: tuple[int, ...]) -> Any:
    try:
        content = json.loads(file.read_bytes())
        if int(content["format"]) > FORMAT:
            raise BadInput(file, "was written by a newer Stepshot; upgrade to open it")
        if kind is Owner:
            return _adapter(kind).validate_python(content)
        return [
            _adapter(kind).validate_python({**entry, "anchor": {**entry, "steps": wording["steps"]}})
            for wording in content["wordings"]
            for entry in wording["entries"]
        ]
    except ValidationError as error:
        cause = f"{error.errors()[0]['loc'][-1]}: {error.errors()[0]['msg']}"
    except KeyError as error:
        cause = f"{error} is missing"
    except (ValueError, TypeError, RecursionError) as error:
        cause = str(error)
    raise BadInput(file, f"is damaged ({cause}); mend it, restore it from a backup, or move its folder away")


@cache
def _adapter(kind: type) -> TypeAdapter:
    return TypeAdapter(kind)


def _write_json(file: Path, content: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMAT} | content, ensure_ascii=False, indent=1)
    _write_durably(file, f"{text}\n".encode(errors="backslashreplace"))


def _write_durably(file: Path, content: bytes) -> None:
    """Unlike results, this cannot be computed again after a power cut."""
    with replacing(file) as draft, draft.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
