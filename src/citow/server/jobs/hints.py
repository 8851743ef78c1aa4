"""Hints for the player who is to move, from a worker process of their own.

The whole server thinks about one hint at a time, and a table waits for one at most.
"""

import logging
import threading
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor

from citow.analysis.hints import Hint
from citow.server.errors import Conflict, Forbidden, Unavailable
from citow.server.jobs.tasks import suggest_moves
from citow.server.jobs.workers import Workers
from citow.server.model import Reader, Table
from citow.server.store import Store
from citow.server.tables.seating import seated_god

log = logging.getLogger(__name__)

MOST_WAITING = 12
TABLES_KEPT = 512


class Hints:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store = store
        self._workers = workers
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="hint")
        # For each table, the version last asked about and the answer, the longest unused first.
        self._latest: OrderedDict[str, tuple[int, Future[list[Hint]]]] = OrderedDict()
        self._lock = threading.Lock()

    def ask(self, reader: Reader, version: int) -> Future[list[Hint]]:
        """Returns at once. Everyone who asks about a version gets the same answer."""
        table, god = reader.table, seated_god(reader)
        if not table.hints:
            raise Forbidden("no-hints")
        if version != table.version:
            raise Conflict("stale")
        if not table.awaits(god):
            raise Forbidden("over" if table.result else "out-of-turn")
        with self._lock:
            asked, answer = self._latest.get(table.id, (0, None))
            if answer is None or asked != version or (answer.done() and answer.exception()):
                answer = self._queue(table, answer)
            self._latest[table.id] = version, answer
            self._latest.move_to_end(table.id)
            if len(self._latest) > TABLES_KEPT:
                self._latest.popitem(last=False)
        return answer

    def stop(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._workers.stop()

    def _queue(self, table: Table, earlier: Future[list[Hint]] | None) -> Future[list[Hint]]:
        waiting = sum(not answer.done() for _, answer in self._latest.values())
        if waiting >= MOST_WAITING or (earlier and not earlier.done()):
            raise Unavailable("hints-busy")
        return self._thread.submit(self._think, table)

    def _think(self, table: Table) -> list[Hint]:
        assert table.to_move
        state = self._store.state(table.id, table.version)
        content = self._store.content(table.content_digest).to_json()
        try:
            return self._workers.run(suggest_moves, table.to_move, state, content)
        except Exception as error:
            log.exception("No hint at version %d of %s", table.version, table.id)
            raise Unavailable("hint-failed") from error
