"""Versions of code, read from the code itself so that nobody has to remember to raise them."""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import grimp

from resources.digests import digest

PACKAGES = ("assets", "resources", "stepshot")
ROOT = Path(__file__).parents[1]

# These decide where results go and when, not what they hold, so editing them recomputes nothing.
BOOKKEEPING = (
    "assets.lineage",
    "assets.previews",
    "assets.checks",
    "assets.tables",
    "resources.cache",
    "resources.code_version",
    "resources.digests",
    "resources.listing",
    "resources.packs",
    "resources.settings",
    "stepshot.atomic",
    "stepshot.errors",
    "stepshot.progress",
)


@cache
def code_version(module: str) -> str:
    """Covers the module, all that it imports of Stepshot's however indirectly, and their data files."""
    files = {file for used in _used_modules(module) for file in _files_of(used)}
    return digest({file.relative_to(ROOT).as_posix(): _file_digest(file) for file in files})


def source_version() -> str:
    """Of all Stepshot's source and data files as they now are on disk, which may not be what was imported."""
    files = (
        file
        for package in (*PACKAGES, "dbt_like_sql", "pipelines")
        for file in (ROOT / package).rglob("[!.]*")
        if file.is_file() and file.suffix != ".pyc"
    )
    return digest({file.relative_to(ROOT).as_posix(): digest(file.read_bytes()) for file in files})


def _used_modules(module: str) -> set[str]:
    used, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in used and not name.startswith(BOOKKEEPING):
            used.add(name)
            waiting += _imports().find_modules_directly_imported_by(name)
    return used


@cache
def _imports() -> grimp.ImportGraph:
    # grimp looks packages up by name, and a folder called assets is common where people run commands.
    sys.path.insert(0, str(ROOT))
    try:
        return grimp.build_graph(*PACKAGES, exclude_type_checking_imports=True, cache_dir=None)
    finally:
        sys.path.remove(str(ROOT))


def _files_of(module: str) -> list[Path]:
    path = ROOT.joinpath(*module.split("."))
    source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return [source, *_data_files(source.parent)]


@cache
def _data_files(package: Path) -> list[Path]:
    def walk(folder: Path) -> Iterator[Path]:
        for entry in folder.iterdir():
            if entry.name.startswith((".", "__")) or entry.suffix == ".py":
                continue
            if entry.is_file():
                yield entry
            elif not (entry / "__init__.py").exists():
                yield from walk(entry)

    return list(walk(package))


@cache
def _file_digest(file: Path) -> str:
    return digest(file.read_bytes())
