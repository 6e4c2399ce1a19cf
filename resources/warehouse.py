"""DuckDB over the lake. The data stays in Parquet and DuckDB holds only views, so nobody waits for a lock."""

import glob
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from resources.listing import NO_ROWS, files_by_stem
from resources.packs import packed
from stepshot.atomic import replacing, write_atomically
from stepshot.errors import StepshotError

if TYPE_CHECKING:
    import polars as pl

# DuckDB would otherwise download an extension that a query happens to need.
OFFLINE: dict = {"autoinstall_known_extensions": False}


@dataclass(frozen=True)
class Warehouse:
    results: Path

    @property
    def file(self) -> Path:
        """For other programs to open."""
        return self.results / "stepshot.duckdb"

    def tables(self) -> list[str]:
        names = (folder.name for folder in (self.results / "lake").glob("[!.]*/"))
        return sorted(
            name for name in names if self._with_present_columns(name).exists() or self._files(name)
        )

    def columns(self, table: str) -> list[str]:
        import polars as pl

        return list(pl.scan_parquet(self._with_present_columns(table), glob=False).collect_schema())

    def connect(self, tables: Iterable[str]) -> duckdb.DuckDBPyConnection:
        """With views of the tables' files as they now are."""
        return _with_views(":memory:", {table: self._patterns(table) for table in tables})

    def query(self, query: str) -> duckdb.DuckDBPyRelation | None:
        """None for a statement without a result."""
        # A view reads its files' footers when it is made, so only those that may be meant are made.
        tables, words = self.tables(), set(re.findall(r"[\w-]+", query.lower()))
        if named := [table for table in tables if table in words]:
            return self.connect(named).sql(query)
        everything = {table: [self._every_file(table)] for table in tables}
        return _with_views(":memory:", everything, union_by_name=False).sql(query)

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

    def publish_views(self) -> None:
        """Swaps in a new file if the old one is out of date; a client that has the old one open keeps it."""
        record, tables = self.results / "views.txt", self.tables()
        is_current = self.file.exists() and record.exists() and record.read_bytes() == self._state(tables)
        is_being_written = self.file.with_suffix(".duckdb.wal").exists()
        if is_current or is_being_written:
            return
        # A damaged table cannot have a view. The run that repairs it comes here again.
        with suppress(duckdb.Error):
            with replacing(self.file) as draft:
                kept = self._copy_if_sound(draft, tables)
                _with_views(
                    draft, {each: [self._every_file(each)] for each in tables if each not in kept}
                ).close()
            write_atomically(record, self._state(tables))

    def _with_present_columns(self, table: str) -> Path:
        """The file without rows of a recipe's table, or the only file of one over the whole corpus."""
        folder = self.results / "lake" / table
        return empty if (empty := folder / f"{NO_ROWS}.parquet").exists() else folder / f"{table}.parquet"

    def _files(self, table: str) -> dict[str, str]:
        return files_by_stem(self.results / "lake" / table, ".parquet")

    def _every_file(self, table: str) -> str:
        return f"{glob.escape(str(self.results / 'lake' / table))}/*.parquet"

    def _patterns(self, table: str) -> list[str]:
        files = self._files(table)
        fewer = packed(files, self.results / "packs" / table)
        if len(fewer) == len(files) or not (first := self._with_present_columns(table)).exists():
            return [self._every_file(table)]
        return list(map(glob.escape, [str(first), *fewer]))

    def _state(self, tables: list[str]) -> bytes:
        return ascii([self.file, self.file.stat().st_mtime_ns, tables]).encode()

    def _copy_if_sound(self, draft: Path, tables: list[str]) -> set[str]:
        """Whatever a user has saved in the file stays. So do the views that are right, which it returns."""
        try:
            with duckdb.connect(shutil.copyfile(self.file, draft)) as copy:
                ours = "select view_name, sql from duckdb_views() where sql like '%lake%.parquet%'"
                views = dict(copy.execute(ours).fetchall())
                right = {
                    each
                    for each in tables
                    if self._every_file(each).replace("'", "''") in views.get(each, "")
                }
                for view in views.keys() - right:
                    copy.execute(f'drop view "{view}"')
                return right
        except (FileNotFoundError, duckdb.Error):
            draft.unlink(missing_ok=True)
            return set()


def _with_views(
    database: Path | str, patterns: dict[str, list[str]], union_by_name: bool = True
) -> duckdb.DuckDBPyConnection:
    """By name, since after an upgrade a table's files may have different columns until all are recomputed."""
    connection = duckdb.connect(database, config=OFFLINE)
    for table, files in patterns.items():
        connection.read_parquet(files, hive_partitioning=False, union_by_name=union_by_name).create_view(
            table
        )
    return connection
