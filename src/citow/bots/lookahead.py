"""Trying a move out, with the questions that follow from it."""

from typing import Final

from citow.bots.evaluation import Evaluator
from citow.bots.policy import likely_answer
from citow.engine import run
from citow.engine.constants import God
from citow.engine.moves import Move
from citow.engine.state import State
from citow.engine.steps import Question

# Of the answers to a question that is two ahead, only so many are tried.
BREADTH: Final = 3
# An owner's cards can ask any number of questions. Only so many ahead are looked at,
DEPTH: Final = 3
# and only so many of one move's are weighed.
MOST_QUESTIONS: Final = 8


# A leaf is where the forecast takes over, because turns, dice or new cards come next.
_LEAVES: Final = run.BETWEEN_TURNS | run.BATTLE | run.ROUND | run.DRAW_PHASE


def run_to_leaf(state: State, god: God) -> tuple[Move, ...]:
    """Play on to `god`'s next real choice and give its moves, or else to a leaf and give none."""
    run.until(state, _LEAVES, likely_answer, god)
    return state.moves


def after(state: State, move: Move) -> State:
    """A copy in which the next question has been given this answer."""
    child = state.copy()
    run.answer(child, move)
    return child


class Trial:
    """Where a move leads, and what that is worth."""

    def __init__(self, move: Move, state: State, value: float) -> None:
        self.move: Final = move
        self.state: Final = state
        self.value: Final = value


class Lookahead:
    def __init__(self, evaluator: Evaluator, god: God, offset: int) -> None:
        self.evaluator: Final = evaluator
        self.god: Final = god
        self._offset: Final = offset  # varies which answers are tried

    def follow(self, state: State, move: Move) -> Trial:
        """Make the move, then the best-looking pick at each question that it raises."""
        state = after(state, move)
        for _ in range(MOST_QUESTIONS):
            if not (moves := run_to_leaf(state, self.god)):
                break
            values = [self.pick_value(state, pick, BREADTH) for pick in moves]
            state = after(state, moves[values.index(max(values))])
        else:
            run.until(state, _LEAVES, likely_answer)
        return Trial(move, state, self.evaluator.value(state, self.god))

    def pick_value(self, state: State, move: Move, breadth: int, depth: int = DEPTH) -> float:
        """The worth of one pick as if no other followed.

        A pick that changes nothing yet, such as the figure to be moved, or that pays for what
        follows, is worth as much as the best of `breadth` answers to the next question.
        """
        child = after(state, move)
        idle = _same_table(state, child)
        moves = run_to_leaf(child, self.god)
        if moves and depth and (idle or run.asks_a_clause(child)) and move.verb != "done":
            if len(moves) > breadth:
                start = self._offset % len(moves)
                moves = (moves[start:] + moves[:start])[:: -(-len(moves) // breadth)]
            return max([self.pick_value(child, pick, breadth, depth - 1) for pick in moves])
        if moves:
            run.until(child, _LEAVES, self._no_more_picks)
        return self.evaluator.value(child, self.god)

    def _no_more_picks(self, state: State, asked: Question, moves: list[Move]) -> Move | None:
        """Hits that a death has dealt are no pick of the move's, and are always assigned."""
        is_pick = asked.god == self.god and asked.is_choice(state, moves)
        if is_pick and asked.prompt(state).kind != "assign-parting-hits":
            return None
        return likely_answer(state, asked, moves)


def _same_table(first: State, second: State) -> bool:
    return (
        first.figures == second.figures
        and first.tokens == second.tokens
        and first.corruption == second.corruption
        and first.spaces == second.spaces
        and first.hands == second.hands
        and first.upgrades == second.upgrades
    )
