"""How good a position is for one god."""

import math
from typing import Final

from citow.bots import weights
from citow.bots.features import features, rounds_to_come
from citow.bots.forecaster import Forecaster
from citow.bots.weights import Weights, default_weights
from citow.content.ids import GODS
from citow.engine.names import God
from citow.engine.state import State

VICTORY: Final = 1000.0


class Evaluator:
    """Judges states that `lookahead.run_on` has brought to rest."""

    def __init__(
        self,
        by_god: Weights | None = None,
        rivalry: float = weights.RIVALRY,
        forecaster: Forecaster | None = None,
    ) -> None:
        self.rivalry: Final = rivalry
        self.weights: Final = by_god or default_weights()
        self.forecaster: Final = forecaster or Forecaster()

    def standings(self, state: State) -> list[float]:
        """For each god in play, in god order."""
        rows = features(state, self.forecaster.forecasts(state))
        return [dot(self.weights[god], rows[at]) for at, god in enumerate(state.rules.gods)]

    def value(self, state: State, god: God) -> float:
        """Its own standing less its rivals', of whom the leaders count for most."""
        if state.result is not None:
            return VICTORY if GODS[god] in state.result.winners else -VICTORY
        standings = self.standings(state)
        seat = state.rules.gods.index(god)
        own = standings[seat]
        standings[seat] = weights.OLD_WORLD - weights.OLD_WORLD_PER_ROUND * rounds_to_come(state)
        best = max(standings)
        crowd = 0.0
        for standing in standings:
            crowd += math.exp((standing - best) / weights.LEAD)
        return own - self.rivalry * (best + weights.LEAD * math.log(crowd))


def dot(first: list[float], second: list[float]) -> float:
    total = 0.0
    for at, value in enumerate(first):
        total += value * second[at]
    return total
