"""DuckDB over the lake. The data stays in Parquet and DuckDB holds only views, so nobody waits for a lock."""

import glob
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from resources.listing import NO_ROWS, files_by_stem
from resources.packs import packed
from stepshot.errors import StepshotError

if TYPE_CHECKING:
    import polars as pl

# DuckDB would otherwise download an extension that a query happens to need.
OFFLINE: dict = {"autoinstall_known_extensions": False}
_LISTS_TABLES = re.compile(r"\s*show\s+(all\s+)?tables[\s;]*", re.IGNORECASE)


@dataclass(frozen=True)
class Warehouse:
    results: Path

    def tables(self) -> list[str]:
        names = (folder.name for folder in (self.results / "lake").glob("[!.]*/"))
        return sorted(
            name for name in names if self._with_present_columns(name).exists() or self._files(name)
        )

    def tables_in(self, query: str) -> list[str]:
        """Those that it may mean. A view reads its files' footers when it is made, so few are wanted."""
        words = set(re.findall(r"[\w-]+", query.lower()))
        return [table for table in self.tables() if table in words]

    def columns(self, table: str) -> list[str]:
        import polars as pl

        return list(pl.scan_parquet(self._with_present_columns(table), glob=False).collect_schema())

    def connect(self, tables: Iterable[str]) -> duckdb.DuckDBPyConnection:
        """With views of the tables' files as they now are."""
        return with_views(":memory:", {table: self._patterns(table) for table in tables})

    def query(self, query: str) -> duckdb.DuckDBPyRelation | None:
        """None for a statement without a result."""
        if named := self.tables_in(query):
            return self.connect(named).sql(query)
        files = self._one_file if _LISTS_TABLES.fullmatch(query) else self.every_file
        everything = {table: [files(table)] for table in self.tables()}
        return with_views(":memory:", everything, union_by_name=False).sql(query)

    def select(self, query: str, tables: Iterable[str]) -> "pl.DataFrame":
        """A model's rows, in an order that does not depend on how DuckDB's threads happened to run."""
        with self.connect(tables) as connection:
            if [statement.type for statement in connection.extract_statements(query)] != [
                duckdb.StatementType.SELECT
            ]:
                raise StepshotError("must hold exactly one SELECT")
            connection.execute("set threads = 1")
            rows = connection.sql(query)
            if intervals := [
                name for name, kind in zip(rows.columns, rows.types, strict=True) if str(kind) == "INTERVAL"
            ]:
                raise StepshotError(
                    f"{intervals[0]} is an interval, which cannot be stored; take its epoch()"
                )
            return rows.pl()

    def every_file(self, table: str) -> str:
        return f"{glob.escape(str(self.results / 'lake' / table))}/*.parquet"

    def _with_present_columns(self, table: str) -> Path:
        """The file without rows of a recipe's table, or the only file of one over the whole corpus."""
        folder = self.results / "lake" / table
        return empty if (empty := folder / f"{NO_ROWS}.parquet").exists() else folder / f"{table}.parquet"

    def _one_file(self, table: str) -> str:
        file = self._with_present_columns(table)
        return glob.escape(str(file)) if file.exists() else self.every_file(table)

    def _files(self, table: str) -> dict[str, str]:
        return files_by_stem(self.results / "lake" / table, ".parquet")

    def _patterns(self, table: str) -> list[str]:
        files = self._files(table)
        fewer = packed(files, self.results / "packs" / table)
        if len(fewer) == len(files) or not (first := self._with_present_columns(table)).exists():
            return [self.every_file(table)]
        return list(map(glob.escape, [str(first), *fewer]))


def with_views(
    database: Path | str, patterns: dict[str, list[str]], union_by_name: bool = True
) -> duckdb.DuckDBPyConnection:
    """By name, since after an upgrade a table's files may have different columns until all are recomputed."""
    connection = duckdb.connect(database, config=OFFLINE)
    for table, files in patterns.items():
        connection.read_parquet(files, hive_partitioning=False, union_by_name=union_by_name).create_view(
            table
        )
    return connection
