"""Running `citow simulate`, in this process or as a real one."""

import csv
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from citow.cli import app

EXAMPLES = Path(__file__).parents[2] / "examples"
SEATS = {"khorne": "random", "nurgle": "random", "tzeentch": "random"}


def arguments(flags, seats):
    return ["simulate", *[f"--seat={god}={bot}" for god, bot in (SEATS | seats).items()], *flags]


def simulate(*flags, **seats):
    return CliRunner().invoke(app, arguments(flags, seats))


def start(*flags, output=subprocess.PIPE, **seats):
    """In a process group of its own, as a shell starts it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "citow", *arguments(flags, seats)],
        stdout=output,
        stderr=output,
        text=True,
        start_new_session=True,
    )


def rows(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def refusal(result):
    """The one line of a command that failed cleanly."""
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    return result.stderr
