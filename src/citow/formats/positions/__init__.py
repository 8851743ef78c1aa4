"""Answering "what happens here?" by playing a typed position through its phases."""

from collections.abc import Mapping
from typing import Any

from citow.content import Content
from citow.engine import run
from citow.engine.errors import IllegalMoveError, PositionError
from citow.engine.state import State
from citow.formats.content import ContentSource, load_content
from citow.formats.mistakes import Mistake, Problem, quoted, written
from citow.formats.moves import meant_move
from citow.formats.names import names_in
from citow.formats.parsing import Normaliser, validated
from citow.formats.positions.answer import answer
from citow.formats.positions.model import Position
from citow.formats.positions.set_up import set_up


def resolve(position: Mapping[str, Any], *, content: ContentSource = None) -> dict[str, Any]:
    """Play a position and say how the table stands afterwards; see docs/positions.md."""
    return answer(play_out(position, load_content(content)))


def read_position(data: object, content: Content, **defaults: object) -> Position:
    """Raises a Mistake for a misspelling. Only `set_up` finds what is impossible."""
    if not isinstance(data, Mapping):
        raise Mistake((), Problem("shape.not-a-position", given=quoted(data)))
    return validated(Position, defaults | Normaliser(names_in(content), Position).normalised(data))


def play_out(data: object, content: Content) -> State:
    """The state at the end of the last phase, or at the first question left unanswered."""
    try:
        position = read_position(data, content)
        state = set_up(position, content)
    except Mistake as mistake:
        raise PositionError(str(mistake)) from None
    run.advance(state)
    for at, typed in enumerate(position.moves):
        _play_typed(state, at, typed)
    return state


def before_battle(position: Position, content: Content) -> State:
    """The table after the phases before the first battle phase, as far as `moves` lead."""
    state = set_up(position, content)
    earlier = position.phases.index("battle") if "battle" in position.phases else 0
    run.only_phases(state, position.phases[:earlier])
    run.advance(state)
    for at, typed in enumerate(position.moves):
        if state.moves:
            _play_typed(state, at, typed)
    return state


def _play_typed(state: State, at: int, typed: str) -> None:
    try:
        run.play(state, meant_move(state, typed))
    except IllegalMoveError as error:
        message = f"{written(('moves', at))}, {quoted(typed)}: {error}"
        raise IllegalMoveError(message, error.refusal) from None
