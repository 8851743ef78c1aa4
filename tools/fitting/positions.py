"""The positions of recorded games, as arrays."""

from dataclasses import dataclass
from random import Random

import numpy as np
from fitting.self_play import set_up

from citow.bots.features import rounds_to_come
from citow.bots.forecaster import Forecaster
from citow.bots.inputs import INPUTS, inputs, time_left
from citow.bots.lookahead import after, run_on
from citow.content import builtin
from citow.content.ids import GODS
from citow.engine import flow
from citow.engine.names import NOBODY

UPGRADES = sorted({card for cards in builtin().upgrades.values() for card in cards})
KEPT = 0.2  # of the decisions, and always the last turn of a round


@dataclass
class Positions:
    """One row for each, game after game."""

    game: np.ndarray
    moment: np.ndarray  # the decisions made so far in its game
    inputs: np.ndarray  # by god and input
    playing: np.ndarray  # by god
    upgrades: np.ndarray  # by god and upgrade: the time left to use it, if it is held
    rounds: np.ndarray  # still to come
    outcome: np.ndarray  # each god's share of the win, then the Old World's

    def __getitem__(self, rows: np.ndarray) -> "Positions":
        return Positions(*(column[rows] for column in vars(self).values()))


def replay(games: dict[int, list[str]]) -> Positions:
    rows = [row for number, moves in games.items() for row in _rows(number, moves)]
    return Positions(*(np.array(column) for column in zip(*rows, strict=True)))


def _rows(number: int, moves: list[str]) -> list[tuple]:
    random, state, forecaster = Random(number), set_up(number), Forecaster()
    playing = [god in state.rules.gods for god in range(len(GODS))]
    rows = []
    for moment, text in enumerate(moves):
        move = flow.find_move(state, text)
        if move is None:
            raise ValueError(f"Game {number} was played under other rules: {text!r} is not legal.")
        rest = after(state, move)
        run_on(rest, NOBODY)
        last_turn = state.phase == "summoning" and not any(rest.power)
        if rest.result is None and (last_turn or random.random() < KEPT):
            values = np.zeros((len(GODS), len(INPUTS)), np.float32)
            values[playing] = inputs(rest, forecaster)
            upgrades = np.zeros((len(GODS), len(UPGRADES)), np.float32)
            for god, cards in enumerate(rest.upgrades):
                upgrades[god, [UPGRADES.index(card) for card in cards]] = time_left(rest)
            rows.append((number, moment, values, playing, upgrades, rounds_to_come(rest)))
        flow.play(state, move)
    winners = state.result.winners
    outcome = np.array([*(god in winners for god in GODS), not winners], np.float32)
    return [(*row, outcome / outcome.sum()) for row in rows]
