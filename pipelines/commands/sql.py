import csv
import re
import shutil
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TextIO

import duckdb

from resources.home import last_corpus, results_folder
from resources.warehouse import Warehouse
from stepshot.atomic import replacing
from stepshot.errors import BadInput, StepshotError

# A spreadsheet runs a cell that starts with one of these as a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
SEARCHES = re.compile(r"\bsearch_(moments|recipes|photos|programs)\b", re.IGNORECASE)
# What DuckDB puts before the message of a function that is written in Python.
FROM_A_SEARCH = re.compile(r"^.*while executing the UDF: (StepshotError|BadInput): ")


def sql(query: str, corpus: Path | None, style: str | None, out: Path | None) -> None:
    corpus, style = corpus or last_corpus(), checked_style(style, out)
    warehouse = Warehouse(results_folder(corpus))
    if not warehouse.tables():
        raise BadInput(corpus, "has no results yet; `stepshot run` computes them")
    try:
        result = _with_search(query, warehouse, corpus) if SEARCHES.search(query) else warehouse.query(query)
        if result is not None:
            write_result(result, style, out)
    except duckdb.Error as error:
        cause = " ".join(str(error).split("\n\n")[0].splitlines())
        raise StepshotError(FROM_A_SEARCH.sub("", cause)) from None


def checked_style(style: str | None, out: Path | None) -> str:
    style = style or (out.suffix.lower().removeprefix(".") if out else "table")
    if style not in ("parquet", *WRITERS):
        raise StepshotError(f"{out}: name the file .csv, .json or .parquet, or give --format")
    if style == "parquet" and not out:
        raise StepshotError("Parquet needs a file; name one with --out")
    if out and out.exists():
        raise BadInput(out, "already exists")
    return style


def _with_search(query: str, warehouse: Warehouse, corpus: Path) -> duckdb.DuckDBPyRelation | None:
    from pipelines.commands.search_in_sql import add_search  # It loads far more than other queries need.

    connection = warehouse.connect(warehouse.tables_in(query))
    add_search(connection, corpus)
    return connection.sql(query)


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
