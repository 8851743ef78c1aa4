"""Computer players. A bot is given a `View` and nothing else, so it cannot see a secret."""

from typing import Final

from citow.bots.base import Bot, RandomBot
from citow.bots.easy import EasyBot
from citow.bots.hard import HardBot
from citow.bots.normal import NormalBot

__all__ = ["LEVELS", "Bot", "make_bot"]


LEVELS: Final = ("random", "easy", "normal", "hard")


def make_bot(
    name: str,
    seed: int | None = None,
    *,
    think_ms: int | None = None,
    iterations: int | None = None,
) -> Bot:
    """The budgets are for each of `hard`'s moves. No other level searches, so they ignore them."""
    if name not in LEVELS:
        raise ValueError(f"There is no bot {name!r}. Choose from {', '.join(LEVELS)}.")
    if name == "hard":
        return HardBot(seed, think_ms, iterations)
    if name == "easy":
        return EasyBot(seed)
    return RandomBot(seed) if name == "random" else NormalBot(seed)
