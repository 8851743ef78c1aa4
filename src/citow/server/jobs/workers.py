"""The processes in which bots think."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from citow.server.jobs.tasks import start_worker

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class Workers:
    def __init__(self, count: int) -> None:
        self.count = count
        self._pool = self._new_pool()
        self._lock = threading.Lock()

    def run(
        self,
        work: Callable[_Arguments, _Answer],
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> _Answer:
        """Waits for the answer. If a worker dies, this call fails and the next gets new ones."""
        pool = self._pool
        try:
            with _deaf_to_ctrl_c():
                answer = pool.submit(work, *arguments, **keywords)
            return answer.result()
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool:
                    self._pool = self._new_pool()
            raise

    def stop(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        # Forking a process that has threads and open connections is unsafe.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self.count, context, initializer=start_worker)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A worker started in this block inherits that, which covers it until `start_worker` runs."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
