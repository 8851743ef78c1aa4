"""Requests that take more than a few milliseconds: the referee, reviews, the reference and files.

They wait in one bounded queue, holding no request thread, for workers that yield the processor
to moves and bots.
"""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from importlib import import_module
from typing import TypeVar, TypeVarTuple

from citow.server.errors import Unavailable
from citow.server.jobs.workers import Workers
from citow.server.model import Table
from citow.server.store import PackedGame, Store

log = logging.getLogger(__name__)

MOST_WAITING = 32
MOST_PAGES_KEPT = 128
# About a tenth of a busy core. Any lower, and thinking bots would leave them next to nothing.
NICENESS = 10

_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")


class SlowRequests:
    def __init__(self, store: Store, workers: int = 0) -> None:
        """With no workers, the work is done in a thread of this process."""
        self._store = store
        self._workers = Workers(workers, NICENESS) if workers else None
        self._threads = ThreadPoolExecutor(workers or 1, thread_name_prefix="slow-request")
        self._places = threading.Semaphore(MOST_WAITING)
        self._pages: dict[Hashable, str] = {}  # the longest unused first
        self._is_warm = False

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._threads.shutdown(cancel_futures=True)
            if self._workers:
                self._workers.stop()

    def warm_up(self) -> None:
        """A worker takes a second or two to start, which the first reader need not wait for."""
        if not self._is_warm:
            self._is_warm = True
            self._threads.submit(self._call, _load_pages)

    async def run(self, work: Callable[[*_Arguments], _Answer], *arguments: *_Arguments) -> _Answer:
        return await self._queued(lambda: self._call(work, *arguments))

    async def run_on_game(
        self,
        work: Callable[[PackedGame, *_Arguments], _Answer],
        table: Table,
        *arguments: *_Arguments,
    ) -> _Answer:
        """The game is read from the database only when its turn comes."""
        return await self._queued(lambda: self._call(work, self._store.packed(table), *arguments))

    async def kept(self, key: Hashable, make: Callable[[], Awaitable[str]]) -> str:
        """A page that is the same for everyone who asks with this key."""
        page = self._pages.pop(key, None) or await make()
        self._pages[key] = page
        if len(self._pages) > MOST_PAGES_KEPT:
            del self._pages[next(iter(self._pages))]
        return page

    async def _queued(self, job: Callable[[], _Answer]) -> _Answer:
        if not self._places.acquire(blocking=False):
            raise Unavailable("busy")
        answer = self._threads.submit(job)
        answer.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(answer)

    def _call(self, work: Callable[[*_Arguments], _Answer], *arguments: *_Arguments) -> _Answer:
        try:
            return self._workers.run(work, *arguments) if self._workers else work(*arguments)
        except BrokenProcessPool as error:
            log.error("The worker for slow requests died")
            raise Unavailable("busy") from error


def _load_pages() -> None:
    import_module("citow.server.pages")
