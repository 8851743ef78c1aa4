"""What every bot is, the simplest one, and how long one may think."""

from random import Random
from time import thread_time
from typing import Final

from citow.engine.moves import Move
from citow.engine.view import View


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
        self._iterations: Final = iterations
        self._begun = 0

    def out_of_time(self) -> bool:
        return self._deadline is not None and thread_time() >= self._deadline

    def begin_iteration(self) -> bool:
        """Whether one more may be made."""
        self._begun += 1
        within = self._iterations is None or self._begun <= self._iterations
        return within and not self.out_of_time()
