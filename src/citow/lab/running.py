"""Playing a study's games in batches, to the end or until Ctrl-C or a failure stops them."""

import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Final, Self, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from citow.analysis.simulation import Plan, Records, play_game
from citow.analysis.study import Study
from citow.content import Content
from citow.lab import LabError
from citow.lab.files import CsvFile
from citow.lab.own_bots import load
from citow.lab.plan import LabPlan
from citow.lab.workers import Workers, cluster, processes

# Long enough to outweigh the sending, and short enough that Ctrl-C loses little.
BATCH_SECONDS: Final = 0.5
LARGEST_BATCH: Final = 200
# Enough waiting work that one long game does not leave the other workers idle.
BATCHES_PER_WORKER: Final = 4

# A worker's threads take turns: users' bots need not be thread-safe, and a timed one needs a core.
_PLAYING: Final = threading.Lock()

T = TypeVar("T")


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


def _stops() -> list[signal.Signals]:
    """A closed terminal is one, but not on Windows, nor under `nohup`."""
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stops.append(signal.SIGHUP)
    return stops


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
    assert isinstance(plan, LabPlan)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with interruption.allowed():
            for bot in plan.own_bots:
                load(bot, plan.folder)
            workers = stack.enter_context(
                processes(min(jobs, games))
                if scheduler is None
                else cluster(scheduler, plan.folder)
            )
        rows = csv and stack.enter_context(closing(CsvFile(csv, study.plans)))
        bar = stack.enter_context(_progress_bar())
        task = bar.add_task("Playing", total=games)
        for records in interruption.between(play_games(study.plans, games, workers)):
            study.add(records)
            if rows:
                rows.add(study.games, records)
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


@dataclass(frozen=True)
class Batch:
    games: list[Records]
    seconds: float
    failure: str | None = None  # what stopped it short


def play_games(plans: Sequence[Plan], games: int, workers: Workers) -> Iterator[Records]:
    """In order, and with only a few batches under way, however many games there are."""
    waiting: deque[Callable[[], Batch]] = deque()
    started, size = 0, 1
    while started < games or waiting:
        room = max(1, workers.count() * BATCHES_PER_WORKER)
        while started < games and len(waiting) < room:
            share = max(1, min(size, (games - started) // room))
            numbers = range(started, started + share)
            waiting.append(workers.start(partial(_play_batch, plans, numbers)))
            started += share
        batch = waiting.popleft()()
        yield from batch.games
        if batch.failure:
            raise LabError(batch.failure)
        if workers.count():
            fitting = len(batch.games) * BATCH_SECONDS / max(batch.seconds, 0.001)
            size = min(int(fitting), LARGEST_BATCH)


def _play_batch(plans: Sequence[Plan], numbers: range) -> Batch:
    # Rules are cached by content, and a copy from a pickle would be compared anew for each game.
    plans = [replace(plan, content=Content.from_json(plan.content.to_json())) for plan in plans]
    games: list[Records] = []
    with _PLAYING:
        began = time.perf_counter()
        for number in numbers:
            try:
                games.append(tuple(play_game(plan, number) for plan in plans))
            except LabError as error:
                return Batch(games, 0, f"Game {number + 1} of seed {plans[0].seed}: {error}")
        return Batch(games, time.perf_counter() - began)
