"""What every bot is, and the simplest one."""

from random import Random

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
