"""Trying a move out, with the questions that follow from it."""

from typing import Final

from citow.bots.evaluation import Evaluator
from citow.bots.policy import likely_answer
from citow.engine.constants import God
from citow.engine.moves import Move
from citow.engine.phases.battle import Fight
from citow.engine.phases.hits import AssignHits
from citow.engine.phases.round import BeginPhase, BeginRound
from citow.engine.phases.summoning import NextTurn
from citow.engine.state import State
from citow.engine.steps import Question, Step

# Of the answers to a question that is two ahead, only so many are tried.
GLIMPSES: Final = 3


def _is_rest(step: Step) -> bool:
    """Whether the forecast takes over here, because turns, dice or new cards come next."""
    if isinstance(step, BeginPhase):
        return step.phase == "draw"
    return isinstance(step, NextTurn | Fight | BeginRound)


def run_on(state: State, god: God) -> list[Move]:
    """Play on to `god`'s next real choice and give its moves, or else to a rest and give none."""
    stack = state.stack
    while stack and not _is_rest(stack[-1]):
        step = stack.pop()
        if not isinstance(step, Question):
            step.run(state)
            continue
        moves = step.moves(state)
        if step.god == god and len(moves) > 1 and not step.answers_itself(state):
            stack.append(step)
            return moves
        if moves:
            step.answer(state, likely_answer(state, step.god, moves))
    return []


def after(state: State, move: Move) -> State:
    """A copy in which the question on top of the stack has been given this answer."""
    child = state.copy()
    asked = child.stack.pop()
    assert isinstance(asked, Question)
    asked.answer(child, move)
    return child


class Trial:
    """Where a move leads, and what that is worth."""

    def __init__(self, move: Move, state: State, value: float) -> None:
        self.move: Final = move
        self.state: Final = state
        self.value: Final = value


class Lookahead:
    def __init__(self, evaluator: Evaluator, god: God, tilt: int) -> None:
        self.evaluator: Final = evaluator
        self.god: Final = god
        self._tilt: Final = tilt  # varies which answers are glimpsed

    def follow(self, state: State, move: Move) -> Trial:
        """Make the move, then the best-looking pick at each question that it raises."""
        state = after(state, move)
        while moves := run_on(state, self.god):
            values = [self.glance(state, pick, GLIMPSES) for pick in moves]
            state = after(state, moves[values.index(max(values))])
        return Trial(move, state, self.evaluator.value(state, self.god))

    def glance(self, state: State, move: Move, breadth: int) -> float:
        """The worth of one pick as if no other followed.

        A pick that changes nothing yet, such as the figure to be moved, is worth as much as
        the best of `breadth` answers to the next question.
        """
        child = after(state, move)
        idle = _same_table(state, child)
        moves = run_on(child, self.god)
        if moves and idle and move.verb != "done":
            if len(moves) > breadth:
                start = self._tilt % len(moves)
                moves = (moves[start:] + moves[:start])[:: -(-len(moves) // breadth)]
            return max([self.glance(child, pick, breadth) for pick in moves])
        while moves:
            asked = child.stack.pop()
            # Parting hits that were merely dropped would be asked about again, for ever.
            if isinstance(asked, AssignHits) and asked.parting:
                asked.answer(child, likely_answer(child, self.god, moves))
            moves = run_on(child, self.god)
        return self.evaluator.value(child, self.god)


def _same_table(first: State, second: State) -> bool:
    return (
        first.figures == second.figures
        and first.tokens == second.tokens
        and first.corruption == second.corruption
        and first.spaces == second.spaces
        and first.hands == second.hands
        and first.upgrades == second.upgrades
    )
