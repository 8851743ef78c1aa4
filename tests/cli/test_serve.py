import os
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest
from typer.testing import CliRunner

from citow.cli import app, main
from tests.servers import PATIENCE, THREE, Match, eventually


def has_a_worker(server):
    """True from the worker's first moment, long before it has done its imports."""
    children = psutil.Process(server.pid).children()
    return any("spawn_main" in " ".join(child.cmdline()) for child in children)


@pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder as Linux does")
def test_by_default_it_serves_on_loopback_from_the_data_folder_until_ctrl_c(tmp_path):
    command = [sys.executable, "-m", "citow", "serve", "--no-browser", "--port", "0"]
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "CITOW_DATABASE": ""}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as process:
        try:
            url = process.stdout.readline().split()[2]
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
                match = Match(client, dict.fromkeys(THREE, "random"))
                with match.stream():
                    eventually(lambda: has_a_worker(process))
                    os.killpg(process.pid, signal.SIGINT)
                    _, errors = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert url.startswith("http://127.0.0.1:")
    assert (process.returncode, errors) == (0, "")
    assert (tmp_path / "citow" / "games.db").exists()


def test_with_no_command_it_serves_and_opens_the_browser(monkeypatch, sqlite_url):
    runs = []
    monkeypatch.setattr(sys, "argv", ["citow"])
    monkeypatch.setenv("CITOW_DATABASE", sqlite_url)
    monkeypatch.setattr("citow.server.app.run", lambda *_, **options: runs.append(options))
    with socket.create_server(("127.0.0.1", 0)) as free, pytest.raises(SystemExit, match="0"):
        monkeypatch.setattr("citow.server.network.listen", lambda *_: free)
        main()
    assert [options["open_browser"] for options in runs] == [True]


def test_a_port_in_use_is_one_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(app, ["serve", "--no-browser", "--port", port])
    assert result.exit_code == 2
    assert f"port {port}" in result.stderr


def test_a_database_that_cannot_be_opened_is_one_clear_error(tmp_path):
    url = f"sqlite:///{tmp_path / 'missing' / 'games.db'}"
    result = CliRunner().invoke(app, ["serve", "--no-browser", "--port", "0", "--database", url])
    assert result.exit_code == 2
    assert result.stderr == "citow: Cannot open the database: unable to open database file\n"


@pytest.mark.parametrize("contact", ["anna", "anna@localhost", "https://example.org", "a b@c.org"])
def test_a_bad_push_contact_is_one_clear_error_at_the_start(contact, sqlite_url):
    flags = ["--no-browser", "--port", "0", "--database", sqlite_url, "--push-contact", contact]
    result = CliRunner().invoke(app, ["serve", *flags])
    assert result.exit_code == 2
    assert "--push-contact needs an e-mail address" in result.stderr


def test_a_second_server_on_the_same_sqlite_file_is_one_clear_error(server):
    flags = ["--no-browser", "--port", "0", "--database", server.database]
    result = CliRunner().invoke(app, ["serve", *flags])
    assert result.exit_code == 2
    [line] = result.stderr.splitlines()
    assert "server" in line


def test_a_game_keeps_its_content_when_the_file_is_gone(start_server, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("[gods.khorne.warrior]\ncount = 17\n")
    server = start_server("--content", file)
    old = Match(server.client)
    server.stop()
    server.flags = []
    new = Match(server.start().client)

    def warriors(match):
        view = match.step()
        figures = [one["figure"] for here in view["regions"].values() for one in here["figures"]]
        return view["gods"]["khorne"]["reserve"]["warrior"] + figures.count("khorne warrior")

    assert (warriors(old), warriors(new)) == (17, 6)
