"""SQLite, for one server process."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, QueuePool, Table, create_engine, event
from sqlalchemy.dialects.sqlite import insert

from citow.tables.database.base import Database, Listener


class Sqlite(Database):
    def __init__(self, url: URL) -> None:
        self._file = None if url.database in (None, "", ":memory:") else Path(str(url.database))
        engine = create_engine(
            url,
            poolclass=QueuePool,
            # Each connection to memory would be a database of its own.
            pool_size=8 if self._file else 1,
            max_overflow=0,
            connect_args={"check_same_thread": False},
            hide_parameters=True,
        )
        event.listen(engine, "connect", _configure)
        super().__init__(engine)
        self._inode: int | None = None
        self._listeners: list[Listener] = []
        # Writers queue here, because SQLite's own way of waiting is to sleep and try again.
        self._writing = threading.Lock()

    def __str__(self) -> str:
        return str(self._file.resolve()) if self._file else "memory, until the server stops"

    def migrate(self) -> None:
        super().migrate()
        self._inode = self._file.stat().st_ino if self._file else None

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def insert_if_absent(self, connection: Connection, table: Table, **row: Any) -> None:
        connection.execute(insert(table).on_conflict_do_nothing(), row)

    @contextmanager
    def _transaction(self, changing: str | None) -> Iterator[Connection]:
        with self._writing, self._connect() as connection, connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
        if changing:
            for listener in self._listeners:
                listener(changing)

    def _connect(self) -> Connection:
        # SQLite would go on writing to a deleted file, and those moves would be lost.
        if self._file and self._inode is not None and self._file.stat().st_ino != self._inode:
            raise FileNotFoundError(f"{self._file} was replaced while in use")
        return super()._connect()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
