"""What runs in a bot worker process. It imports no database or web code, to stay small."""

import multiprocessing
import os
import signal
import threading
from typing import Any

from citow.analysis.hints import Hint, hints_for
from citow.bots import make_bot
from citow.content import Content
from citow.engine.save import load
from citow.engine.view import View


def choose_move(level: str, god: str, state: dict[str, Any], content_json: str) -> str:
    game = load(state, Content.from_json(content_json))
    return str(make_bot(level).choose(View.of(game, god)))


def suggest_moves(
    god: str, state: dict[str, Any], content_json: str, iterations: int | None = None
) -> list[Hint]:
    game = load(state, Content.from_json(content_json))
    return hints_for(View.of(game, god), iterations)


def start_worker() -> None:
    # Ctrl-C reaches the whole process group, and it is for the server to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    """A killed server cannot dismiss its workers."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)
