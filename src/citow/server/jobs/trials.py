"""Plays the games of trials, the workshop's tests of sets.

All of a process's trials take turns, a game at a time, on one worker of the lowest priority.
"""

import logging
import statistics
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import cast

from citow.analysis.simulation import Plan, Record
from citow.analysis.study import Study
from citow.content import Content, builtin
from citow.server.errors import Unavailable
from citow.server.http.limits import TooMany
from citow.server.jobs.tasks import play_bot_game
from citow.server.jobs.workers import NICEST, Workers
from citow.server.store.database import Database
from citow.server.store.trials import MOST_GAMES, MOST_SETS, SetUp, TrialStore

log = logging.getLogger(__name__)

MOST_RUNNING = 8
SAVE_SECONDS = 1.0
# With one seed for all, a longer trial goes on from a shorter one, and trials of different sets
# share their games with the built-in content.
SEED = 1
GAMES_KEPT = MOST_GAMES * (MOST_SETS + 1)


def plans_of(set_up: SetUp, sets: Sequence[Content]) -> list[Plan]:
    """The built-in content first. Raises SetupError if the gods make no table."""
    seats: dict[str, str] = dict.fromkeys(set_up.gods, set_up.bot)
    return [Plan(seats, SEED, set_up.options.model_dump(), one) for one in (builtin(), *sets)]


class Trials:
    def __init__(self, database: Database) -> None:
        self.store = TrialStore(database)
        self._worker = Workers(1, NICEST)
        self._threads = ThreadPoolExecutor(MOST_RUNNING, thread_name_prefix="trial")
        self._clients: dict[str, str] = {}  # who started each trial that runs in this process
        self._lock = threading.Lock()
        self._played = lru_cache(GAMES_KEPT)(self._worker.run)

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            yield
        finally:
            for trial_id in list(self._clients):
                with suppress(Unavailable):
                    self.stop(trial_id)
            self._worker.stop()
            self._threads.shutdown(cancel_futures=True)

    def start(self, set_up: SetUp, sets: Sequence[Content], client: str, at_once: int) -> str:
        """Returns its id. `at_once` is how many this client may have running."""
        plans = plans_of(set_up, sets)
        with self._lock:
            if list(self._clients.values()).count(client) >= at_once:
                raise TooMany("too-many-trials-at-once", limit=at_once)
            if len(self._clients) >= MOST_RUNNING:
                raise Unavailable("trials-busy")
            trial_id = self.store.add(set_up)
            self._clients[trial_id] = client
        self._threads.submit(self._run, trial_id, plans, set_up.games)
        return trial_id

    def stop(self, trial_id: str) -> None:
        """What it has found stays. Another process learns of this when it next saves."""
        self._forget(trial_id)
        self.store.change(trial_id, status="stopped")

    def _forget(self, trial_id: str) -> None:
        with self._lock:
            self._clients.pop(trial_id, None)

    def _run(self, trial_id: str, plans: Sequence[Plan], games: int) -> None:
        try:
            self._play(trial_id, Study(plans), games)
        except Exception:
            if trial_id in self._clients:  # or else the server is stopping, and the worker with it
                log.exception("Trial %s failed", trial_id)
                self.store.change(trial_id, status="failed")
        finally:
            self._forget(trial_id)

    def _play(self, trial_id: str, study: Study, games: int) -> None:
        durations: deque[float] = deque(maxlen=30)
        saved_at = time.perf_counter()
        while study.games < games and trial_id in self._clients:
            began = time.perf_counter()
            study.add(tuple(self._record(plan, study.games) for plan in study.plans))
            durations.append(time.perf_counter() - began)
            left = games - study.games
            if left and time.perf_counter() - saved_at < SAVE_SECONDS:
                continue
            was_running = self.store.change(
                trial_id,
                status="running" if left else "done",
                played=study.games,
                # Weighted, so that games that were kept from before count for nothing.
                seconds_left=left * statistics.fmean(durations, weights=durations),
                findings=study.to_dict(),
            )
            if not was_running:
                return
            saved_at = time.perf_counter()

    def _record(self, plan: Plan, number: int) -> Record:
        seats, options = tuple(sorted(plan.seats.items())), tuple(plan.options.items())
        content = plan.content.to_json()
        return cast(Record, self._played(play_bot_game, seats, plan.seed, options, content, number))
