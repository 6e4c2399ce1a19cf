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
        folders = (self.results / "lake").glob("[!.]*")
        return sorted(folder.name for folder in folders if any(folder.glob("*.parquet")))

    def connect(self, tables: Iterable[str], database: Path | str = ":memory:") -> duckdb.DuckDBPyConnection:
        connection = duckdb.connect(database, config=OFFLINE)
        for table in tables:
            files = Path(glob.escape(str(self.results / "lake" / table))) / "*.parquet"
            connection.read_parquet(str(files), hive_partitioning=False, union_by_name=True).create_view(
                table
            )
        return connection

    def query(self, query: str) -> duckdb.DuckDBPyRelation | None:
        """None for a statement without a result."""
        # A view reads its files' footers when it is made, so only those that may be meant are made.
        tables, words = self.tables(), set(re.findall(r"[\w-]+", query.lower()))
        named = [table for table in tables if table in words]
        return self.connect(named or tables).sql(query)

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
                self._copy_if_sound(draft)
                self.connect(tables, draft).close()
            write_atomically(record, self._state(tables))

    def _state(self, tables: list[str]) -> bytes:
        return ascii([self.file, self.file.stat().st_mtime_ns, tables]).encode()

    def _copy_if_sound(self, draft: Path) -> None:
        """Whatever a user has saved in the file stays, and the old views of the lake go."""
        try:
            with duckdb.connect(shutil.copyfile(self.file, draft)) as copy:
                ours = "select view_name from duckdb_views() where sql like '%lake%.parquet%'"
                for (view,) in copy.execute(ours).fetchall():
                    copy.execute(f'drop view "{view}"')
        except (FileNotFoundError, duckdb.Error):
            draft.unlink(missing_ok=True)
