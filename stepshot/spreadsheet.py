"""The rows of a CSV file, however a spreadsheet has saved it."""

import csv
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from stepshot.errors import BadInput
from stepshot.recipes.prose import tidy
from stepshot.recipes.text_file import read_text

MAX_BYTES = 10_000_000
_DELIMITERS = ",;\t|"
_MOST_LINES_ABOVE = 50
_NUMBER = re.compile(r"\d[\d.,]*%?")

Row = dict[str, str]
Record = TypeVar("Record")


@dataclass(frozen=True)
class Spreadsheet:
    columns: tuple[str, ...]
    optional: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)

    def read(self, path: Path, record_of: Callable[[Row, str], Record]) -> list[Record]:
        """`record_of` gets each row and the delimiter. Its ValueError is told with the line's number."""
        lines = read_text(path, MAX_BYTES).splitlines(keepends=True)
        above, delimiter, header = self._find_header(lines, path)
        rows = csv.reader(lines[above + 1 :], delimiter=delimiter, skipinitialspace=True)
        records = []
        try:
            for row in rows:
                cells = [tidy(cell) for cell in row]
                if any(cells) and not _is_remark(cells) and list(map(self._column_name, cells)) != header:
                    if any(cells[len(header) :]):
                        raise ValueError("has more cells than the header; write decimals with a point")
                    records.append(record_of(dict(zip(header, cells, strict=False)), delimiter))
        except (ValueError, csv.Error) as error:
            raise BadInput(path, f"line {above + 1 + rows.line_num}: {error}") from None
        return records

    def _find_header(self, lines: list[str], path: Path) -> tuple[int, str, list[str]]:
        """The header may stand below a title, and shows which delimiter the spreadsheet chose."""
        for index, line in enumerate(lines[:_MOST_LINES_ABOVE]):
            for delimiter in _DELIMITERS:
                header = [self._column_name(cell) for cell in line.split(delimiter)]
                if set(self.columns) <= set(header):
                    if twice := [name for name in self.columns + self.optional if header.count(name) > 1]:
                        raise BadInput(path, f"has two columns named {twice[0]}; keep one")
                    return index, delimiter, header
        raise BadInput(path, f"needs a header row with the columns {', '.join(self.columns)}")

    def _column_name(self, cell: str) -> str:
        name = "_".join(re.findall(r"[^\W_]+", narrow(cell)))
        return self.aliases.get(name, name)


def narrow(cell: str) -> str:
    """In lower case, and without full-width letters or digits."""
    return unicodedata.normalize("NFKC", cell).lower()


def _is_remark(cells: list[str]) -> bool:
    """A comment, or the row of sums that a spreadsheet's table adds."""
    is_comment = cells[0].startswith("#") and not any(map(_NUMBER.fullmatch, cells))
    return is_comment or cells[0].lower() in ("total", "合計", "集計")
