"""PostgreSQL, which several server processes can share."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Table, create_engine, func, select, text
from sqlalchemy.dialects.postgresql import insert

from citow.server.store.database import CannotOpenError, Database, Listener

log = logging.getLogger(__name__)

CHANNEL = "citow_changes"
MIGRATION_LOCK = int.from_bytes(b"citow")
# Without these, a database that vanishes without a word is waited for indefinitely.
TIMEOUTS = {"connect_timeout": "5", "keepalives_idle": "30", "tcp_user_timeout": "15000"}


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        url = url.set(drivername="postgresql+psycopg", query={**TIMEOUTS, **url.query})
        super().__init__(create_engine(url, pool_size=8, pool_pre_ping=True, hide_parameters=True))

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        stop = threading.Event()
        thread = threading.Thread(target=self._listen, args=(listener, stop), daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def reserve_alone(self) -> None:
        servers = text(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query = :query"
        )
        with self.engine.connect() as connection:
            if connection.scalar(servers, {"query": f"LISTEN {CHANNEL}"}):
                raise CannotOpenError(f"a citow server is using {self}. Stop it first")

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            yield connection.execution_options(isolation_level="REPEATABLE READ")

    def insert_if_absent(self, connection: Connection, table: Table, **row: Any) -> None:
        connection.execute(insert(table).on_conflict_do_nothing(), row)

    @contextmanager
    def _transaction(self, changing: str | None) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            yield connection
            if changing:
                connection.execute(select(func.pg_notify(CHANNEL, changing)))

    @contextmanager
    def migration(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            # Processes that start together take turns.
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            yield connection

    def _listen(self, listener: Listener, stop: threading.Event) -> None:
        _, parameters = self.engine.dialect.create_connect_args(self.engine.url)
        while not stop.is_set():
            try:
                with psycopg.connect(autocommit=True, **parameters) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    # Whatever changed while nobody was listening.
                    listener(None)
                    while not stop.is_set():
                        for notice in connection.notifies(timeout=0.5):
                            listener(notice.payload)
            except psycopg.Error as error:
                log.error("Cannot listen to the database: %s", error)
                stop.wait(1)
