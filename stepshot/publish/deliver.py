"""Moves finished files into the user's folder without harming anything else in it."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath

from stepshot.delivered import MANIFEST
from stepshot.errors import BadInput


@dataclass(frozen=True)
class Written:
    kind: str
    sha256: list[str]  # two while a delivery is under way, so that an interrupted one can be repeated


def check_destination(out: Path, names: Iterable[str]) -> None:
    """Refuses if writing these files, named relative to `out`, would harm one that is not ours.

    A name that is a folder in `out` is let through, since what will go into it is not known yet.
    """
    with _as_bad_input(out):
        _check(out, [name for name in names if not _is_real_folder(out / name)], _read_manifest(out))


def deliver(staged: Path, out: Path, kind: str = "page") -> None:
    """Copies the staged files into `out`, and removes those of an earlier delivery of this `kind`.

    Files that we did not write, or that have been edited since, are never replaced or removed.
    """
    files = sorted(path for path in staged.rglob("*") if path.is_file())
    new = {path.relative_to(staged).as_posix(): Written(kind, [_digest(path)]) for path in files}
    with _as_bad_input(out):
        old = _read_manifest(out)
        _check(out, new, old)
        changed = [name for name in new if not _is_unedited(out, name, new)]
        with _scratch_inside(out) as scratch:
            for index, name in enumerate(changed):
                shutil.copyfile(staged / name, scratch / str(index))
            both = {
                name: Written(kind, old[name].sha256 + new[name].sha256) for name in changed if name in old
            }
            _write_manifest(out, new | old | both, scratch)
            # Deepest first, so that no page is in place before its pictures.
            for index, name in sorted(enumerate(changed), key=lambda entry: -entry[1].count("/")):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / str(index)).replace(out / name)
            others = {name: entry for name, entry in old.items() if entry.kind != kind}
            _prune(out, [name for name in old if name not in new and name not in others], old)
            _write_manifest(out, others | new, scratch)


def _check(out: Path, names: Iterable[str], manifest: dict[str, Written]) -> None:
    nearest = next(path for path in (out, *out.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise BadInput(nearest, "is not a folder; choose another --out")
    _check_writable(nearest)
    for name in names:
        for folder in _folders_above(out, name):
            if _is_real_folder(folder):
                _check_writable(folder)
            elif os.path.lexists(folder):
                raise BadInput(folder, "is in the way of a folder; move it or choose another --out")
        if os.path.lexists(out / name) and not _is_unedited(out, name, manifest):
            why = "was edited after Stepshot wrote it" if name in manifest else "was not written by Stepshot"
            raise BadInput(out / name, f"{why} and would be overwritten; move it or choose another --out")


def _check_writable(folder: Path) -> None:
    if not os.access(folder, os.W_OK | os.X_OK):
        raise BadInput(folder, "cannot be written to; choose another --out")


def _prune(out: Path, names: list[str], manifest: dict[str, Written]) -> None:
    for name in names:
        folders = _folders_above(out, name)
        if all(map(_is_real_folder, folders)) and _is_unedited(out, name, manifest):
            (out / name).unlink()
            with suppress(OSError):  # A folder that holds anything stays.
                for folder in folders:
                    folder.rmdir()


def _folders_above(out: Path, name: str) -> list[Path]:
    return [out / parent for parent in PurePosixPath(name).parents[:-1]]


def _is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _is_unedited(out: Path, name: str, manifest: dict[str, Written]) -> bool:
    path = out / name
    return (
        name in manifest
        and path.is_file()
        and not path.is_symlink()
        and _digest(path) in manifest[name].sha256
    )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_manifest(out: Path) -> dict[str, Written]:
    path = out / MANIFEST
    if not path.exists():
        return {}
    try:
        entries = {name: Written(**entry) for name, entry in json.loads(path.read_bytes()).items()}
    except (ValueError, TypeError, AttributeError):
        raise BadInput(
            path, "is damaged, so the files here cannot be told apart; choose another --out"
        ) from None
    return {
        name: entry
        for name, entry in entries.items()
        if not Path(name).anchor and ".." not in Path(name).parts
    }


def _write_manifest(out: Path, manifest: dict[str, Written], scratch: Path) -> None:
    entries = {name: asdict(entry) for name, entry in sorted(manifest.items())}
    (scratch / MANIFEST).write_bytes(f"{json.dumps(entries, indent=1)}\n".encode())
    (scratch / MANIFEST).replace(out / MANIFEST)


@contextmanager
def _scratch_inside(out: Path) -> Iterator[Path]:
    """A folder on the same disk, from which files move into place whole."""
    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".stepshot-", dir=out) as scratch:
            yield Path(scratch)
    finally:
        if is_new and not any(out.iterdir()):
            out.rmdir()


@contextmanager
def _as_bad_input(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(out, f"cannot be written to ({error.strerror})") from None
