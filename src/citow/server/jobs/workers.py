"""Worker processes. Only plain data goes to them and back: compiled classes cannot be pickled."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import TypeVar, TypeVarTuple

NICEST = 19

_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")


class Workers:
    """They start when first needed. `niceness` lowers their priority, except on Windows."""

    def __init__(self, count: int = 1, niceness: int = 0) -> None:
        # Forking a process that has threads and open connections is unsafe.
        context = multiprocessing.get_context("spawn")
        self._new_pool = partial(ProcessPoolExecutor, count, context, _start_worker, (niceness,))
        self._pool = self._new_pool()
        self._lock = threading.Lock()

    def run(self, work: Callable[[*_Arguments], _Answer], *arguments: *_Arguments) -> _Answer:
        """Waits for the answer. If a worker dies, this call fails and the next gets new ones."""
        pool = self._pool
        try:
            with _ctrl_c_blocked():
                answer = pool.submit(work, *arguments)
            return answer.result()
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool:
                    self._pool = self._new_pool()
            raise

    def stop(self) -> None:
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A worker started in this block inherits that, which covers it until `_start_worker` runs."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(niceness: int) -> None:
    # Ctrl-C reaches the whole process group, and it is for the server to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux" and niceness == NICEST:
        # Its core then counts as free, and it gives way at once rather than after its time slice.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _exit_with_server() -> None:
    """A killed server cannot stop its workers."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)
