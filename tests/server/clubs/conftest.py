"""Building the application is slow, so a file's tests share one. Each has a club of its own."""

from contextlib import closing, contextmanager

import pytest
from fastapi.testclient import TestClient

from citow.content import builtin
from citow.server.app import create_app
from citow.server.store.database import open_database
from citow.server.tables.service import Tables
from tests.server.clubs.meeting import Meeting


@contextmanager
def serving(url):
    with closing(open_database(url)) as database:
        app = create_app(Tables(database, builtin()))
        with TestClient(app, client=("127.0.0.1", 1)) as client:
            yield client


@pytest.fixture(scope="module")
def shared_client():
    with serving("sqlite://") as client:
        yield client


@pytest.fixture
def client(request, shared_client):
    if getattr(request, "param", None) == "postgres":
        with serving(request.getfixturevalue("postgres_url")) as client:
            yield client
    else:
        shared_client.cookies.clear()
        yield shared_client


@pytest.fixture
def tables(client):
    return client.app.state.tables


@pytest.fixture
def club(client, tables):
    return Meeting(client, tables)
