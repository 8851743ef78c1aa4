"""Dealing games out to workers, a few at a time, and taking them back in order."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Final, Protocol, TypeVar

from citow.content import Content
from citow.lab.errors import LabError
from citow.lab.plan import Plan
from citow.lab.simulation import Record, play_game

# Long enough to outweigh the sending, and short enough that Ctrl-C loses little.
BATCH_SECONDS: Final = 0.5
LARGEST_BATCH: Final = 200
# Enough waiting work that one long game does not leave the other workers idle.
BATCHES_PER_WORKER: Final = 4

# A worker's threads take turns: users' bots need not be thread-safe, and a timed one needs a core.
_PLAYING: Final = threading.Lock()

T = TypeVar("T")
Deal = tuple[Record, ...]  # one game number, as played under each plan


@dataclass(frozen=True)
class Batch:
    deals: list[Deal]
    seconds: float
    failure: str | None = None  # what stopped it short


class Workers(Protocol):
    def count(self) -> int:
        """How many there are now; 0 if the caller does the work itself."""

    def start(self, work: Callable[[], T]) -> Callable[[], T]:
        """Returns a function that waits for the result."""


def play_games(plans: Sequence[Plan], games: int, workers: Workers) -> Iterator[Deal]:
    """In order, and with only a few batches under way, however many games there are."""
    waiting: deque[Callable[[], Batch]] = deque()
    dealt, size = 0, 1
    while dealt < games or waiting:
        room = max(1, workers.count() * BATCHES_PER_WORKER)
        while dealt < games and len(waiting) < room:
            share = max(1, min(size, (games - dealt) // room))
            waiting.append(workers.start(partial(_play, plans, range(dealt, dealt + share))))
            dealt += share
        batch = waiting.popleft()()
        yield from batch.deals
        if batch.failure:
            raise LabError(batch.failure)
        if workers.count():
            fitting = len(batch.deals) * BATCH_SECONDS / max(batch.seconds, 0.001)
            size = min(int(fitting), LARGEST_BATCH)


def _play(plans: Sequence[Plan], numbers: range) -> Batch:
    # Rules are cached by content, and a copy from a pickle would be compared anew for each game.
    plans = [replace(plan, content=Content.from_json(plan.content.to_json())) for plan in plans]
    deals: list[Deal] = []
    with _PLAYING:
        began = time.perf_counter()
        for number in numbers:
            try:
                deals.append(tuple(play_game(plan, number) for plan in plans))
            except LabError as error:
                return Batch(deals, 0, f"Game {number + 1} of seed {plans[0].seed}: {error}")
        return Batch(deals, time.perf_counter() - began)
