"""tools/run.py on a tiny project, with stand-ins for citow and for pip."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from citow.cli.serve import PORT
from tests.servers import PATIENCE, eventually
from tools import run

# Answers each connection with its build, its edition and whether it would open a browser.
CITOW = """
import socket, sys
from citow import build, edition

if "--version" in sys.argv:
    print(build.NAME)
    sys.exit()
listener = socket.socket(fileno=int(sys.argv[2].removeprefix("--fd=")))
print("port", listener.getsockname()[1], flush=True)
while True:
    with listener.accept()[0] as connection:
        connection.sendall(f"{build.NAME} {edition.NAME} {'--no-browser' in sys.argv}".encode())
"""
# Copies the package, and then waits to be told how the compile ends.
PIP = """
import os, shutil, sys, time
from pathlib import Path

package, source = map(Path, sys.argv[-2:])
shutil.copytree(source / "src", package)
with open("compiles", "a") as compiles:
    print(os.getpid(), os.nice(0), file=compiles)
while not (outcome := Path("outcome").read_text()):
    time.sleep(0.01)
(package / "citow/build.py").write_text(f"NAME = {outcome!r}")
sys.exit(outcome == "compiled, and then failed")
"""


class Run:
    def __init__(self, project, **environment):
        self.process = subprocess.Popen(
            [sys.executable, "tools/run.py", "builds", "--port", "0"],
            cwd=project,
            env=os.environ | {"CC": sys.executable, "CITOW_PLAIN": ""} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        self.said = []
        self.port = int(self.line("port").split()[1])

    def line(self, start):
        while not (found := [line for line in self.said if line.startswith(start)]):
            self.said.append(self.process.stdout.readline())
            assert self.said[-1], self.said
        return found[0]

    def ask(self):
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
            return connection.recv(100).decode()

    def ctrl_c(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGINT)
        self.process.communicate(timeout=PATIENCE)
        return self.process.returncode


@pytest.fixture
def project(tmp_path):
    files = dict.fromkeys([*run.BUILD_FILES, "outcome", "compiles", "src/citow/__init__.py"], "")
    files |= {"pip.py": PIP, "src/citow/__main__.py": CITOW, "tools/run.py": ""}
    files |= {"src/citow/build.py": "NAME = 'plain'", "src/citow/edition.py": "NAME = 'first'"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    shutil.copy(run.__file__, tmp_path / "tools")
    return tmp_path


@pytest.fixture
def start(project):
    runs = []
    yield lambda **environment: runs.append(Run(project, **environment)) or runs[-1]
    for each in runs:
        if each.process.returncode is None:
            each.ctrl_c()


def compiles(project):
    """The process and the niceness of each."""
    lines = (project / "compiles").read_text().splitlines()
    return [tuple(map(int, line.split())) for line in lines]


def finish(project, outcome="compiled"):
    (project / "outcome").write_text(outcome)


def test_it_serves_plain_then_compiled_on_one_port_and_the_next_run_starts_compiled(project, start):
    first = start()
    assert first.ask() == "plain first False"
    finish(project)
    first.line("The engine is compiled")
    assert first.ask() == "compiled first True"
    assert first.ctrl_c() == 0
    assert start().ask() == "compiled first False"
    assert start(CITOW_PLAIN="1").ask() == "plain first False"
    assert [niceness for _, niceness in compiles(project)] == [19]


@pytest.mark.parametrize("database", ["sqlite://", "sqlite:///:memory:"])
def test_a_server_whose_games_are_in_memory_is_not_restarted(project, start, database):
    finish(project)
    served = start(CITOW_DATABASE=database)
    served.line("The engine is compiled")
    assert served.ask() == "plain first False"
    assert start().ask() == "compiled first False"


def test_without_a_compiler_it_says_so_and_serves(project, start):
    served = start(CC="no-such-compiler")
    served.line("There is no C compiler")
    assert (served.ask(), compiles(project)) == ("plain first False", [])


@pytest.mark.parametrize("outcome", ["plain", "compiled, and then failed"])
def test_a_failed_compile_leaves_the_server_running_and_is_tried_again(project, start, outcome):
    finish(project, outcome)
    served = start()
    assert Path(served.line("Compiling failed").split(" is in ")[1].strip()).exists()
    assert served.ask() == "plain first False"
    finish(project)
    start().line("The engine is compiled")


@pytest.mark.parametrize("stop", [Run.ctrl_c, lambda run: run.process.terminate()])
def test_a_stop_during_the_compile_leaves_no_process_and_no_half_build(project, start, stop):
    served = start()
    eventually(lambda: compiles(project))
    children = psutil.Process(served.process.pid).children()
    stop(served)
    served.process.communicate(timeout=PATIENCE)
    assert [child.is_running() for child in children] == [False, False]
    assert [path.name for path in project.glob("builds/*/*") if path.is_dir()] == ["plain"]


def test_two_runs_share_one_compile(project, start):
    runs = [start(), start()]
    finish(project)
    for each in runs:
        each.line("The engine is compiled")
        assert each.ask() == "compiled first True"
    assert len(compiles(project)) == 1


def test_changed_sources_reach_only_later_runs_and_unused_builds_go(project, start):
    old = start()
    (project / "src/citow/edition.py").write_text("NAME = 'second'")
    new = start()
    assert new.ask() == "plain second False"
    finish(project)
    for each, edition in [(old, "first"), (new, "second")]:
        each.line("The engine is compiled")
        assert each.ask() == f"compiled {edition} True"
        each.ctrl_c()
    assert start().ask() == "compiled second False"
    assert len(list(project.glob("builds/*/plain"))) == 1


def test_the_default_address_is_the_servers_own(monkeypatch):
    asked = []

    def taken(address, **_):
        asked.append(address)
        raise OSError

    monkeypatch.setattr(socket, "create_server", taken)
    assert (run.listen([]), asked) == (None, [("127.0.0.1", PORT)])
