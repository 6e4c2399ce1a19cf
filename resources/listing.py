"""Lists folders that have a file for each recipe."""

import os
from pathlib import Path

NO_ROWS = ".schema"  # The stem of the file that gives a table its columns before any recipe has run.


def files_by_stem(folder: Path, suffix: str) -> dict[str, str]:
    """Paths as strings, since a Path for each of thousands takes far longer than the listing."""
    try:
        names = os.listdir(folder)  # noqa: PTH208
    except FileNotFoundError:
        return {}
    visible = (name for name in names if name.endswith(suffix) and not name.startswith("."))
    start = f"{folder}/"
    return {name.removesuffix(suffix): start + name for name in visible}
