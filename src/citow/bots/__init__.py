"""Computer players. A bot is given a `View` and nothing else, so it cannot see a secret."""

from typing import Final

from citow.bots.base import Bot, RandomBot
from citow.bots.easy import EasyBot
from citow.bots.normal import NormalBot

__all__ = ["LEVELS", "Bot", "make_bot"]


LEVELS: Final = ("random", "easy", "normal", "strong", "hard")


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
    for limit, given in (("think_ms", think_ms), ("iterations", iterations)):
        if given is not None and (not isinstance(given, int) or given < 0):
            raise ValueError(f"{limit} must be a whole number, 0 or more, and not {given!r}.")
    if name in ("strong", "hard"):
        # Importing NumPy takes longer than many a command that has no use for it.
        from citow.bots.hard import HardBot, StrongBot

        return HardBot(seed, think_ms, iterations) if name == "hard" else StrongBot(seed)
    return {"random": RandomBot, "easy": EasyBot, "normal": NormalBot}[name](seed)
