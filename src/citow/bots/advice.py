"""What `hard` thinks of a player's moves."""

from typing import NamedTuple

from citow.bots.hard import HardBot
from citow.engine.moves import Move
from citow.engine.view import View


class Advice(NamedTuple):
    move: Move
    value: float  # roughly in log-odds of winning; only differences within one list mean anything


def best_moves(
    view: View, think_ms: int | None = None, iterations: int | None = None
) -> list[Advice]:
    """The most promising of `view.moves`, best first. None unless the view's god is to move."""
    if not view.moves:
        return []
    return [Advice(one.move, one.worth) for one in HardBot(0, think_ms, iterations).rank(view)]
