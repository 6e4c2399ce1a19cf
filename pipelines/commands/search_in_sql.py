"""The searches as DuckDB table functions."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock

import duckdb
import polars as pl

from pipelines.commands.search import USUAL_LIMIT, recipe_named
from pipelines.search.searcher import ANSWERS, MOMENTS, PHOTOS, RECIPES, Searcher
from resources.corpus import open_corpus
from resources.project import Project
from stepshot.errors import StepshotError

_SQL_TYPES = {pl.String(): "varchar", pl.Int32(): "integer", pl.Float64(): "double"}
_ONE_AT_A_TIME = Lock()  # DuckDB calls from several threads.


def add_search(connection: duckdb.DuckDBPyConnection, corpus: Path) -> None:
    searcher = Searcher(Project(open_corpus(corpus)))
    _add(connection, "search_moments", MOMENTS, searcher.moments)
    _add(connection, "search_recipes", RECIPES, lambda photo, top: searcher.recipes(Path(photo), top))
    _add(
        connection,
        "search_photos",
        PHOTOS,
        lambda name, top: searcher.photos(recipe_named(name, searcher), top),
    )
    _add(connection, "search_programs", ANSWERS, lambda text, top: searcher.answers(text)[:top], 2**31 - 1)


def _add(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    schema: pl.Schema,
    find: Callable[[str, int], pl.DataFrame],
    usual_top: int = USUAL_LIMIT,
) -> None:
    """Python can only give DuckDB scalar functions, so this one returns a list, which a macro unfolds."""

    @cache
    def found(query: str, top: int) -> list[dict]:
        if top < 1:
            raise StepshotError(f"{name}: top must be at least 1")
        return find(query, top).to_dicts()

    def rows(query: str, top: int) -> list[dict]:
        with _ONE_AT_A_TIME:
            return found(query, top)

    row = duckdb.struct_type({column: _SQL_TYPES[dtype] for column, dtype in schema.items()})
    connection.create_function(
        f"_{name}", rows, ["varchar", "integer"], duckdb.list_type(row), side_effects=True
    )
    connection.execute(
        f"create macro {name}(_query, top := {usual_top}) as table "
        f"select unnest(_{name}(_query::varchar, top::integer), max_depth := 2)"
    )
