"""A finished game in the hard bot's judgement: who stood to win, and what a god's moves cost."""

import math
from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Final, NamedTuple

import numpy as np

from citow.bots.network import Network, arrays, outcome, shipped_weights, softmax
from citow.bots.observation import Batch
from citow.bots.policy import likely_answer
from citow.bots.rollout import Rollouts
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.constants import NOBODY, God
from citow.engine.moves import Move
from citow.engine.state import State
from citow.engine.statements import Prompt
from citow.engine.view import View

Chances = dict[str, float]

# The network reads the mover's hand, so a position is judged with so many made-up ones.
HANDS: Final = 4

MOST_COSTLY: Final = 3
MOST_JUDGED: Final = 120  # more than a god makes in a game with the built-in cards
# Each move is first compared with so many others, in a few worlds. The likeliest mistakes are
# then played out anew, since the first figure for the worst of many is mostly luck.
ALTERNATIVES: Final = 5
LAST_ALTERNATIVES: Final = 15
FIRST_WORLDS: Final = 3
SUSPECTS: Final = 7
WORLDS: Final = 32
LEAST_COST: Final = 0.02
DEVIATIONS: Final = 2.0  # a cost must be so many standard errors


def win_chances(states: Sequence[State]) -> list[Chances]:
    """In each state, by what a spectator knew then. What they leave of 1 is the Old World's."""
    network = Network(shipped_weights())
    return [_chances(network, View(state, NOBODY)) for state in states]


def _chances(network: Network, view: View) -> Chances:
    batch, observer, rows = Batch(), network.observer(view.state), []
    for world in map(view.sample, range(HANDS)):
        run.until(world, run.CHOICE)
        ended = world.copy()
        if world.phase in ("corruption", "end"):  # no die is left to change who wins this round
            run.until(ended, run.ROUND, likely_answer)
        if ended.result is None:
            observer.observe(world, batch)
        else:
            rows.append(outcome(ended)[: NOBODY + 1])
    if batch.gods:
        rows += softmax(network(arrays(batch)).winners).tolist()
    mean = np.mean(rows, axis=0)
    return {GODS[god]: float(mean[god]) for god in view.state.rules.gods}


class Choice(NamedTuple):
    version: int  # of the game before the move
    state: State
    move: str


class CostlyMove(NamedTuple):
    choice: Choice
    prompt: Prompt | None
    made: Move
    better: Move
    # The god's chance of winning after each.
    with_made: float
    with_better: float


def costliest_moves(choices: Sequence[Choice], god: God) -> list[CostlyMove]:
    """The costliest first. Each is judged by what the god knew, and not by how the dice fell."""
    network, random = Network(shipped_weights()), Random(0)
    suspects = []
    for choice in choices[-MOST_JUDGED:]:
        view = _as_known(choice, god)
        made = next((move for move in view.moves if move.text == choice.move), None)
        if made is not None and len(view.moves) > 1:
            rollouts = Rollouts(network, view, random)
            loss, better = _first_look(rollouts, made, ALTERNATIVES)
            if rollouts.may_end:  # rollouts are short then, and a long shot may be the only hope
                loss, better = _first_look(rollouts, made, LAST_ALTERNATIVES)
            suspects.append((loss, choice, rollouts, made, better))
    suspects.sort(key=lambda suspect: -suspect[0])

    found = []
    for _, choice, rollouts, made, better in suspects[:SUSPECTS]:
        own, other = rollouts.run([made, better], WORLDS)[..., god].T
        costs = other - own
        if costs.mean() >= max(LEAST_COST, DEVIATIONS * costs.std() / math.sqrt(WORLDS)):
            means = float(own.mean()), float(other.mean())
            found.append(CostlyMove(choice, rollouts.view.prompt, made, better, *means))
    return sorted(found, key=lambda one: one.with_made - one.with_better)[:MOST_COSTLY]


def _first_look(rollouts: Rollouts, made: Move, alternatives: int) -> tuple[float, Move]:
    """The best of the moves that the network likes most, and what it seems to gain."""
    view = rollouts.view
    liked = (view.moves[at] for at in np.argsort(-rollouts.glance.moves[0]))
    moves = [made, *islice((move for move in liked if move != made), alternatives)]
    own, *others = rollouts.run(moves, FIRST_WORLDS)[..., view.god].mean(axis=0)
    return float(max(others) - own), moves[1 + int(np.argmax(others))]


def _as_known(choice: Choice, god: God) -> View:
    """Of a real hand only the card that was played is known, so no other is ever advised."""
    view = View(choice.state, god)
    if not choice.state.holds_real_cards(god):
        return view
    world = view.sample(0)
    cards = [*world.hands[god], *world.decks[god]]
    used = {move.card for move in view.moves if move.text == choice.move}.intersection(cards)
    for card in used:
        cards.remove(card)
    world.hands[god], world.decks[god] = tuple(used), tuple(cards)
    world.moves = tuple(run.moves(world))
    return View(world, god)
