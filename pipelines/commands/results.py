"""Writes the rows of a query or a search as a table, CSV, JSON or Parquet."""

import csv
import shutil
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TextIO

import duckdb

from stepshot.atomic import replacing
from stepshot.errors import BadInput, StepshotError

# A spreadsheet runs a cell that starts with one of these as a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def checked_style(style: str | None, out: Path | None) -> str:
    style = style or (out.suffix.lower().removeprefix(".") if out else "table")
    if style not in ("parquet", *WRITERS):
        raise StepshotError(f"{out}: name the file .csv, .json or .parquet, or give --format")
    if style == "parquet" and not out:
        raise StepshotError("Parquet needs a file; name one with --out")
    if out and out.exists():
        raise BadInput(out, "already exists")
    return style


def write_result(result: duckdb.DuckDBPyRelation, style: str, out: Path | None) -> None:
    if not out:
        return WRITERS[style](result, sys.stdout)
    with replacing(out) as draft:
        if style == "parquet":
            return result.write_parquet(str(draft))
        with draft.open("w", encoding="utf-8", newline="") as stream:
            return WRITERS[style](result, stream)


def _table(result: duckdb.DuckDBPyRelation, stream: TextIO) -> None:
    with redirect_stdout(stream):
        result.show(max_rows=1000, max_width=shutil.get_terminal_size((200, 0)).columns)


def _csv(result: duckdb.DuckDBPyRelation, stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_as_text, result.columns))
    writer.writerows(map(_as_text, row) for row in result.fetchall())


def _json(result: duckdb.DuckDBPyRelation, stream: TextIO) -> None:
    rows = result.set_alias("_row").project("to_json(_row)").fetchall()
    stream.write("[" + ",".join(f"\n{row}" for (row,) in rows) + "\n]\n")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


WRITERS = {"table": _table, "csv": _csv, "json": _json}
