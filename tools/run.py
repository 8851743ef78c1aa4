"""What `make run` does: serve at once as plain Python, compile meanwhile, then switch over.

    python tools/run.py BUILDS [the arguments of `citow serve`]

Each state of the sources has a folder under BUILDS, with a `plain` and a `compiled` package.
A package appears whole, by a rename, and never changes, so no process can mix two of them.
"""

import argparse
import fcntl
import hashlib
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

PROJECT = Path(__file__).parents[1]
BUILD_FILES = ("pyproject.toml", "setup.py", "README.md")
POLL_SECONDS = 0.1
IN_MEMORY = re.compile(r"sqlite(\+\w+)?://(/(:memory:)?)?(\?|$)")


def main(builds: Path, arguments: list[str]) -> int:
    with ExitStack() as held:
        build = held.enter_context(current_build(builds))
        listener = listen(arguments)
        plain_only = bool(os.environ.get("CITOW_PLAIN"))
        is_ready = (build / "compiled").exists() and not plain_only
        package = build / ("compiled" if is_ready else "plain/src")
        with serving(package, arguments, listener) as server:
            if is_ready or plain_only or not listener or not compile_beside(server, build):
                return server.wait()
            if any(map(IN_MEMORY.search, [*arguments, os.environ.get("CITOW_DATABASE", "")])):
                say("The engine is compiled for the next run. A switch would lose the games.")
                return server.wait()
        say("The engine is compiled. Switching to it; games and open pages carry on.")
        with serving(build / "compiled", [*arguments, "--no-browser"], listener) as server:
            return server.wait()


def say(text: str) -> None:
    print(text, flush=True)


@contextmanager
def current_build(builds: Path) -> Iterator[Path]:
    """The folder for the sources as they are now. Those that no run is using are deleted."""
    builds.mkdir(parents=True, exist_ok=True)
    with (builds / "lock").open("a") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        with TemporaryDirectory(dir=builds) as scratch:
            copy = Path(scratch, "plain")
            copy_sources(PROJECT, copy)
            build = builds / digest(copy)
            build.mkdir(exist_ok=True)
            if not (build / "plain").exists():
                copy.rename(build / "plain")
        in_use = (build / "in-use").open("a")
        fcntl.flock(in_use, fcntl.LOCK_SH)
        for other in filter(Path.is_dir, list(builds.iterdir())):
            with (other / "in-use").open("a") as mark:
                if try_lock(mark):
                    # Renamed first, so that what an interruption leaves is not taken for a build.
                    shutil.rmtree(other.rename(f"{other}-old"))
    with in_use:
        yield build


def copy_sources(project: Path, to: Path) -> None:
    ignore = shutil.ignore_patterns("__pycache__", "*.so", ".*")
    shutil.copytree(project / "src/citow", to / "src/citow", ignore=ignore)
    for name in BUILD_FILES:
        shutil.copy(project / name, to)


def digest(folder: Path) -> str:
    total = hashlib.sha256(sys.version.encode())
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        total.update(bytes(path.relative_to(folder)) + hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()[:16]


def try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def listen(arguments: list[str]) -> socket.socket | None:
    """One socket for both servers, so that a request during the switch waits and is not refused.

    None if there is a mistake in the address, which the server will then explain.
    """
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8642)
    with suppress(argparse.ArgumentError, OSError, OverflowError):
        given, _ = parser.parse_known_args(arguments)
        family = socket.AF_INET6 if ":" in given.host else socket.AF_INET
        listener = socket.create_server((given.host, given.port), family=family, backlog=2048)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    return None


def citow(package: Path, *arguments: str, **options) -> subprocess.Popen:
    command = [sys.executable, "-P", "-m", "citow", *arguments]
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(package)}, **options)


@contextmanager
def serving(
    package: Path, arguments: list[str], listener: socket.socket | None
) -> Iterator[subprocess.Popen]:
    sockets = [listener.fileno()] if listener else []
    server = citow(
        package, "serve", *[f"--fd={fd}" for fd in sockets], *arguments, pass_fds=sockets
    )
    try:
        yield server
    finally:
        server.terminate()
        server.wait()


def compile_beside(server: subprocess.Popen, build: Path) -> bool:
    """Whether the compiled package became ready while the server was still running."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    if not shutil.which(shlex.split(compiler)[0]):
        say("There is no C compiler, so the engine runs as plain Python and the bots are slower.")
        return False
    say("Compiling the engine in the background, for faster bots. You can play meanwhile.")
    with (build / "compiling").open("a") as turn:
        while server.poll() is None and not try_lock(turn):
            time.sleep(POLL_SECONDS)
        if server.poll() is None and not (build / "compiled").exists():
            compile_once(server, build)
    return server.poll() is None and (build / "compiled").exists()


def compile_once(server: subprocess.Popen, build: Path) -> None:
    log = build / "compile.log"
    with TemporaryDirectory(dir=build, ignore_cleanup_errors=True) as scratch:
        source, package = Path(scratch, "source"), Path(scratch, "package")
        copy_sources(build / "plain", source)
        install = ["install", "--verbose", "--no-deps", "--target", package, source]
        with log.open("w") as output:
            pip = subprocess.Popen(
                ["nice", "-n", "19", sys.executable, "-m", "pip", *install],
                env=os.environ | {"TMPDIR": scratch},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                process_group=0,  # so that the compiler can be stopped along with pip
            )
        try:
            while pip.poll() is None:
                if server.poll() is not None:
                    return
                time.sleep(POLL_SECONDS)
        finally:
            if pip.poll() is None:
                os.killpg(pip.pid, signal.SIGKILL)
                pip.wait()
        # When the compiler fails, pip succeeds all the same, with plain Python.
        if pip.returncode == 0 and is_compiled(package):
            package.rename(build / "compiled")
        else:
            say(f"Compiling failed, so the engine stays plain Python. The reason is in {log}")


def is_compiled(package: Path) -> bool:
    version, _ = citow(package, "--version", stdout=subprocess.PIPE, text=True).communicate()
    return "compiled" in version


if __name__ == "__main__":
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
