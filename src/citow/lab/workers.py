"""Where games are played: in this process, in others on this machine, or on a Dask cluster."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

import loky

from citow.lab import LabError, needs_extra, one_line, own_bots

Work = Callable[[], Any]

CONNECT_SECONDS: Final = 10
# Lets the processes of a command that was killed outright end by themselves.
IDLE_SECONDS: Final = 60
RECOUNT_SECONDS: Final = 5


@dataclass(frozen=True)
class Workers:
    count: Callable[[], int]  # how many there are now; 0 if the caller does the work itself
    start: Callable[[Work], Work]  # gives a function that waits for the result


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers(lambda: 0, lambda work: work)
        return
    # Ctrl-C reaches the whole process group, and it is for the command to act on it.
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = loky.ProcessPoolExecutor(jobs, timeout=IDLE_SECONDS, initializer=ignore_ctrl_c)
    try:
        handler = ignore_ctrl_c()  # inherited, so it covers the processes while they start too
        pool.submit(int)
        signal.signal(signal.SIGINT, handler)
        yield Workers(lambda: jobs, lambda work: pool.submit(work).result)
    except loky.BrokenProcessPool as error:
        raise LabError("A worker process died. Did a bot end it, or memory run out?") from error
    finally:
        pool.shutdown(kill_workers=True)


def _workers_of(client: Any) -> Workers:
    @lru_cache(maxsize=1)
    def count(_period: float) -> int:
        """Workers may come and go. With none, batches wait for the first."""
        return max(1, len(_on_cluster(client.nthreads)))

    def start(work: Work) -> Work:
        future = _on_cluster(partial(client.submit, work, pure=False))
        return partial(_on_cluster, future.result)

    return Workers(lambda: count(time.monotonic() // RECOUNT_SECONDS), start)


@contextmanager
def cluster(address: str, folder: Path) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError as error:
        raise LabError(needs_extra("--scheduler", "dask")) from error
    if not address.strip():  # Dask would take that as leave to pick or start a cluster
        raise LabError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # failures get one line of ours
    connect: Any = Client
    try:
        asyncio.run(asyncio.wait_for(_greet(address), CONNECT_SECONDS))
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # a bad address fails in many ways
        raise LabError(
            f"No Dask scheduler answers at {address!r}: {one_line(error)}. "
            "Its address is like tcp://127.0.0.1:8786, and is not its dashboard's."
        ) from error
    with client:
        ours = version("citow")
        versions = _on_cluster(partial(client.run, version, "citow"))
        if not versions:
            print("citow: the cluster has no worker yet. Waiting for one.", file=sys.stderr)
        for worker, theirs in versions.items():
            if theirs != ours:
                raise LabError(f"The worker at {worker} has citow {theirs}, and this is {ours}.")
        _on_cluster(partial(client.run, own_bots.forget, folder))
        yield _workers_of(client)


async def _greet(address: str) -> None:
    """A client would wait for ever for the handshake of something that is no scheduler."""
    import distributed

    dask: Any = distributed  # much of it is untyped
    secured = dask.Security().get_connection_args("client")
    connection = await dask.comm.connect(address, **secured)
    connection.abort()


def _on_cluster(call: Work) -> Any:
    try:
        return call()
    except Exception as error:
        raise LabError(f"The Dask cluster failed: {one_line(error)}.") from error
