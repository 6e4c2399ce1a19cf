"""Spares each recipe of a large corpus from reading every other recipe's notebook."""

import time
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from resources.digests import is_settled, stamp
from stepshot.corrections.notebook import Notebook
from stepshot.corrections.ownership import Claimant
from stepshot.errors import BadInput

# Stepshot's own edits show in the folder's stamp. One made by hand shows after so long.
KEPT_S = 5
UNREADABLE = "unreadable"


def notebooks_near(folder: Path, claimant: Claimant) -> list[Notebook]:
    """Those that share a name or footage with the recipe, as any claim needs, and the unreadable."""
    if not is_settled(stat := folder.stat()):
        return _notebooks(folder)
    index = _index(folder, stamp(stat), time.monotonic() // KEPT_S)
    marks = [UNREADABLE, *_marks(claimant.file, claimant.footage)]
    return sorted({each for mark in marks for each in index.get(mark, [])}, key=lambda each: each.folder)


@lru_cache(maxsize=1)
def _index(folder: Path, _stamp: str, _period: float) -> dict[str, list[Notebook]]:
    index = defaultdict(list)
    for notebook in _notebooks(folder):
        try:
            marks = _marks(Path((owner := notebook.owner()).file), owner.footage)
        except BadInput:
            marks = [UNREADABLE]
        for mark in marks:
            index[mark].append(notebook)
    return index


def _notebooks(folder: Path) -> list[Notebook]:
    return list(map(Notebook, sorted(folder.glob("[!.]*/"))))


def _marks(recipe: Path, footage: tuple[str, ...]) -> list[str]:
    return [f"{recipe.parent.name}/{recipe.stem}", *footage]
