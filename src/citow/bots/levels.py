"""The bots by name."""

import random
from typing import Final

from citow.engine import flow
from citow.engine.moves import Move
from citow.engine.names import ALL_REGIONS
from citow.engine.phases.corruption import domination
from citow.engine.view import View

LEVELS: Final = ("random", "normal")


class Bot:
    def __init__(self, seed: int | None) -> None:
        self.random = random.Random(seed)

    def choose(self, view: View) -> Move:
        raise NotImplementedError


class RandomBot(Bot):
    def choose(self, view: View) -> Move:
        return self.random.choice(view.moves)


class NormalBot(Bot):
    def choose(self, view: View) -> Move:
        world = view.sample(self.random.getrandbits(32))

        def presence(move: Move) -> float:
            state = world.copy()
            flow.play(state, move)
            values = [domination(state, region)[view.god] for region in ALL_REGIONS]
            return sum([min(value, 4) ** 2 for value in values]) + self.random.random()

        return max(view.moves, key=presence)


def make_bot(name: str, seed: int | None = None) -> Bot:
    if name not in LEVELS:
        raise ValueError(f"There is no bot {name!r}. Choose from {', '.join(LEVELS)}.")
    return RandomBot(seed) if name == "random" else NormalBot(seed)
