"""Answers given without thought: what a bot expects of a god when it looks ahead."""

from citow.engine.board import cost, figures_of
from citow.engine.constants import NOBODY, God
from citow.engine.moves import DONE, Move
from citow.engine.phases.hits import hits_to_kill
from citow.engine.state import State
from citow.engine.steps import Question


def likely_answer(state: State, asked: Question, moves: list[Move]) -> Move:
    god, best = asked.god, moves[0]
    if len(moves) > 1:
        most = _appeal(state, god, best)
        for move in moves[1:]:
            appeal = _appeal(state, god, move)
            if appeal > most:
                best, most = move, appeal
    return best


def _appeal(state: State, god: God, move: Move) -> float:
    """Do what is offered, to the strongest rival, and give up the cheapest figure."""
    if move is DONE:
        return -100.0
    figure = move.figure
    if figure is None:
        if move.god == NOBODY:
            return 0.0
        return -1.0 if move.god == god else 1.0 + state.vp[move.god]
    worth = float(cost(state, figure))
    if figure.god == god:
        return -worth
    if move.verb == "kill":
        worth /= hits_to_kill(state, god, figure, move.region)
    fellows = len(figures_of(state, figure.god, move.region, (figure.kind,)))
    return worth + 0.1 * fellows + 0.001 * state.vp[figure.god]
