"""The fitted value function: each god's chance of winning, as learned from self-play."""

import math
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Final

from citow.bots.evaluation import dot, features, rounds_to_come
from citow.bots.forecast import Forecast, Forecaster, counter_gap
from citow.bots.weights import WEIGHTS, Factors, default_weights
from citow.content.ids import GODS
from citow.engine.board import attack, unruined
from citow.engine.constants import ALL_REGIONS, CULTIST, GOD_COUNT, God
from citow.engine.state import State

# These features come a second time, multiplied by the share of the game that is left.
_TIMED: Final = ("vp", "dial", "dial_race", "power", "claims", "holdings", "army", "upgrades")
_TIMED_AT: Final = [list(WEIGHTS).index(name) for name in _TIMED]
_DIAL_AT: Final = list(WEIGHTS).index("dial")
_RACE_AT: Final = list(WEIGHTS).index("dial_race")
_POWER_AT: Final = list(WEIGHTS).index("power")
_NORMAL: Final = default_weights()
_USUAL_ROUNDS: Final = 6
_USUAL_GAP: Final = 2.0

INPUTS: Final = (
    *WEIGHTS,
    *[f"early_{name}" for name in _TIMED],
    "constant",
    "time_left",
    "last_round",
    "dial_slack",  # steps to spare, if it turned twice in every round to come
    "vp_pace",  # the VP that it needs in each round to come
    "cultists",  # in unruined regions, like the next two
    "attack",
    "regions",
    "hand",
    "rivals_power",
    "ruins",
    "last_word",  # the turns that it can still take when every rival is spent
    "counter_sites",  # the regions where it could earn a counter, less for the dearer ones
    "counter_sites_in_race",
    "counter_regions",  # where it is expected to earn one, up to two
    "placed",  # the corruption that it is expected to place where no ruin falls
    "losses",
    "besieged",  # its figures that will outlive the round beside a rival's dice
    "standing",  # by `normal`'s weights
    "early_standing",
)


def time_left(state: State) -> float:
    return rounds_to_come(state) / _USUAL_ROUNDS


def cards_held(state: State, god: God) -> list[tuple[str, float]]:
    """Its upgrades and its hand, each with how much use can still be made of it."""
    early = time_left(state)
    playable = 1.0 if early or state.power[god] else 0.0
    upgrades = [(card, early) for card in state.upgrades[god]]
    return upgrades + [(card, playable) for card in state.hands[god]]


def inputs(state: State, forecaster: Forecaster) -> list[list[float]]:
    """For each god in play, in god order. The state is a leaf."""
    forecasts = forecaster.forecasts(state)
    rows = features(state, forecasts)
    rounds, early = rounds_to_come(state), time_left(state)
    future = 1.0 if rounds else 0.0
    cultists, dice, regions = [0] * GOD_COUNT, [0] * GOD_COUNT, [0] * GOD_COUNT
    powers = [row[_POWER_AT] for row in rows]
    placements = _placements(state, forecasts)
    whole = unruined(state)
    for region in whole:
        for figure in state.figures[region]:
            cultists[figure.god] += figure.kind == CULTIST
            dice[figure.god] += attack(state, figure)
            regions[figure.god] |= 1 << region
    for seat, god in enumerate(state.rules.gods):
        row, placement = rows[seat], placements[seat]
        rivals = powers[:seat] + powers[seat + 1 :]
        standing = dot(_NORMAL[god], row)
        steps_left = len(state.rules.sheets[god].dial) - 1 - row[_DIAL_AT]
        row += [early * row[at] for at in _TIMED_AT]
        row += [
            1.0,
            early,
            1.0 - future,
            max(-1.5, min(3.0, 2.0 * rounds - steps_left)),
            min(25.0, max(0.0, state.rules.winning_vp - row[0]) / (rounds + 0.5)),
            future * cultists[god],
            future * dice[god],
            future * regions[god].bit_count(),
            future * len(state.hands[god]),
            sum(rivals),
            float(len(state.ruins) - len(whole)),
            max(0.0, powers[seat] - max(rivals)),
            future * placement.counter_sites,
            future * placement.counter_sites * row[_RACE_AT],
            future * min(2.0, placement.counter_regions),
            future * placement.placed,
            future * placement.losses,
            future * placement.besieged,
            standing,
            early * standing,
        ]
    return rows


class _Placement:
    """How one god is placed for the next round."""

    def __init__(self) -> None:
        self.counter_sites = self.counter_regions = 0.0
        self.placed = self.losses = self.besieged = 0.0


def _placements(state: State, forecasts: list[Forecast]) -> list[_Placement]:
    placements = [_Placement() for _ in state.rules.gods]
    for region in ALL_REGIONS:
        lasting = 1.0 - forecasts[region].ruin_chance
        for seat, placement in enumerate(placements):
            gap = counter_gap(state, state.rules.counter_rules[seat], region, 0.0, _USUAL_GAP)
            ease = _USUAL_GAP / max(gap, _USUAL_GAP)
            placement.counter_sites += lasting * ease * ease
        figures = state.figures[region]
        for share in forecasts[region].shares:
            placement = placements[share.seat]
            placement.counter_regions += lasting * share.counter_chance
            placement.placed += lasting * share.placed
            placement.losses += share.losses
            dice = sum([attack(state, one) for one in figures if one.god != share.god])
            placement.besieged += lasting * min(share.army, dice / 2)
    return placements


# The log-odds that stand for a game that is won.
CERTAIN: Final = 8.0


class ValueFunction:
    """The chances of the gods and of the Old World are the softmax of their scores."""

    def __init__(self, fitted: dict[str, Any]) -> None:
        self._weights: Final[list[list[float]]] = [
            [fitted["weights"][name][god] for name in INPUTS] for god in range(len(GODS))
        ]
        self.factors: Final[list[Factors]] = [
            {group: factors[god] for group, factors in fitted["factors"].items()}
            for god in range(len(GODS))
        ]
        self._cards: Final[dict[str, float]] = fitted["cards"]
        self._old_world: Final[list[float]] = fitted["old_world"]  # by rounds to come
        self._units: Final = [Unit(unit) for unit in fitted.get("units", [])]

    def value(self, state: State, god: God, forecaster: Forecaster) -> float:
        """The log-odds that the god wins, at a leaf."""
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
    """One of a hidden layer, which all gods share. The shipped weights have none."""

    def __init__(self, fitted: dict[str, Any]) -> None:
        self.weights: Final[list[float]] = fitted["weights"]
        self.bias: Final[list[float]] = fitted["bias"]  # by god
        self.output: Final[float] = fitted["output"]


@cache
def fitted_value() -> ValueFunction:
    return ValueFunction(
        tomllib.loads(files("citow.bots").joinpath("value.toml").read_text("utf-8"))
    )
