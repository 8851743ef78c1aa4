"""Makes the bots' moves.

The process that stores a version starts the bot that is to move. A sweep picks up the games
that a stopped process or a failure left waiting. Should two processes think about one position,
the version guard lets only one of them move.
"""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from citow.learn.guided_round import scripted_moves
from citow.server.errors import Conflict, Unavailable
from citow.server.jobs.hints import Hints
from citow.server.jobs.tasks import choose_move
from citow.server.jobs.workers import Workers
from citow.server.model import Reader, Table
from citow.server.tables.service import Tables

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3.0


class BotTurns:
    def __init__(self, tables: Tables, workers: int) -> None:
        self._tables = tables
        self._workers = Workers(workers)
        self.hints = Hints(tables.store, self._workers)
        # One move of one game at a time, first come first served, so tables take turns.
        self._turns = ThreadPoolExecutor(workers, thread_name_prefix="bot-turn")
        self._queued: set[tuple[str, int]] = set()
        self._lock = threading.Lock()
        self._stopping = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        sweeper = threading.Thread(target=self._sweep, name="bot-sweep", daemon=True)
        self._tables.observers.append(self._observe)
        sweeper.start()
        try:
            yield
        finally:
            with self._lock:
                self._stopping.set()
            sweeper.join()
            self._turns.shutdown(cancel_futures=True)
            self.hints.stop()
            self._workers.stop()
            self._tables.observers.remove(self._observe)

    def _observe(self, _before: Table | None, table: Table) -> None:
        turn = (table.id, table.version)
        with self._lock:
            if table.bot_to_move and turn not in self._queued and not self._stopping.is_set():
                self._queued.add(turn)
                self._turns.submit(self._take_turn, table)

    def _take_turn(self, table: Table) -> None:
        try:
            # A conflict means that the move is no longer wanted. The sweep retries the rest.
            with suppress(Conflict, Unavailable):
                self._tables.play_for(table, self._scripted(table) or self._think(table))
        except Exception:
            log.exception("A bot could not move at version %d of %s", table.version, table.id)
        finally:
            with self._lock:
                self._queued.remove((table.id, table.version))

    def _scripted(self, table: Table) -> str | None:
        """In the guided round the rivals follow its script for as long as the learner does."""
        if not table.guided:
            return None
        legal = self._tables.view(Reader(table, table.to_move)).moves
        return next(iter(scripted_moves(self._tables.standing_moves(table), legal)), None)

    def _think(self, table: Table) -> str:
        assert table.bot_to_move and table.to_move
        store = self._tables.store
        state = store.state(table.id, table.version)
        content = store.content(table.content_digest).to_json()
        return self._workers.run(choose_move, table.bot_to_move, table.to_move, state, content)

    def _sweep(self) -> None:
        store, waiting_since = self._tables.store, time.time()
        while True:
            with suppress(Unavailable):
                for game_id in store.awaiting_bots(waiting_since):
                    self._observe(None, store.table(game_id))
            waiting_since = time.time()
            if self._stopping.wait(SWEEP_SECONDS):
                return
