"""Ctrl-C, allowed to strike only where it loses nothing but unfinished games."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

T = TypeVar("T")


def _stops() -> list[signal.Signals]:
    """A closed terminal is one, but not on Windows, nor under `nohup`."""
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stops.append(signal.SIGHUP)
    return stops


class Interruption:
    """Within this context a stop is put off, except in `allowed`."""

    def __init__(self) -> None:
        self._asked = self._allowed = False

    def __enter__(self) -> Self:
        self._handlers = {number: signal.signal(number, self._ask) for number in _stops()}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._allowed = True
        try:
            if self._asked:
                raise KeyboardInterrupt
            yield
        finally:
            self._allowed = False

    def between(self, items: Iterator[T]) -> Iterator[T]:
        """Stops while waiting for an item, and never while the caller is busy with one."""
        while True:
            with self.allowed():
                item = next(items, None)
            if item is None:
                return
            yield item

    def _ask(self, *_: object) -> None:
        self._asked = True
        if self._allowed:
            raise KeyboardInterrupt
