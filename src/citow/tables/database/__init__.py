"""Connections, transactions and news of changes, on SQLite or PostgreSQL."""

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from citow.tables.database.base import CannotOpenError, Database
from citow.tables.database.sqlite import Sqlite

__all__ = ["CannotOpenError", "Database", "open_database"]


def open_database(address: str) -> Database:
    """Connects to a SQLAlchemy URL and brings its schema up to date."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise CannotOpenError("it is not a URL such as sqlite:///games.db") from None
    database: Database
    if url.drivername in ("sqlite", "sqlite+pysqlite"):
        database = Sqlite(url)
    elif url.drivername in ("postgresql", "postgresql+psycopg"):
        try:
            from citow.tables.database.postgres import Postgres
        except ImportError:
            raise CannotOpenError("PostgreSQL needs: pip install 'citow[postgres]'") from None
        database = Postgres(url)
    else:
        raise CannotOpenError(f"use sqlite or postgresql+psycopg, not {url.drivername}")
    database.migrate()
    return database
