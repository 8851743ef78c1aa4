"""What a god's actions have gained in playouts: in just such a region, and in any like it."""

from typing import Final

from citow.bots.forecast import Forecast
from citow.engine.figures import Figure
from citow.engine.names import REGION_COUNT, God, Region
from citow.engine.state import State

# What is expected of an action never tried, and how a hunch grows each time it is consulted.
FIRST_HUNCH: Final = 1.5
CURIOSITY: Final = 0.04

_SITUATIONS: Final = 6


def situation(state: State, god: God, region: Region) -> int:
    """The region, whether the god has 0, 1 or more figures there, and whether a rival has any."""
    own = rivals = 0
    for figure in state.figures[region]:
        if figure.god == god:
            own += 1
        else:
            rivals = 1
    return region * _SITUATIONS + 2 * min(own, 2) + rivals


class Memory:
    """An action is a card or a kind of figure. A forecast stands for all that is in a region."""

    def __init__(self) -> None:
        self.gains: Final[dict[Forecast, dict[str, float]]] = {}
        self.losses: Final[dict[tuple[Forecast, Figure], float]] = {}  # of taking a figure away
        self._hunches: Final[dict[str, list[float]]] = {}

    def hunches(self, action: str) -> list[float]:
        """By `situation`."""
        found = self._hunches.get(action)
        if found is None:
            found = self._hunches[action] = [FIRST_HUNCH] * (REGION_COUNT * _SITUATIONS)
        return found


class Place:
    """What is remembered of one region as it now stands."""

    def __init__(self, memory: Memory, forecast: Forecast, situation: int) -> None:
        self.gains: Final = memory.gains.setdefault(forecast, {})
        self._memory: Final = memory
        self._situation: Final = situation

    def hunch(self, action: str) -> float:
        hunches = self._memory.hunches(action)
        hunches[self._situation] += CURIOSITY
        return hunches[self._situation]

    def learn(self, action: str, gain: float) -> None:
        self.gains[action] = gain
        hunches = self._memory.hunches(action)
        hunches[self._situation] = 0.3 * hunches[self._situation] + 0.7 * gain
