"""What every bot is, the simplest one, and how long one may think."""

from random import Random
from time import thread_time
from typing import Final

from mypy_extensions import mypyc_attr

from citow.engine.moves import Move
from citow.engine.view import View


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    def __init__(self, seed: int | None) -> None:
        self.random = Random(seed)

    def choose(self, view: View) -> Move:
        """One of `view.moves`."""
        raise NotImplementedError


class RandomBot(Bot):
    def choose(self, view: View) -> Move:
        return self.random.choice(view.moves)


THINK_MS: Final = 1000


class Budget:
    """For one decision, from now. With both limits the first that is reached ends it.

    Time is this thread's CPU time, so a busy machine makes a bot slower and not weaker.
    """

    def __init__(self, think_ms: int | None, iterations: int | None) -> None:
        if think_ms is None and iterations is None:
            think_ms = THINK_MS
        self._deadline: Final = None if think_ms is None else thread_time() + think_ms / 1000
        self._iterations = iterations

    def out_of_time(self) -> bool:
        return self._deadline is not None and thread_time() >= self._deadline

    def take(self, iterations: int) -> int:
        """How many of so many more may be made."""
        if self.out_of_time():
            return 0
        if self._iterations is not None:
            iterations = min(iterations, self._iterations)
            self._iterations -= iterations
        return iterations
