"""Backups. One is a SQLite file in gzip, whose checksum shows damage, whatever it was made from.

Tables are found by looking at the database, so any revision can be copied as it is.
"""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Container, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from sqlalchemy import JSON, URL, Connection, MetaData, delete, func, insert, select

from citow.server.store import schema
from citow.server.store.database import (
    CannotOpenError,
    Database,
    Sqlite,
    explaining_failure,
    upgrade,
)

REVISION = "alembic_version"
# A server fills these in by merely running.
NOT_DATA = (REVISION, schema.settings.name, schema.heartbeat.name)
ROWS_AT_ONCE = 500


class BadBackupError(Exception):
    """The file cannot be restored. The message is for the host."""


class NotEmptyError(Exception):
    """The database holds data that a restore would replace."""


def back_up(database: Database, file: IO[bytes]) -> int:
    """Writes the database as it is at one moment, without migrating it. Returns its games."""
    with _scratch_file() as path:
        with (
            explaining_failure(),
            database.snapshot() as source,
            closing(_sqlite(path)) as copy,
            copy.migration() as target,
        ):
            found = _tables_of(source).tables
            if not _is_citows(found):
                raise CannotOpenError("it is not a database of citow's")
            upgrade(target, source.execute(select(found[REVISION])).scalar_one())
            games = _copy(source, target)
        with path.open("rb") as plain, gzip.GzipFile("", "wb", 1, file) as packed:
            shutil.copyfileobj(plain, packed)
    return games


def restore(backup: Database, database: Database, replace: bool) -> int:
    """Fills the database in one transaction, so a failure changes nothing. Returns its games."""
    with explaining_failure():
        database.reserve_alone()
        with backup.snapshot() as source, database.migration() as target:
            found = _tables_of(target)
            known = {REVISION, *schema.metadata.tables} if _is_citows(found.tables) else set()
            if unknown := sorted(set(found.tables) - known):
                raise CannotOpenError(
                    f"it has tables that this version of citow does not know: {', '.join(unknown)}"
                )
            data = (table for name, table in found.tables.items() if name not in NOT_DATA)
            if not replace and any(target.execute(table.select().limit(1)).all() for table in data):
                raise NotEmptyError
            found.drop_all(target)
            upgrade(target)
            return _copy(source, target)


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Database]:
    """A checked copy of a backup, at today's revision. A plain SQLite file will do too."""
    with _scratch_file() as path:
        _unpack(file, path)
        _check(path)
        with closing(_sqlite(path)) as backup:
            try:
                backup.migrate()
            except CannotOpenError as error:
                raise BadBackupError(str(error)) from error
            yield backup


def _unpack(file: IO[bytes], path: Path) -> None:
    received = path.with_suffix(".received")
    with received.open("wb") as copy:
        shutil.copyfileobj(file, copy)
    with received.open("rb") as copy:
        start = copy.read(16)
    if start == b"SQLite format 3\0":
        received.rename(path)
    elif start.startswith(b"\x1f\x8b"):
        try:
            with gzip.open(received) as packed, path.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise BadBackupError(f"it is damaged ({error})") from error
    else:
        raise BadBackupError("it is not a backup of citow's")


def _check(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        try:
            [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
            names = {name for [name] in connection.execute("SELECT name FROM sqlite_master")}
        except sqlite3.DatabaseError as error:
            raise BadBackupError(f"it is damaged ({error})") from error
    if verdict != "ok":
        raise BadBackupError(f"it is damaged ({' '.join(verdict.split())})")
    if not _is_citows(names):
        raise BadBackupError("it is not a backup of citow's")


def _is_citows(table_names: Container[str]) -> bool:
    return REVISION in table_names and schema.games.name in table_names


def _copy(source: Connection, target: Connection) -> int:
    """Between two databases of one revision."""
    theirs, ours = _tables_of(source).tables, _tables_of(target)
    for table in ours.sorted_tables:
        target.execute(delete(table))  # what the migrations put there
        query = select(theirs[table.name]).execution_options(yield_per=ROWS_AT_ONCE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
    return target.execute(select(func.count()).select_from(schema.games)).scalar_one()


def _tables_of(connection: Connection) -> MetaData:
    found = MetaData()
    found.reflect(connection)
    for column in (column for table in found.tables.values() for column in table.c):
        if isinstance(column.type, JSON):
            column.type = JSON(none_as_null=bool(column.nullable))
    return found


def _sqlite(path: Path) -> Sqlite:
    return Sqlite(URL.create("sqlite", database=str(path)))


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """In a folder that only its owner can read."""
    with TemporaryDirectory(prefix="citow-") as folder:
        yield Path(folder, "games.db")
