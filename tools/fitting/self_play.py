"""Quick games between bots of varied factors, who now and then try something else."""

from random import Random
from typing import TypedDict

import numpy as np

from citow.bots.evaluation import Evaluator
from citow.bots.normal import NormalBot
from citow.bots.policy import likely_answer
from citow.bots.rollout import Rollout
from citow.bots.weights import GROUPS, weights_for
from citow.content import builtin
from citow.content.ids import BASE_GODS, GODS
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.constants import WINNING_VP
from citow.engine.phases.end import ChooseUpgrade
from citow.engine.phases.hits import AssignHits
from citow.engine.phases.summoning import Turn
from citow.engine.set_up import set_up, table_rules
from citow.engine.state import State
from citow.engine.view import View

# Deals take these tables in turn.
TABLES = [
    (BASE_GODS, "base"),
    (GODS, "base"),
    (BASE_GODS, "base"),
    (GODS, "base"),
    (BASE_GODS, "base"),
    (GODS, "morrslieb"),
]
UNTRIED = 5
STRAY = {Turn: 0.01, ChooseUpgrade: 0.6}  # the chance of a random answer


class Record(TypedDict):
    deal: int
    moves: list[str]
    won: list[bool]  # by god in play, like the next
    way: list[float]  # the share of the way to a victory, on points or on the dial


def new_game(deal: int) -> State:
    gods, cards = TABLES[deal % len(TABLES)]
    rules = table_rules(gods, {"cards": cards}, builtin())
    return set_up(rules, Chance(f"fitting-{deal}"), record=False)


def play_series(games: list[tuple[int, np.ndarray]]) -> list[Record]:
    """Each game is a deal and the factors, by god and group. Rollouts learn through a series."""
    rollout = Rollout([Evaluator()] * len(GODS), UNTRIED)
    return [_play(deal, factors, rollout) for deal, factors in games]


def _play(deal: int, factors: np.ndarray, rollout: Rollout) -> Record:
    random, state, moves = Random(deal), new_game(deal), []
    gods = state.rules.gods
    weights = [
        weights_for(god, dict(zip(GROUPS, factors[god].tolist(), strict=True))) for god in gods
    ]
    rollout.forget()
    evaluator = rollout.evaluators[0]  # all gods share it, and each brings its own weights
    normal = NormalBot(deal, evaluator)
    while (asked := run.question(state)) is not None:
        evaluator.weights[:] = weights[asked.god]
        if random.random() < STRAY.get(type(asked), 0.0):
            move = random.choice(state.moves)
        elif isinstance(asked, Turn):
            move = rollout.take_turn(state).move
        elif isinstance(asked, AssignHits):
            move = likely_answer(state, asked, list(state.moves))
        else:
            move = normal.choose(View(state, asked.god))
        moves.append(move.text)
        run.play(state, move)
    steps = [len(sheet.dial) - 1 for sheet in state.rules.sheets]
    way = [max(state.vp[god] / WINNING_VP, state.dial[god] / steps[god]) for god in gods]
    won = [GODS[god] in state.result.winners for god in gods]
    return Record(deal=deal, moves=moves, won=won, way=way)
