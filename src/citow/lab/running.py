"""Playing a study's games to the end, or until Ctrl-C or a failure stops them."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from citow.lab.files import Rows
from citow.lab.plan import load
from citow.lab.simulation import play_games
from citow.lab.statistics import Study
from citow.lab.workers import cluster, processes

T = TypeVar("T")


def _stops() -> list[signal.Signals]:
    """A closed terminal is one, but not on Windows, nor under `nohup`."""
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stops.append(signal.SIGHUP)
    return stops


class Interruption:
    """Within this context a stop is put off, except in `allowed`."""

    def __init__(self) -> None:
        self._asked = self._allowed = False

    def __enter__(self) -> Self:
        self._handlers = {number: signal.signal(number, self._ask) for number in _stops()}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._allowed = True
        try:
            if self._asked:
                raise KeyboardInterrupt
            yield
        finally:
            self._allowed = False

    def between(self, items: Iterator[T]) -> Iterator[T]:
        """Stops while waiting for an item, and never while the caller is busy with one."""
        while True:
            with self.allowed():
                item = next(items, None)
            if item is None:
                return
            yield item

    def _ask(self, *_: object) -> None:
        self._asked = True
        if self._allowed:
            raise KeyboardInterrupt


def run(
    study: Study,
    games: int,
    interruption: Interruption,
    *,
    jobs: int,
    scheduler: str | None,
    csv: Path | None,
) -> None:
    """After an interruption or a LabError, the study and the CSV hold the same first games."""
    plan = study.plans[0]
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with interruption.allowed():
            for bot in plan.own_bots:
                load(bot, plan.folder)
            workers = stack.enter_context(
                processes(min(jobs, games))
                if scheduler is None
                else cluster(scheduler, plan.folder)
            )
        rows = csv and stack.enter_context(closing(Rows(csv, study.plans)))
        bar = stack.enter_context(_progress_bar())
        task = bar.add_task("Playing", total=games)
        for deal in interruption.between(play_games(study.plans, games, workers)):
            study.add(deal)
            if rows:
                rows.add(study.games, deal)
            bar.advance(task)


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        refresh_per_second=4,
        speed_estimate_period=600,  # a game of searching bots can take minutes
        disable=not console.is_terminal,
    )
