"""stepshot.duckdb, which holds a view of each table for other programs to open."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from resources.warehouse import Warehouse, with_views
from stepshot.atomic import replacing, write_atomically


@dataclass(frozen=True)
class ViewsFile:
    warehouse: Warehouse

    @property
    def path(self) -> Path:
        return self.warehouse.results / "stepshot.duckdb"

    def publish(self) -> None:
        """Swaps in a new file if the old one is out of date; a client that has the old one open keeps it."""
        record, tables = self.warehouse.results / "views.txt", self.warehouse.tables()
        is_current = self.path.exists() and record.exists() and record.read_bytes() == self._state(tables)
        is_being_written = self.path.with_suffix(".duckdb.wal").exists()
        if is_current or is_being_written:
            return
        patterns = {table: self.warehouse.every_file(table) for table in tables}
        # A damaged table cannot have a view. The run that repairs it comes here again.
        with suppress(duckdb.Error):
            with replacing(self.path) as draft:
                kept = self._copy_if_sound(draft, patterns)
                with_views(draft, {each: [patterns[each]] for each in tables if each not in kept}).close()
            write_atomically(record, self._state(tables))

    def _state(self, tables: list[str]) -> bytes:
        return ascii([self.path, self.path.stat().st_mtime_ns, tables]).encode()

    def _copy_if_sound(self, draft: Path, patterns: dict[str, str]) -> set[str]:
        """Whatever a user has saved in the file stays. So do the views that are right, which it returns."""
        try:
            with duckdb.connect(shutil.copyfile(self.path, draft)) as copy:
                ours = "select view_name, sql from duckdb_views() where sql like '%lake%.parquet%'"
                views = dict(copy.execute(ours).fetchall())
                quoted = {table: pattern.replace("'", "''") for table, pattern in patterns.items()}
                right = {table for table in quoted if quoted[table] in views.get(table, "")}
                for view in views.keys() - right:
                    copy.execute(f'drop view "{view}"')
                return right
        except (FileNotFoundError, duckdb.Error):
            draft.unlink(missing_ok=True)
            return set()
