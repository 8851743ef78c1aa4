import queue
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from citow.server.store.database import CannotOpenError, open_database
from citow.server.store.schema import metadata
from tests.server.sitting import Sitting
from tests.servers import PATIENCE


def test_the_migrations_build_exactly_the_schema(tables):
    with tables.store.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_version_is_refused(tables, database_url):
    with tables.store.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(CannotOpenError, match="newer version"):
        open_database(database_url)


def test_a_sqlite_file_takes_one_server_at_a_time_and_any_other_reader(tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    (tmp_path / "link.db").symlink_to(tmp_path / "games.db")
    with closing(open_database(url, serving=True)):
        with pytest.raises(CannotOpenError, match=r"another citow server is using .*games\.db"):
            open_database(f"sqlite:///{tmp_path}/link.db", serving=True)
        open_database(url).close()
    open_database(url, serving=True).close()


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Nurgle,\n" * 20)
    with pytest.raises(CannotOpenError, match="not a database"):
        open_database(f"sqlite:///{letter}")
    assert letter.read_text() == "Dear Nurgle,\n" * 20


@pytest.mark.parametrize(
    ("url", "cause"), [("games.db", "not a URL"), ("mysql://localhost/games", "not mysql")]
)
def test_an_unusable_url_is_refused_with_its_cause(url, cause):
    with pytest.raises(CannotOpenError, match=cause):
        open_database(url)


def test_listeners_hear_of_a_stored_move(tables):
    sitting, heard = Sitting(tables), queue.Queue()
    with tables.store.database.listening(heard.put):
        sitting.play()
        # PostgreSQL says None, "anything may have changed", when it starts to listen.
        if heard.get(timeout=PATIENCE) is None:
            sitting.play()
            assert heard.get(timeout=PATIENCE) == sitting.id


def test_a_setting_keeps_its_first_value(tables):
    assert [tables.store.setting("key", value) for value in "ab"] == ["a", "a"]
