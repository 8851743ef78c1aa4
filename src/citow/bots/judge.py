"""The fitted evaluation: each god's chance of winning, as learned from self-play."""

import math
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Final

from citow.bots.evaluation import dot
from citow.bots.features import rounds_to_come
from citow.bots.forecaster import Forecaster
from citow.bots.inputs import INPUTS, cards_held, inputs
from citow.bots.taste import Taste
from citow.content.ids import GODS
from citow.engine.names import God
from citow.engine.state import State

# The log-odds that stand for a game that is won.
CERTAIN: Final = 8.0


class Judge:
    """The chances of the gods and of the Old World are the softmax of their scores."""

    def __init__(self, fitted: dict[str, Any]) -> None:
        self._weights: Final[list[list[float]]] = [
            [fitted["weights"][name][god] for name in INPUTS] for god in range(len(GODS))
        ]
        self.tastes: Final[list[Taste]] = [
            {trait: factors[god] for trait, factors in fitted["tastes"].items()}
            for god in range(len(GODS))
        ]
        self._cards: Final[dict[str, float]] = fitted["cards"]
        self._old_world: Final[list[float]] = fitted["old_world"]  # by rounds to come
        self._units: Final = [Unit(unit) for unit in fitted.get("units", [])]

    def value(self, state: State, god: God, forecaster: Forecaster) -> float:
        """The log-odds that the god wins, for a state at rest."""
        if state.result is not None:
            return CERTAIN if GODS[god] in state.result.winners else -CERTAIN
        rows, gods = inputs(state, forecaster), state.rules.gods
        scores = [self._score(state, one, rows[seat]) for seat, one in enumerate(gods)]
        own = scores.pop(gods.index(god))
        scores.append(self._old_world[min(rounds_to_come(state), len(self._old_world) - 1)])
        best = max(scores)
        odds = own - best - math.log(sum([math.exp(score - best) for score in scores]))
        return CERTAIN * math.tanh(odds / CERTAIN)

    def _score(self, state: State, god: God, row: list[float]) -> float:
        score = dot(self._weights[god], row)
        for card, use in cards_held(state, god):
            score += use * self._cards.get(card, 0.0)
        for unit in self._units:
            score += unit.output * math.tanh(unit.bias[god] + dot(unit.weights, row))
        return score


class Unit:
    """One of a hidden layer, which all gods share. Only a judge that is on trial has one."""

    def __init__(self, fitted: dict[str, Any]) -> None:
        self.weights: Final[list[float]] = fitted["weights"]
        self.bias: Final[list[float]] = fitted["bias"]  # by god
        self.output: Final[float] = fitted["output"]


@cache
def fitted_judge() -> Judge:
    return Judge(tomllib.loads(files("citow.bots").joinpath("judge.toml").read_text("utf-8")))
