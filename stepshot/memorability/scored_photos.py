"""A folder of photos whose memorability is known: `scores.csv`, and the files in `images/`."""

import csv
import math
import unicodedata
from pathlib import Path

from stepshot.errors import BadInput
from stepshot.recipes.text_file import read_text

SCORES = "scores.csv"
MAX_BYTES = 10_000_000
FEWEST_PHOTOS = 10
_DELIMITERS = ",;\t|"


def read_scores(folder: Path) -> dict[Path, float]:
    file = folder / SCORES
    lines = read_text(file, MAX_BYTES).splitlines()
    above, delimiter, header = _find_header(lines, file)
    scores: dict[Path, float] = {}
    rows = csv.reader(lines[above + 1 :], delimiter=delimiter, skipinitialspace=True)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                raise ValueError("has more cells than the header; write decimals with a point, as in 0.72")
            if any(cells):
                named = dict(zip(header, cells, strict=False))
                if (photo := _photo(folder, named.get("image", ""))) in scores:
                    raise ValueError(f"scores {photo.name} a second time; keep one")
                scores[photo] = _score(named.get("score", ""))
    except (ValueError, csv.Error) as error:
        raise BadInput(file, f"line {above + 1 + rows.line_num}: {error}") from None
    if len(scores) < FEWEST_PHOTOS:
        raise BadInput(file, f"scores {len(scores)} photos, and training needs at least {FEWEST_PHOTOS}")
    return dict(sorted(scores.items()))


def _find_header(lines: list[str], file: Path) -> tuple[int, str, list[str]]:
    for index, line in enumerate(lines[:50]):
        for delimiter in _DELIMITERS:
            header = [cell.strip(' "').lower() for cell in line.split(delimiter)]
            if header.count("image") == header.count("score") == 1:
                return index, delimiter, header
    raise BadInput(file, "needs a header row with the columns image and score")


def _photo(folder: Path, name: str) -> Path:
    if not (photo := folder / "images" / name).is_file():
        raise ValueError(f"there is no photo named {name!r} in {folder / 'images'}")
    return photo


def _score(cell: str) -> float:
    text = unicodedata.normalize("NFKC", cell)
    try:
        score = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        score = math.nan
    if not 0 <= score <= 1:
        raise ValueError(f"the score is {text!r}; write a number from 0 to 1")
    return score
