"""The rest of a round, played by the engine on a copy with nobody acting."""

from collections.abc import Iterator
from typing import Final

from citow.engine.chance import Chance
from citow.engine.dials import TurnDials
from citow.engine.events import Event
from citow.engine.flow import question
from citow.engine.hits import AssignHits, current
from citow.engine.moves import Move
from citow.engine.phases.summoning import Turn
from citow.engine.state import State
from citow.engine.steps import Question, Step
from citow.engine.view import View

# More dice than a round can roll.
_MISSES: Final = (1,) * 500


class Rehearsal:
    def __init__(self, view: View, move: Move | None) -> None:
        self.state = State(view.state.rules, Chance("", script=_MISSES), view.state)
        self.events: list[Event] = []
        self.undecided: list[str] = []
        self.state.events = self.events
        if move is not None:
            asked = question(self.state)
            assert asked is not None
            self.state.stack.pop()
            asked.answer(self.state, move)

    def steps(self) -> Iterator[Step]:
        """Runs up to the turning of the dials, pausing before each step that asks nothing."""
        state = self.state
        while state.stack and not isinstance(state.stack[-1], TurnDials):
            step = state.stack.pop()
            if isinstance(step, Question):
                self._settle(step)
            else:
                yield step
                step.run(state)

    def _settle(self, asked: Question) -> None:
        """A forced answer is given, and a real choice is left out."""
        if isinstance(asked, Turn):
            # Only a turn that is taken brings the next, so this ends the summoning.
            return
        state = self.state
        moves = asked.moves(state)
        if moves and moves[0].verb == "discard":
            # It changes no region, and would look forced from a hidden hand but not from one's own.
            return
        if len(moves) == 1 or (moves and asked.answers_itself(state)):
            asked.answer(state, moves[0])
        elif isinstance(asked, AssignHits):
            # Hits that deaths have caused would be offered again and again.
            current(state).parting.clear()
        elif moves and (card := asked.prompt(state).source) and card not in self.undecided:
            self.undecided.append(card)
