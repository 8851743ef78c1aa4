"""Watches the deadlines: warns a player whose time is short, and has a bot move when it is up.

Every process does so. The version guard lets a time-out land once, and a warning is claimed.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from citow.server.clock import HOUR
from citow.server.errors import TableError, Unavailable
from citow.server.model import Table
from citow.server.store.deadlines import Deadlines
from citow.server.tables.holidays import Holidays
from citow.server.tables.service import Tables

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5
SWEEP_SECONDS = 3.0
# Each beat is a write, so they are rare while no deadline is near.
BEAT_SECONDS = 1.0
SLOW_BEAT_SECONDS = 30.0


class Timekeeper:
    def __init__(self, tables: Tables, time_out: Callable[[Table], None] | None) -> None:
        self._tables = tables
        self._deadlines = Deadlines(tables.store)
        self._holidays = Holidays(tables)
        self._time_out = time_out
        self._last_beat: float | None = None
        self._promised_interval = 0.0
        self._last_sweep = 0.0
        self._stopping = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        # Before the first request, so that nobody is shown a deadline that the restart will move.
        with suppress(Unavailable):
            self.tick()
        thread = threading.Thread(target=self._run, name="timekeeper", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()

    def tick(self) -> None:
        now = time.time()
        due = self._deadlines.due(now)
        self._beat(now, due.next_deadline)
        # Orders that a stopped process left unplayed come before any time-out.
        if due.overdue or now >= self._last_sweep + SWEEP_SECONDS:
            self._last_sweep = now
            for game_id in self._tables.orders.store.unchecked(now - TICK_SECONDS):
                with _sparing_others(game_id):
                    self._tables.catch_up(game_id)
        for game_id in (*due.overdue, *due.to_warn):
            with _sparing_others(game_id):
                self._attend(self._holidays.copy_to(self._tables.reader(game_id).table), now)

    def _beat(self, now: float, next_deadline: float | None) -> None:
        last = self._last_beat
        if next_deadline is None:
            self._last_beat = last or 0.0  # no clock has run, so none is owed anything
            return
        interval = BEAT_SECONDS if next_deadline < now + HOUR else SLOW_BEAT_SECONDS
        # A beat that was promised is kept, or it would be taken for an outage.
        if last is None or now >= last + min(interval, self._promised_interval):
            self._deadlines.beat(now, now + interval, is_first=last is None)
            self._last_beat, self._promised_interval = now, interval

    def _attend(self, table: Table, now: float) -> None:
        """The beat, a move or a holiday may have put the deadline off since it was found."""
        if table.deadline is None:
            return
        if table.deadline > now:
            if self._deadlines.claim_warning(table.id, now):
                for warn in self._tables.warners:
                    warn(table)
        elif self._time_out:
            self._time_out(table)

    def _run(self) -> None:
        while not self._stopping.wait(TICK_SECONDS):
            try:
                with suppress(Unavailable):
                    self.tick()
            except Exception:
                log.exception("The deadlines could not be checked")


@contextmanager
def _sparing_others(game_id: str) -> Iterator[None]:
    """One game's failure must not stop the other clocks. The next tick tries again."""
    try:
        with suppress(TableError):
            yield
    except Exception:
        log.exception("The clock or the orders of %s could not be attended to", game_id)
