"""Playing a position through its phases."""

from collections.abc import Mapping
from typing import Any, Final

from citow.content import Content
from citow.content.ids import GODS
from citow.content_files import ContentSource, load_content
from citow.engine import flow
from citow.engine.moves import Move
from citow.engine.state import State
from citow.errors import IllegalMoveError, PositionError
from citow.game import legal_move
from citow.positions.answer import answer
from citow.positions.model import Position
from citow.positions.setting_up import set_up
from citow.reading.mistakes import Mistake, Problem, quoted, written
from citow.reading.names import Names, fold, names_in
from citow.reading.shapes import Tidier, validated

# Refusals that may be down to a slip of the pen rather than to the rules.
MISSPELT: Final = ("not-offered", "unknown-region", "unknown-figure", "not-in-hand", "not-a-target")


def resolve(position: Mapping[str, Any], *, content: ContentSource = None) -> dict[str, Any]:
    """Play a position and say how the table stands afterwards; see docs/positions.md."""
    return answer(play_out(position, load_content(content)))


def read_position(data: object, content: Content, **unsaid: object) -> Position:
    """Raises a Mistake for a misspelling. Only `set_up` finds what is impossible."""
    if not isinstance(data, Mapping):
        raise Mistake((), Problem("shape.not-a-position", given=quoted(data)))
    return validated(Position, unsaid | Tidier(names_in(content), Position).tidied(data))


def play_out(data: object, content: Content) -> State:
    """The state at the end of the last phase, or at the first question left unanswered."""
    try:
        position = read_position(data, content)
        state = set_up(position, content)
    except Mistake as mistake:
        raise PositionError(str(mistake)) from None
    flow.advance(state)
    for at, typed in enumerate(position.moves):
        _play_typed(state, at, typed)
    return state


def before_battle(position: Position, content: Content) -> State:
    """The table after the phases before the first battle phase, as far as `moves` lead."""
    state = set_up(position, content)
    earlier = position.phases.index("battle") if "battle" in position.phases else 0
    del state.stack[: len(position.phases) - earlier]
    flow.advance(state)
    for at, typed in enumerate(position.moves):
        if state.moves:
            _play_typed(state, at, typed)
    return state


def _play_typed(state: State, at: int, typed: str) -> None:
    try:
        flow.play(state, meant_move(state, typed))
    except IllegalMoveError as error:
        message = f"{written(('moves', at))}, {quoted(typed)}: {error}"
        raise IllegalMoveError(message, error.refusal) from None


def meant_move(state: State, typed: str) -> Move:
    if not state.moves:
        raise IllegalMoveError(str(Problem("table.left-over")))
    if exact := flow.find_move(state, typed):
        return exact
    names, folded = names_in(state.rules.content), fold(typed)
    for move in state.moves:
        if _spells(folded, move, names):
            return move
    try:
        return legal_move(state, typed.replace("_", "-"))
    except IllegalMoveError as error:
        if error.refusal.kind not in MISSPELT:
            raise
        advice = names.advice(typed, [move.text for move in state.moves])
        raise IllegalMoveError(f"{error} {advice}", error.refusal) from None


def _spells(folded: str, move: Move, names: Names) -> bool:
    """Whether the text is the move's words, each in any of its spellings."""
    owner = "" if move.figure is None else GODS[move.figure.owner]
    rests = {folded}
    for word in move.text.split():
        forms = names.spellings(word, owner) if rests else ()
        rests = {rest[len(form) :] for rest in rests for form in forms if rest.startswith(form)}
    return "" in rests
