"""Dice as a few equally likely grades of luck, so that a forecast needs no rolling."""

from functools import cache
from typing import Final

GRADES: Final = 4
ALL_GRADES: Final = tuple(range(GRADES))
# A hit and a miss by turns, for the few dice that are not worth branching on.
AVERAGE_DICE: Final = (5, 2) * 12
_LONGEST_RUN_OF_SIXES: Final = 6


@cache
def hits_by_luck(dice: int, exploding: bool) -> tuple[int, ...]:
    """The hits that so many dice score at each grade, worst first."""
    chances = [1.0]
    for _ in range(dice):
        chances = _together(chances, _one_die(exploding))
    found: list[int] = []
    at_most = 0.0
    for hits, chance in enumerate(chances):
        at_most += chance
        while len(found) < GRADES and at_most > (len(found) + 0.5) / GRADES:
            found.append(hits)
    return tuple(found)


def _one_die(exploding: bool) -> list[float]:
    """The chance of each number of hits (B4)."""
    if not exploding:
        return [1 / 2, 1 / 2]
    return [1 / 2, *[5 / 12 / 6**sixes for sixes in range(_LONGEST_RUN_OF_SIXES)]]


def _together(first: list[float], second: list[float]) -> list[float]:
    chances = [0.0] * (len(first) + len(second) - 1)
    for hits, chance in enumerate(first):
        for more, other in enumerate(second):
            chances[hits + more] += chance * other
    return chances
