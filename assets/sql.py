"""SQL files as assets. What each depends on is read from its query."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl
import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.lineage import lineage
from sqlglot.optimizer.scope import traverse_scope

import dbt_like_sql
from assets.lineage.node import Node
from resources.digests import digest
from resources.home import home
from resources.schema import Table
from resources.warehouse import Warehouse
from stepshot.errors import BadInput, explain
from stepshot.recipes.text_file import read_text

GROUPS = ("staging", "marts", "tests")
MAX_BYTES = 1_000_000


def sql_nodes(python_tables: list[str]) -> list[Node]:
    """The package's models and the user's. A user's file takes the place of the package's of that name."""
    files = {file.stem.lower(): file for file in _files(Path(dbt_like_sql.__file__).parent)}
    files |= {file.stem.lower(): file for file in _files(home() / "sql")}
    for name, file in files.items():
        if name in python_tables or not re.fullmatch(r"[a-z_][a-z0-9_]*", name):
            raise BadInput(file, "needs a name of letters, digits and underscores that no table has")
    models = [name for name, file in files.items() if file.parent.name != "tests"]
    return [_node(name, file, {*python_tables, *models}) for name, file in files.items()]


def _files(folder: Path) -> Iterator[Path]:
    for group in GROUPS:
        yield from sorted((folder / group).glob("[!.]*.sql"))


def _node(name: str, file: Path, tables: set[str]) -> Node:
    query, group = read_text(file, MAX_BYTES).strip(), file.parent.name
    upstream = tuple(
        table for table in dict.fromkeys(_tables_read(query)) if table in tables and table != name
    )

    def compute(warehouse: Warehouse) -> pl.DataFrame:
        try:
            return warehouse.select(query, upstream)
        except Exception as error:
            raise BadInput(file, explain(error)) from error

    return Node(
        Table(name, _opening_comment(query)),
        group,
        compute,
        upstream,
        digest(query),
        per_recipe=False,
        sql=query,
        tested=upstream[0] if group == "tests" and upstream else None,
        column_sources=partial(_column_sources, query, upstream),
    )


def _opening_comment(query: str) -> str:
    comment = re.match(r"(--.*\n)*", query)
    return " ".join(comment[0].replace("--", "").split()) if comment else ""


def _tables_read(query: str) -> list[str]:
    """The names that may be tables, in the order of their first mention."""
    try:
        tree = next(filter(None, sqlglot.parse(query.lower(), "duckdb")), exp.Null())
    except SqlglotError:
        return re.findall(r"\w+", query.lower())  # DuckDB understands more than sqlglot does.
    ctes = {
        id(table)
        for scope in traverse_scope(tree)
        for table in scope.tables
        if table.name in scope.cte_sources
    }
    tables = [table for table in tree.find_all(exp.Table) if id(table) not in ctes and table.name]
    tables.sort(key=lambda table: table.this.meta.get("start", 0))
    return [table.name for table in tables]


def _column_sources(
    query: str, upstream: tuple[str, ...], warehouse: Warehouse
) -> dict[str, list[tuple[str, str]]]:
    schema = {table: dict.fromkeys(warehouse.columns(table), "unknown") for table in upstream}
    try:
        columns = lineage(None, sqlglot.parse(query, "duckdb")[0] or query, schema, dialect="duckdb")
    except SqlglotError:
        return {}  # DuckDB understands more than sqlglot does.
    return {
        column: sorted(
            {
                (leaf.source.name, exp.to_column(leaf.name).name)
                for leaf in root.walk()
                if isinstance(leaf.source, exp.Table) and leaf.source.name in upstream
            }
        )
        for column, root in columns.items()
    }
