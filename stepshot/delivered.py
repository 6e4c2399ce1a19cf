"""Tells Stepshot's own output from the user's files, which may share a folder."""

import json
from pathlib import Path

MANIFEST = ".stepshot-files.json"


def delivered_names(folder: Path) -> set[str]:
    """The files and folders in it that a page or an export was written to."""
    try:
        return {name.split("/")[0] for name in json.loads((folder / MANIFEST).read_bytes())}
    except (FileNotFoundError, ValueError):
        return set()
