"""Connections, transactions and news of changes, and SQLite, which serves one process."""

import logging
import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    QueuePool,
    Select,
    Table,
    create_engine,
    event,
    make_url,
)
from sqlalchemy import exc as sql_errors
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import ArgumentError

from citow.server.errors import Unavailable

log = logging.getLogger(__name__)

# Told the id of a game that changed, or None when any game may have.
Listener = Callable[[str | None], None]


class CannotOpenError(Exception):
    """The database cannot be used at all. The message is for the host."""


class Database(ABC):
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._compiled = cache(lambda query: query.compile(engine))

    def __str__(self) -> str:
        return self.engine.url.set(query={}).render_as_string(hide_password=True)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._reporting_failure(), self._connect() as connection:
            yield connection

    def plain_rows(self, query: Select[Any], **parameters: object) -> list[Any]:
        """Tuples straight from the driver, in a quarter of the time. No column is converted."""
        compiled = self._compiled(query)
        order = compiled.positiontup
        with self._reporting_failure():
            self._check_file()
            with closing(self.engine.raw_connection()) as connection:
                cursor = connection.cursor()
                cursor.execute(
                    compiled.string, [parameters[n] for n in order] if order else parameters
                )
                return list(cursor.fetchall())

    @contextmanager
    def write(self, changing: str | None = None) -> Iterator[Connection]:
        """A transaction that is durable once the block ends. Listeners then hear of `changing`."""
        with self._reporting_failure(), self._transaction(changing) as connection:
            yield connection

    @property
    def files(self) -> list[Path]:
        return []

    def migrate(self) -> None:
        with explaining_failure(), self.migration() as connection:
            upgrade(connection)

    def migration(self) -> AbstractContextManager[Connection]:
        """A transaction that may change the schema."""
        return self._transaction(None)

    def reserve(self) -> None:
        """Until it is closed, keeps out any other server that this one could not hear from."""
        return

    def close(self) -> None:
        self.engine.dispose()

    @abstractmethod
    def reserve_alone(self) -> None:
        """Raises CannotOpenError if any server is using it."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[Connection]:
        """A connection that sees the database as it was at one moment, and holds up no writer."""

    @abstractmethod
    def listening(self, listener: Listener) -> AbstractContextManager[None]:
        """While the block runs, calls `listener`, from any thread, after each change."""

    @abstractmethod
    def insert_if_absent(self, connection: Connection, table: Table, **row: Any) -> None: ...

    @abstractmethod
    def _transaction(self, changing: str | None) -> AbstractContextManager[Connection]: ...

    def _connect(self) -> Connection:
        self._check_file()
        return self.engine.connect()

    def _check_file(self) -> None:
        """Raises OSError if what is written would not be kept."""
        return

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        driver_error = self.engine.dialect.loaded_dbapi.Error
        try:
            yield
        except (sql_errors.DBAPIError, sql_errors.TimeoutError, OSError, driver_error) as error:
            log.error("The database failed: %s", getattr(error, "orig", error))
            raise Unavailable("database") from error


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
        self._reservation = ExitStack()

    def __str__(self) -> str:
        return str(self._file.resolve()) if self._file else "memory, until the server stops"

    @property
    def files(self) -> list[Path]:
        return [Path(f"{self}{end}") for end in ("", "-wal", "-shm", "-lock") if self._file]

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        if self._file and not self._file.exists():  # connecting would make it
            raise CannotOpenError(f"there is no file {self}")
        with self._connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    def reserve_alone(self) -> None:
        self.reserve()
        if self._file:
            self._file.touch(mode=0o600)

    def reserve(self) -> None:
        # SQLite's own lock, on an empty file beside the games so that backups can still read them.
        # It works on every system, and ends with the process however that ends.
        if not self._file:
            return
        try:
            lock = sqlite3.connect(f"{self}-lock", timeout=0)
            self._reservation.callback(lock.close)
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise CannotOpenError(str(error)) from error
            raise CannotOpenError(
                f"another citow server is using {self}. Stop it, or choose another --database"
            ) from error

    def close(self) -> None:
        super().close()
        self._reservation.close()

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

    def _check_file(self) -> None:
        # SQLite would go on writing to a deleted file, and those moves would be lost.
        if self._file and self._inode is not None and self._file.stat().st_ino != self._inode:
            raise FileNotFoundError(f"{self._file} was replaced while in use")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "citow.server.store:migrations")
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise CannotOpenError("it was written by a newer version of citow") from error


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except sql_errors.DBAPIError as error:
        raise CannotOpenError(str(error.orig).strip()) from error


def open_database(address: str, *, serving: bool = False) -> Database:
    """Connects to a SQLAlchemy URL and brings its schema up to date. A server must say so."""
    database = connect(address)
    if serving:
        database.reserve()
    database.migrate()
    return database


def connect(address: str) -> Database:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise CannotOpenError("it is not a URL such as sqlite:///games.db") from None
    if url.drivername in ("sqlite", "sqlite+pysqlite"):
        return Sqlite(url)
    if url.drivername in ("postgresql", "postgresql+psycopg"):
        try:
            from citow.server.store.postgres import Postgres
        except ImportError:
            raise CannotOpenError("PostgreSQL needs: pip install 'citow[postgres]'") from None
        return Postgres(url)
    raise CannotOpenError(f"use sqlite or postgresql+psycopg, not {url.drivername}")
