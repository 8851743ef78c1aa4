"""A network that imitates `normal`, as a rival with other habits than the learner's own.

Self-play alone learns to count on rivals that hold each other in check. `normal` itself would be
too slow a rival: its move takes many times as long as the network's.
"""

from random import Random

import numpy as np
import torch
from torch.nn import functional

from citow.bots.network import Network, Weights, arrays, sample, word_rows
from citow.bots.normal import NormalBot
from citow.bots.observation import Batch
from citow.bots.words import Lexicon
from citow.content import builtin
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.set_up import set_up, table_rules
from citow.engine.state import State
from citow.engine.view import View
from tools.training.learner import Learner, minibatches
from tools.training.self_play import random_table

PASSES = 6
MINIBATCH = 1024
RATE = 3e-3


def imitate(weights: Weights, games: int, seed: int) -> Weights:
    """It starts from the learner's weights, which already know how to read the table."""
    lexicon, batch, chosen = Lexicon(), Batch(), []
    network = Network(weights, lexicon)
    for game in range(games):
        state = _new_game(f"{seed}/{game}")
        observer = network.observer(state)
        for at, is_normals in play(network, f"{seed}/{game}"):
            if is_normals:
                observer.observe(state, batch)
                chosen.append(at)
            run.play(state, state.moves[at])

    pupil, decisions, chosen = Learner(seed), arrays(batch), torch.tensor(chosen)
    pupil.load(weights)
    words = torch.from_numpy(word_rows(lexicon.bags))
    passes = [minibatches(len(chosen), MINIBATCH, seed + one) for one in range(PASSES)]
    steps = [rows for one in passes for rows in one]
    for step, rows in enumerate(steps):
        logits = pupil.output(decisions, rows, words).moves
        pupil.step(functional.cross_entropy(logits, chosen[rows]), RATE * (1 - step / len(steps)))
    return pupil.snapshot()


def play(network: Network, seed: str) -> list[tuple[int, bool]]:
    """A game of `normal` with the network in one seat: each move's place, and if it is normal's."""
    state, rng = _new_game(seed), Random(f"{seed}/moves")
    seat, normal = rng.choice(state.rules.gods), NormalBot(rng.getrandbits(32))
    observer, moves = network.observer(state), []
    while state.moves:
        god = run.question(state).god
        if god == seat:
            observer.observe(state, batch := Batch())
            [at] = sample(network(arrays(batch)).moves, np.array([rng.random()]))
        else:
            at = state.moves.index(normal.choose(View(state, god)))
        moves.append((at, god != seat))
        run.play(state, state.moves[at])
    return moves


def _new_game(seed: str) -> State:
    rng = Random(seed)
    rules = table_rules(*random_table(rng), builtin())
    return set_up(rules, Chance.seeded(rng.getrandbits(64)), record=False)
