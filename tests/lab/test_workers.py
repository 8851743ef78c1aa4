import json
import os
import shutil
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from citow.lab import workers
from tests.lab.commands import EXAMPLES, refusal, rows, simulate, start

# Plays three games in each process, and then thinks for ever.
PONDERER = """
import time
games = []
class Bot:
    def __init__(self):
        games.append(1)
    def choose(self, view, moves):
        if len(games) > 3:
            time.sleep(600)
        return moves[-1]
"""


def outcome(*flags):
    flags += ("--games=10", "--seed=3", "--csv=games.csv", "--json")
    result = simulate(*flags, nurgle="my_bot:Plaguebringer")
    assert result.exit_code == 0, result.stderr
    return result.stdout, rows("games.csv")


def test_jobs_change_no_result_even_of_a_bot_that_takes_no_seed():
    Path("my_bot.py").write_text(
        "import random\nclass Plaguebringer:\n"
        "    def choose(self, view, moves): return random.choice(moves)"
    )
    assert outcome("--jobs=2") == outcome()


def test_a_cluster_changes_no_result_and_plays_a_bot_as_last_edited(monkeypatch):
    from distributed import LocalCluster

    shutil.copy(EXAMPLES / "my_bot.py", ".")
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(EXAMPLES.parent)
        cluster = LocalCluster(
            n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        )
    with cluster:
        flag = f"--scheduler={cluster.scheduler_address}"
        assert outcome(flag) == outcome()
        Path("my_bot.py").write_text("class Plaguebringer:\n    def choose(*_): return 'edited'")
        assert "returned 'edited'" in refusal(simulate(flag, nurgle="my_bot:Plaguebringer"))


@pytest.mark.parametrize(("scheme", "listens"), [("tcp", False), ("tcp", True), ("http", True)])
def test_a_scheduler_that_does_not_answer_is_named(monkeypatch, scheme, listens):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        if listens:
            mute.listen()
        address = f"{scheme}://127.0.0.1:{mute.getsockname()[1]}"
        assert f"answers at '{address}'" in refusal(simulate(f"--scheduler={address}"))


def test_a_cluster_without_workers_is_remarked_on(capsys):
    from distributed import LocalCluster

    empty = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with empty, workers.cluster(empty.scheduler_address, Path.cwd()):
        assert "no worker yet" in capsys.readouterr().err


def test_without_dask_the_command_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[dask]"' in refusal(simulate("--scheduler=anywhere"))


def test_a_worker_that_dies_ends_the_run():
    Path("mine.py").write_text("import os\nclass Bot:\n    def choose(*_): os._exit(1)")
    assert "A worker process died" in refusal(simulate("--jobs=2", nurgle="mine:Bot"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_in_the_middle_of_a_move_keeps_the_summary_the_rows_and_the_report(jobs):
    Path("mine.py").write_text(PONDERER)
    flags = ("--games=100000", f"--jobs={jobs}", "--csv=a.csv", "--report=a.html", "--json")
    with start(*flags, nurgle="mine:Bot") as process:
        try:
            while not (Path("a.csv").exists() and len(rows("a.csv")) >= 3):
                assert process.poll() is None
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            # This also waits for every worker, since they hold the same pipes.
            printed, errors = process.communicate(timeout=50)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    games = json.loads(printed)["games"]
    assert (process.returncode, errors) == (130, f"citow: stopped after {games} of 100000 games.\n")
    assert [int(row["game"]) for row in rows("a.csv")] == list(range(1, games + 1))
    assert f"<h1>{games} games</h1>" in Path("a.html").read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="needs hang-ups")
def test_a_closed_terminal_keeps_the_rows_and_the_report(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    Path("mine.py").write_text(PONDERER)
    window, terminal = os.openpty()
    flags = ("--games=100000", "--csv=a.csv", "--report=a.html")
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under `nohup`
    with start(*flags, output=terminal, nurgle="mine:Bot") as process:
        try:
            os.close(terminal)
            while not (Path("a.csv").exists() and len(rows("a.csv")) >= 2):
                os.read(window, 4096)
            os.close(window)
            process.send_signal(signal.SIGHUP)
            process.wait(timeout=50)
        finally:
            process.kill()
            signal.signal(signal.SIGHUP, before)
    assert f"<h1>{len(rows('a.csv'))} games</h1>" in Path("a.html").read_text("utf-8")
