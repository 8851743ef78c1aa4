"""What the fitted evaluation is told of each god: `normal`'s features and a few more."""

from typing import Final

from citow.bots.evaluation import dot
from citow.bots.features import features, rounds_to_come
from citow.bots.forecaster import Forecaster
from citow.bots.weights import WEIGHTS, default_weights
from citow.engine.board import attack, unruined
from citow.engine.names import CULTIST, GOD_COUNT, WINNING_VP
from citow.engine.state import State

# These features come a second time, multiplied by the share of the game that is left.
_TIMED: Final = ("vp", "dial", "dial_race", "power", "claims", "holdings", "army", "upgrades")
_TIMED_AT: Final = [list(WEIGHTS).index(name) for name in _TIMED]
_DIAL_AT: Final = list(WEIGHTS).index("dial")
_POWER_AT: Final = list(WEIGHTS).index("power")
_NORMAL: Final = default_weights()
_USUAL_ROUNDS: Final = 6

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
    "standing",  # by `normal`'s weights
    "early_standing",
)


def time_left(state: State) -> float:
    return rounds_to_come(state) / _USUAL_ROUNDS


def inputs(state: State, forecaster: Forecaster) -> list[list[float]]:
    """For each god in play, in god order. The state is at rest, as for an `Evaluator`."""
    rows = features(state, forecaster.forecasts(state))
    rounds, early = rounds_to_come(state), time_left(state)
    future = 1.0 if rounds else 0.0
    cultists, dice, regions = [0] * GOD_COUNT, [0] * GOD_COUNT, [0] * GOD_COUNT
    power = sum([row[_POWER_AT] for row in rows])
    whole = unruined(state)
    for region in whole:
        for figure in state.figures[region]:
            cultists[figure.god] += figure.kind == CULTIST
            dice[figure.god] += attack(state, figure)
            regions[figure.god] |= 1 << region
    for seat, god in enumerate(state.rules.gods):
        row = rows[seat]
        standing = dot(_NORMAL[god], row)
        steps_left = len(state.rules.sheets[god].dial) - 1 - row[_DIAL_AT]
        row += [early * row[at] for at in _TIMED_AT]
        row += [
            1.0,
            early,
            1.0 - future,
            max(-1.5, min(3.0, 2.0 * rounds - steps_left)),
            min(25.0, max(0.0, WINNING_VP - row[0]) / (rounds + 0.5)),
            future * cultists[god],
            future * dice[god],
            future * regions[god].bit_count(),
            future * len(state.hands[god]),
            power - row[_POWER_AT],
            float(len(state.ruins) - len(whole)),
            standing,
            early * standing,
        ]
    return rows
