"""A folder of photos whose memorability is known: `scores.csv`, and the files in `images/`."""

import math
from pathlib import Path

from stepshot.errors import BadInput
from stepshot.photos import photo_named
from stepshot.spreadsheet import Row, Spreadsheet, narrow

FEWEST_PHOTOS = 10


def read_scores(folder: Path) -> dict[Path, float]:
    file = folder / "scores.csv"
    scores: dict[Path, float] = {}

    def note(row: Row, _delimiter: str) -> None:
        if (photo := photo_named(row.get("image", ""), folder / "images")) in scores:
            raise ValueError(f"scores {photo.name} a second time; keep one")
        scores[photo] = _score(row.get("score", ""))

    Spreadsheet(("image", "score")).read(file, note)
    if len(scores) < FEWEST_PHOTOS:
        raise BadInput(file, f"scores {len(scores)} photos, and training needs at least {FEWEST_PHOTOS}")
    return dict(sorted(scores.items()))


def _score(cell: str) -> float:
    text = narrow(cell)
    try:
        score = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        score = math.nan
    if not 0 <= score <= 1:
        raise ValueError(f"the score is {cell!r}; write a number from 0 to 1")
    return score
