"""The moves that `hard` weighs."""

from random import Random
from typing import Final

from citow.bots.lookahead import Lookahead, Trial
from citow.bots.normal import best_looking, candidates
from citow.bots.playout import Playout
from citow.engine.flow import question
from citow.engine.moves import Move
from citow.engine.phases.summoning import Turn
from citow.engine.state import State
from citow.engine.view import View

# Only so many moves are weighed, and so many of them with one card or kind of figure.
CONTENDERS: Final = 16
ALIKE: Final = 4


def shortlist(
    view: View, state: State, look: Lookahead, playout: Playout, random: Random
) -> list[Trial]:
    """The habitual move, and then the others by the god's own evaluation. `state` fits `view`."""
    habit = best_looking(view, look.evaluator, random)
    asked = question(state)
    if isinstance(asked, Turn):
        every = len(view.moves)
        trials = _varied(playout.try_moves(state, asked, every, every))
    else:
        trials = [look.follow(state, move) for move in view.moves]
        trials.sort(key=lambda trial: -trial.value)
    others = [trial for trial in trials if trial.move != habit]
    return [look.follow(state, habit), *others[: CONTENDERS - 1]]


def long_shots(view: View, state: State, look: Lookahead, listed: list[Trial]) -> list[Move]:
    """The summons and cards that the evaluation thinks too little of."""
    known = [trial.move for trial in listed]
    waiting = look.evaluator.value(state, view.god)
    every = candidates(look, state, list(view.moves), waiting)
    return [move for move in every if move not in known]


def _varied(trials: list[Trial]) -> list[Trial]:
    """So that one card in nine regions does not crowd out all else."""
    seen: dict[str, int] = {}
    kept: list[Trial] = []
    for trial in trials:
        action = trial.move.card or trial.move.piece.noun
        seen[action] = seen.get(action, 0) + 1
        if seen[action] <= ALIKE:
            kept.append(trial)
    return kept
