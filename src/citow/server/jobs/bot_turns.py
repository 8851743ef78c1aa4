"""Makes the bots' moves.

The process that stores a version starts the bot that is to move. A sweep picks up the games
that a stopped process or a failure left waiting. Should two processes think about one position,
the version guard lets only one of them move.

All of a game's moves go to one worker, which keeps its bots. One that has been lost is made anew.
"""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from citow.bots import make_bot
from citow.learn.guided_round import scripted_moves
from citow.server.errors import Conflict, NotFound, Unavailable
from citow.server.jobs.hints import Hints
from citow.server.jobs.tasks import BotMaker, BotSeat, choose_move, drop_bots
from citow.server.jobs.workers import Workers
from citow.server.model import Reader, Table
from citow.server.tables.clocks import STAND_IN
from citow.server.tables.real_tables import move_taken_back
from citow.server.tables.service import Tables

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3.0
GRACE_SECONDS = 1.5  # less than a sweep, or another process would answer first
MOST_GAMES_ASSIGNED = 4096


class _Queue:
    """One worker and the turns that wait for it: first come first served, so tables take turns."""

    def __init__(self) -> None:
        self.worker = Workers()
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="bot-turn")
        self.turns: set[tuple[str, int]] = set()


class BotTurns:
    def __init__(self, tables: Tables, workers: int, make: BotMaker = make_bot) -> None:
        self._tables = tables
        self._make = make
        self._queues = [_Queue() for _ in range(workers)]
        self._queue_of: dict[str, _Queue] = {}  # by game, the longest unused first
        self._in_grace: set[tuple[str, int]] = set()
        self.hints = Hints(tables.store, Workers())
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
            for queue in self._queues:
                queue.thread.shutdown(wait=False, cancel_futures=True)
            self.hints.stop()
            for queue in self._queues:
                queue.thread.shutdown()
                queue.worker.stop()
            self._tables.observers.remove(self._observe)

    def give_grace(self, mover: Reader) -> None:
        """Call it before a person's move. While that can be undone at no cost, bots wait a moment,
        since their answer may show a card or roll dice."""
        table = mover.table
        if table.awaits(mover.god) and any(seat.bot for seat in table.seats.values()):
            turn = (table.id, table.version + 1)
            self._in_grace.add(turn)
            threading.Timer(GRACE_SECONDS, self._end_grace, turn).start()

    def time_out(self, table: Table) -> None:
        """Moves for a person whose deadline has passed."""
        self._start_turn(table)

    def _end_grace(self, game_id: str, version: int) -> None:
        self._in_grace.discard((game_id, version))
        with suppress(NotFound, Unavailable):
            if (table := self._tables.reader(game_id).table).version == version:
                self._observe(None, table)

    def _may_undo_freely(self, mover: Reader) -> bool:
        undo = self._tables.undo_offer(mover)
        return undo is not None and not undo.informed

    def _observe(self, before: Table | None, table: Table) -> None:
        turn = (table.id, table.version)
        mover = Reader(table, before.god_to_move if before else None)
        if turn in self._in_grace and self._may_undo_freely(mover):
            return
        with self._lock:
            if self._stopping.is_set():
                return
            if table.result and (last := self._queue_of.pop(table.id, None)):
                last.thread.submit(last.worker.run, drop_bots, table.id)
        if table.bot_to_move:
            self._start_turn(table)

    def _start_turn(self, table: Table) -> None:
        turn = (table.id, table.version)
        with self._lock:
            if not self._stopping.is_set() and turn not in (queue := self._assign(table.id)).turns:
                queue.turns.add(turn)
                queue.thread.submit(self._take_turn, table, queue)

    def _assign(self, game_id: str) -> _Queue:
        """A new game gets the shortest queue, and equal ones take new games in turn."""
        queue = self._queue_of.pop(game_id, None)
        if queue is None:
            queue = min(self._queues, key=lambda one: len(one.turns))
            self._queues.sort(key=lambda one: one is queue)
        self._queue_of[game_id] = queue
        if len(self._queue_of) > MOST_GAMES_ASSIGNED:
            del self._queue_of[next(iter(self._queue_of))]
        return queue

    def _take_turn(self, table: Table, queue: _Queue) -> None:
        try:
            # A conflict means that the move is no longer wanted. The sweep retries the rest.
            with suppress(Conflict, NotFound, Unavailable):
                think = partial(self._think, table, queue.worker)
                if table.bot_to_move:
                    self._tables.play_for(table, self._scripted(table) or think())
                else:
                    self._tables.time_out(table, think)
        except Exception:
            log.exception("A bot could not move at version %d of %s", table.version, table.id)
        finally:
            with self._lock:
                queue.turns.remove((table.id, table.version))

    def _scripted(self, table: Table) -> str | None:
        """In the guided round the rivals follow its script for as long as the learner does. At a
        real table a bot stands by a move that was taken back."""
        if table.at_table:
            return move_taken_back(self._tables, table)
        if not table.guided:
            return None
        legal = self._tables.view(Reader(table, table.to_move)).moves
        return next(iter(scripted_moves(self._tables.standing_moves(table), legal)), None)

    def _think(self, table: Table, worker: Workers) -> str:
        assert table.to_move
        store = self._tables.store
        state = store.state(table.id, table.version)
        content = store.content(table.content_digest).to_json()
        seat = BotSeat(table.id, table.to_move, table.bot_to_move or STAND_IN)
        return worker.run(choose_move, self._make, seat, state, content)

    def _sweep(self) -> None:
        store, waiting_since = self._tables.store, time.time()
        while True:
            with suppress(NotFound, Unavailable):
                for game_id in store.awaiting_bots(waiting_since):
                    self._observe(None, store.table(game_id))
            waiting_since = time.time()
            if self._stopping.wait(SWEEP_SECONDS):
                return
