"""Running the engine."""

from typing import Final

from citow.content.ids import GODS
from citow.engine.events import Event
from citow.engine.moves import Move
from citow.engine.state import State
from citow.engine.steps import Question

NO_MOVES: Final[tuple[Move, ...]] = ()


def advance(state: State) -> None:
    """Work through the stack until a god has a real choice, or nothing is left."""
    state.moves = NO_MOVES
    while state.stack and not state.moves:
        state.stack.pop().run(state)


def question(state: State) -> Question | None:
    """The decision that the game is waiting for."""
    top = state.stack[-1] if state.stack else None
    return top if isinstance(top, Question) else None


def play(state: State, move: Move) -> None:
    """Make one of `state.moves`: the very object, which is not checked again."""
    asked = state.stack.pop()
    assert isinstance(asked, Question)
    asked.answer(state, move)
    advance(state)


def try_move(state: State, given: object) -> bool:
    """Make the move if it is legal. Nothing is recorded."""
    move = find_move(state, given)
    if move is None:
        return False
    state.events = None
    play(state, move)
    return True


def find_move(state: State, given: object) -> Move | None:
    """The legal move that is `given`, or that has its text."""
    for move in state.moves:
        if move is given:
            return move
    text = " ".join(str(given).lower().split())
    for move in state.moves:
        if move.text == text:
            return move
    return None


def to_move(state: State) -> str | None:
    """The id of the god whose decision it is."""
    asked = question(state)
    return None if asked is None else GODS[asked.god]


def play_recorded(state: State, move: Move) -> list[Event]:
    """As `play`, and gives what the move caused, secrets included."""
    events: list[Event] = []
    state.events = events
    play(state, move)
    return events
