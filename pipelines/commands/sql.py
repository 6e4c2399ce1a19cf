import re
from pathlib import Path

import duckdb

from pipelines.commands.results import checked_style, write_result
from resources.home import last_corpus, results_folder
from resources.warehouse import Warehouse
from stepshot.errors import BadInput, StepshotError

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


def _with_search(query: str, warehouse: Warehouse, corpus: Path) -> duckdb.DuckDBPyRelation | None:
    from pipelines.commands.search_in_sql import add_search  # It loads far more than other queries need.

    connection = warehouse.connect(warehouse.tables_in(query))
    add_search(connection, corpus)
    return connection.sql(query)
