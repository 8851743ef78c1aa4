"""Computer players. A bot is given a `View` and nothing else, so it cannot see a secret."""

from citow.bots.base import Bot
from citow.bots.levels import LEVELS, make_bot

__all__ = ["LEVELS", "Bot", "make_bot"]
