"""The positions of recorded games, as arrays."""

from dataclasses import dataclass
from random import Random

import numpy as np
from fitting.self_play import Record, new_game

from citow.bots.evaluation import rounds_to_come
from citow.bots.forecast import Forecaster
from citow.bots.lookahead import after, run_to_leaf
from citow.bots.value import INPUTS, cards_held, inputs
from citow.content import builtin
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.constants import NOBODY
from citow.engine.set_up import table_rules

OWNERS = {
    card: god
    for cards in ("base", "morrslieb")
    for card, god in table_rules(GODS, {"cards": cards}, builtin()).owner.items()
    if god != NOBODY
}
CARDS = {card: at for at, card in enumerate(sorted(OWNERS))}
KEPT = 0.15  # of the decisions, and always the last turn of a round


@dataclass
class Positions:
    """One row for each, game after game."""

    game: np.ndarray
    deal: np.ndarray
    moment: np.ndarray  # the decisions made so far in its game
    inputs: np.ndarray  # by god and input
    playing: np.ndarray  # by god
    cards: np.ndarray  # by card: the use that can still be made of the copies held
    rounds: np.ndarray  # still to come
    outcome: np.ndarray  # each god's share of the win, then the Old World's

    def __getitem__(self, rows: np.ndarray) -> "Positions":
        return Positions(*(column[rows] for column in vars(self).values()))


def replay(games: list[Record]) -> Positions:
    rows = [row for number, game in enumerate(games) for row in _rows(number, game)]
    return Positions(*(np.array(column) for column in zip(*rows, strict=True)))


def _rows(number: int, game: Record) -> list[tuple]:
    random, state, forecaster = Random(number), new_game(game["deal"]), Forecaster()
    playing = [god in state.rules.gods for god in range(len(GODS))]
    rows = []
    for moment, text in enumerate(game["moves"]):
        move = run.find_move(state, text)
        if move is None:
            raise ValueError(f"Game {number} was played under other rules: {text!r} is not legal.")
        leaf = after(state, move)
        run_to_leaf(leaf, NOBODY)
        last_turn = state.phase == "summoning" and not any(leaf.power)
        if leaf.result is None and (last_turn or random.random() < KEPT):
            values = np.zeros((len(GODS), len(INPUTS)), np.float32)
            values[playing] = inputs(leaf, forecaster)
            cards = np.zeros(len(CARDS), np.float32)
            for god in leaf.rules.gods:
                for card, use in cards_held(leaf, god):
                    cards[CARDS[card]] += use
            when = (number, game["deal"], moment)
            rows.append((*when, values, playing, cards, rounds_to_come(leaf)))
        run.play(state, move)
    winners = state.result.winners
    outcome = np.array([*(god in winners for god in GODS), not winners], np.float32)
    return [(*row, outcome / outcome.sum()) for row in rows]
