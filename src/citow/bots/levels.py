"""The bots by name."""

from typing import Final

from citow.bots.base import Bot, RandomBot
from citow.bots.normal import NormalBot

LEVELS: Final = ("random", "normal")


def make_bot(
    name: str,
    seed: int | None = None,
    *,
    think_ms: int | None = None,
    iterations: int | None = None,
) -> Bot:
    """The budgets are for a level that searches. `random` and `normal` do not, and ignore them."""
    if name not in LEVELS:
        raise ValueError(f"There is no bot {name!r}. Choose from {', '.join(LEVELS)}.")
    return RandomBot(seed) if name == "random" else NormalBot(seed)
