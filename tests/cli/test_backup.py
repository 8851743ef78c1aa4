import gzip
import os
import shlex
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
import typer
from sqlalchemy import event
from typer.testing import CliRunner

from citow.cli import app
from citow.content import builtin
from citow.server.clubs import membership, seasons
from citow.server.clubs.model import Season
from citow.server.store.backup import back_up
from citow.server.store.database import connect, open_database
from citow.server.store.schema import metadata
from citow.server.tables.service import Tables
from tests.server.record_saved_games import SAVED
from tests.server.sitting import Sitting
from tests.servers import eventually

DEPLOY = Path(__file__).parents[2] / "deploy"
on_both = pytest.mark.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def database_url(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


@pytest.fixture
def file(tables, database_url, tmp_path):
    """A backup of one game with a move and a chat line, and of a club with a season."""
    sitting = Sitting(tables)
    sitting.play()
    tables.say(sitting.reader("khorne"), "Vért a Vér Istenének!")
    player, _ = tables.players.add("Győző")
    club = tables.clubs.club(membership.found(tables.clubs, player, "Kör")[0])
    season = Season("s", "Tél", date(2030, 1, 1), date(2030, 3, 1), 4, None)
    seasons.put(tables.clubs, club.visited_by(player.id), season)
    citow("backup", tmp_path / "backup.gz", database_url)
    return tmp_path / "backup.gz"


def citow(command, file, url, *flags, status=0, given=None):
    result = CliRunner().invoke(app, [command, str(file), "--database", url, *flags], input=given)
    assert result.exit_code == status, (result.output, result.exception)
    return result


def everything(url):
    with closing(open_database(url)) as database, database.read() as connection:
        return {
            name: sorted(map(repr, connection.execute(table.select())))
            for name, table in metadata.tables.items()
        }


def test_a_backup_goes_to_postgresql_and_back_unchanged(file, sqlite_url, postgres_url, tmp_path):
    citow("restore", file, postgres_url)
    assert everything(postgres_url) == everything(sqlite_url)
    piped = citow("backup", "-", postgres_url).stdout_bytes
    citow("restore", "-", f"sqlite:///{tmp_path}/new.db", given=piped)
    assert everything(f"sqlite:///{tmp_path}/new.db") == everything(sqlite_url)


def test_a_restored_database_is_the_same_and_both_files_are_private(file, sqlite_url, tmp_path):
    new = tmp_path / "new.db"
    assert "Restored 1 game " in citow("restore", file, f"sqlite:///{new}").stderr
    assert everything(f"sqlite:///{new}") == everything(sqlite_url)
    with closing(sqlite3.connect(new)) as restored:
        assert restored.execute("SELECT result IS NULL FROM games").fetchall() == [(1,)]
    if os.name == "posix":
        assert {stat.S_IMODE(one.stat().st_mode) for one in (file, new)} == {0o600}


@on_both
def test_a_backup_shows_one_moment_though_moves_are_made_meanwhile(tables, database_url, tmp_path):
    sitting, file = Sitting(tables), tmp_path / "backup.gz"
    before = everything(database_url)

    def move(_connection, _cursor, statement, *_):
        if statement.startswith("SELECT games."):
            sitting.play()

    with closing(connect(database_url)) as source, file.open("wb") as written:
        event.listen(source.engine, "after_cursor_execute", move)
        back_up(source, written)
    citow("restore", file, f"sqlite:///{tmp_path}/new.db")
    assert everything(f"sqlite:///{tmp_path}/new.db") == before != everything(database_url)


@on_both
def test_restore_replaces_data_only_when_asked(file, tables, database_url):
    saved = everything(database_url)
    Sitting(tables)
    later = everything(database_url)
    assert "add --replace" in citow("restore", file, database_url, status=2).stderr
    assert everything(database_url) == later
    citow("restore", file, database_url, "--replace")
    assert everything(database_url) == saved


@on_both
def test_restore_refuses_a_database_that_is_being_served(file, database_url):
    heard = []
    with closing(open_database(database_url, serving=True)) as up, up.listening(heard.append):
        eventually(lambda: heard or up.files)
        refusal = citow("restore", file, database_url, "--replace", status=2).stderr
    assert "server is using" in refusal


def test_restore_leaves_another_programs_tables_alone(file, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as shop:
        shop.execute("CREATE TABLE orders (number)")
        refusal = citow("restore", file, f"sqlite:///{tmp_path}/shop.db", "--replace", status=2)
        assert "does not know: orders" in refusal.stderr
        assert shop.execute("SELECT name FROM sqlite_master").fetchall() == [("orders",)]


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def test_a_damaged_or_foreign_file_is_refused_before_anything_is_touched(file, tmp_path):
    whole, new = file.read_bytes(), tmp_path / "new.db"
    for data, cause in [
        (whole[:-100], "damaged"),
        (flipped(whole), "damaged"),
        (gzip.decompress(whole)[:10_000], "damaged"),
        (b"", "not a backup"),
        (gzip.compress(b""), "not a backup"),
        (b"Dear Nurgle,", "not a backup"),
    ]:
        assert cause in citow("restore", "-", f"sqlite:///{new}", status=2, given=data).stderr
        assert not new.exists()


def test_a_newer_backup_is_refused(tables, sqlite_url, tmp_path):
    with tables.store.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    [live, *_] = tables.store.database.files
    assert "latest moves are in" in citow("restore", live, "sqlite://", status=2).stderr
    tables.store.database.close()
    assert "newer version" in citow("restore", live, "sqlite://", status=2).stderr
    assert "newer version" in citow("backup", tmp_path / "b.gz", sqlite_url, status=2).stderr


def test_an_old_database_is_saved_without_being_migrated_and_opens_once_restored(tmp_path):
    old, new = shutil.copy(SAVED / "format-1.sqlite", tmp_path), f"sqlite:///{tmp_path}/new.db"
    citow("backup", tmp_path / "b.gz", f"sqlite:///{old}")
    with closing(sqlite3.connect(old)) as kept:
        assert kept.execute("SELECT * FROM alembic_version").fetchall() == [("1",)]
        [game] = kept.execute("SELECT id FROM games").fetchone()
    citow("restore", tmp_path / "b.gz", new)
    assert everything(new) == everything(f"sqlite:///{old}")
    with closing(open_database(new)) as database:
        tables = Tables(database, builtin())
        assert tables.view(tables.reader(game)).to_dict()["round"]


def test_backup_overwrites_nothing_unasked_and_never_the_database(file, sqlite_url, tmp_path):
    assert "--replace" in citow("backup", file, sqlite_url, status=2).stderr
    itself = citow("backup", tmp_path / "games.db", sqlite_url, "--replace", status=2)
    assert "the database itself" in itself.stderr
    before = file.read_bytes()
    missing = citow("backup", file, f"sqlite:///{tmp_path}/typo.db", "--replace", status=2)
    assert "there is no file" in missing.stderr
    assert file.read_bytes() == before


def test_no_key_is_drawn_from_a_sequence_which_a_backup_would_lose():
    assert [t.name for t in metadata.sorted_tables if t.autoincrement_column is not None] == []


def test_the_commands_in_the_deployment_files_parse():
    units = "".join(unit.read_text() for unit in DEPLOY.glob("*.service"))
    lines = [line.partition("bin/citow ")[2] for line in units.splitlines() if "bin/citow " in line]
    commands = [line.partition("$")[0].split() for line in lines]
    container = (DEPLOY / "Containerfile").read_text().rpartition("\nCMD ")[2]
    commands.append(shlex.split(container.translate(str.maketrans("", "", "[],"))))
    assert sorted(name for name, *_ in commands) == ["backup", "serve", "serve"]
    for name, *arguments in commands:
        typer.main.get_command(app).commands[name].make_context(name, arguments)
