"""Dagster's event log in one SQLite file that stays open.

Dagster's own SQLite storage builds an engine, connects and syncs to disk for every event. With ten events to
an asset, that took longer than computing a recipe's tables.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy
from dagster._core.storage.event_log.polling_event_watcher import SqlPollingEventWatcher
from dagster._core.storage.event_log.schema import AssetKeyTable
from dagster._core.storage.event_log.sqlite.consolidated_sqlite_event_log import (
    SQLITE_EVENT_LOG_FILENAME,
    ConsolidatedSqliteEventLogStorage,
)
from dagster._core.storage.sqlite import create_db_conn_string


class EventLog(ConsolidatedSqliteEventLogStorage):
    def __init__(self, base_dir: str, inst_data: Any = None) -> None:
        address = create_db_conn_string(base_dir, SQLITE_EVENT_LOG_FILENAME)
        self._engine = sqlalchemy.create_engine(address, connect_args={"timeout": 60}, max_overflow=-1)
        # In WAL mode this survives any crash; only a power cut can lose the last events.
        sqlalchemy.event.listen(
            self._engine, "connect", lambda db, _: db.execute("pragma synchronous = normal")
        )
        # The base class watches the file for changes, but they now go to its write-ahead log.
        self._watcher = SqlPollingEventWatcher(self)
        self._tables: set[str] = set()
        super().__init__(base_dir, inst_data)

    @contextmanager
    def _connect(self) -> Iterator[sqlalchemy.Connection]:
        with self._engine.begin() as connection:
            yield connection

    def has_table(self, table_name: str) -> bool:
        """Asked before every look at the partitions. A table that is there stays."""
        if table_name not in self._tables and super().has_table(table_name):
            self._tables.add(table_name)
        return table_name in self._tables

    def _store_asset_event(self, conn: sqlalchemy.Connection, event: Any, event_id: int) -> None:
        """The base class inspects the table, and tries an insert that fails, before each update."""
        if values := self._get_asset_entry_values(event, event_id, has_asset_key_index_cols=True):
            is_its_row = AssetKeyTable.c.asset_key == event.dagster_event.asset_key.to_string()
            if not conn.execute(AssetKeyTable.update().where(is_its_row), values).rowcount:
                super()._store_asset_event(conn, event, event_id)

    def watch(self, run_id: str, cursor: str | None, callback: Any) -> None:
        self._watcher.watch_run(run_id, cursor, callback)

    def end_watch(self, run_id: str, handler: Any) -> None:
        self._watcher.unwatch_run(run_id, handler)

    def dispose(self) -> None:
        self._watcher.close()
        self._engine.dispose()
