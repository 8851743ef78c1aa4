import gc
import os
import secrets
import shutil
import signal
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import create_engine, make_url

from citow.content import builtin
from citow.server.store.database import open_database
from citow.server.tables.service import Tables
from tests.servers import Server


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Or each full collection would go through every imported library again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)


@pytest.fixture
def now(monkeypatch):
    """The time stands still, until the test calls `skip(seconds)`."""
    times = [float(int(time.time()))]
    monkeypatch.setattr(time, "time", lambda: times[-1])
    return SimpleNamespace(skip=lambda seconds: times.append(times[-1] + seconds))


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture
def postgres_admin():
    if "CITOW_TEST_POSTGRES" not in os.environ:
        pytest.skip("set CITOW_TEST_POSTGRES to the URL that .ci/postgres prints")
    engine = create_engine(os.environ["CITOW_TEST_POSTGRES"], isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        yield connection
    engine.dispose()


@pytest.fixture
def postgres_url(postgres_admin):
    """An empty database of this test's own."""
    name = f"citow_{secrets.token_hex(6)}"
    postgres_admin.exec_driver_sql(f"CREATE DATABASE {name}")
    url = make_url(os.environ["CITOW_TEST_POSTGRES"]).set(database=name)
    yield url.render_as_string(hide_password=False)
    postgres_admin.exec_driver_sql(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "games.db"
    open_database(f"sqlite:///{file}").close()
    return file


@pytest.fixture
def tables(database_url, migrated_file):
    """The service alone, with no bots at work."""
    file = Path(database_url.removeprefix("sqlite:///"))
    # Migrating a new database takes longer than most of these tests.
    if file.is_absolute() and not file.exists():
        shutil.copy(migrated_file, file)
    with closing(open_database(database_url)) as database:
        yield Tables(database, builtin())


@pytest.fixture
def client(tables):
    # Slow to import, and most tests do without.
    from fastapi.testclient import TestClient

    from citow.server.app import create_app

    with TestClient(create_app(tables)) as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server process, shared by the tests that leave it running."""
    with closing(Server(tmp_path_factory.mktemp("server"))) as server:
        yield server.start()


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a real server process of the test's own, with these flags."""
    servers = []

    def start(*flags, database=None):
        servers.append(Server(tmp_path_factory.mktemp("server"), flags, database))
        return servers[-1].start()

    yield start
    for server in servers:
        server.close()
