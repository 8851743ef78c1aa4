"""Removes abandoned games, for `--keep-days`. docs/players.md says which those are."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from citow.server.errors import Unavailable
from citow.server.store import removal
from citow.server.store.database import Database

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3600


class Abandoned:
    def __init__(self, database: Database, keep_days: int) -> None:
        self._database = database
        self._keep_days = keep_days
        self._stopping = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        sweeper = threading.Thread(target=self._sweep, name="abandoned", daemon=True)
        sweeper.start()
        try:
            yield
        finally:
            self._stopping.set()
            sweeper.join()

    def remove(self, now: float) -> None:
        since = removal.days_ago(self._database, self._keep_days, now)
        removed = 0
        for game_id in removal.abandoned(self._database, since):
            if self._stopping.is_set():
                break
            # Somebody may have come back to it meanwhile.
            removed += removal.delete_game(self._database, game_id, *removal.is_abandoned(since))
        if removed:
            log.warning("Abandoned games removed: %d", removed)

    def _sweep(self) -> None:
        while True:
            with suppress(Unavailable):
                self.remove(time.time())
            if self._stopping.wait(SWEEP_SECONDS):
                return
