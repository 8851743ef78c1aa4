"""What the two kinds of database have in common."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, Table
from sqlalchemy import exc as sql_errors

from citow.tables.errors import Unavailable

log = logging.getLogger(__name__)

# Told the id of a game that changed, or None when any game may have.
Listener = Callable[[str | None], None]


class CannotOpenError(Exception):
    """The database cannot be used at all. The message is for the host."""


class Database(ABC):
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def __str__(self) -> str:
        return self.engine.url.set(query={}).render_as_string(hide_password=True)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._reporting_failure(), self._connect() as connection:
            yield connection

    @contextmanager
    def write(self, changing: str | None = None) -> Iterator[Connection]:
        """A transaction that is durable once the block ends. Listeners then hear of `changing`."""
        with self._reporting_failure(), self._transaction(changing) as connection:
            yield connection

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "citow.tables:migrations")
        try:
            with self._migration() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except sql_errors.DBAPIError as error:
            raise CannotOpenError(str(error.orig).strip()) from error
        except CommandError as error:
            raise CannotOpenError("it was written by a newer version of citow") from error

    def close(self) -> None:
        self.engine.dispose()

    @abstractmethod
    def listening(self, listener: Listener) -> AbstractContextManager[None]:
        """While the block runs, calls `listener`, from any thread, after each change."""

    @abstractmethod
    def insert_if_absent(self, connection: Connection, table: Table, **row: Any) -> None: ...

    @abstractmethod
    def _transaction(self, changing: str | None) -> AbstractContextManager[Connection]: ...

    def _migration(self) -> AbstractContextManager[Connection]:
        return self._transaction(None)

    def _connect(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except (sql_errors.DBAPIError, sql_errors.TimeoutError, OSError) as error:
            log.error("The database failed: %s", getattr(error, "orig", error))
            raise Unavailable("database") from error
