"""Playing a position through its phases."""

import re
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
from citow.reading.mistakes import Mistake, quoted, written
from citow.reading.names import LONGEST_NAME, Names, fold, names_in
from citow.reading.shapes import Tidier, validated

# Refusals that may be down to a slip of the pen rather than to the rules.
MISSPELT: Final = ("not-offered", "unknown-region", "unknown-figure", "not-in-hand")


def resolve(position: Mapping[str, Any], *, content: ContentSource = None) -> dict[str, Any]:
    """Play a position and say how the table stands afterwards; see docs/positions.md."""
    return answer(play_out(position, load_content(content)))


def play_out(position: object, content: Content) -> State:
    """The state at the end of the last phase, or at the first question left unanswered."""
    names = names_in(content)
    try:
        if not isinstance(position, Mapping):
            raise Mistake((), f"A position must be a table of keys, not {quoted(position)}.")
        given = validated(Position, Tidier(names, Position).tidied(position))
        state = set_up(given, content)
    except Mistake as mistake:
        raise PositionError(str(mistake)) from None
    flow.advance(state)
    for at, typed in enumerate(given.moves):
        try:
            flow.play(state, _meant_move(state, typed, names))
        except IllegalMoveError as error:
            message = f"{written(('moves', at))}, {quoted(typed)}: {error}"
            raise IllegalMoveError(message, error.refusal) from None
    return state


def _meant_move(state: State, typed: str, names: Names) -> Move:
    if not state.moves:
        raise IllegalMoveError(
            "This move is left over: no question remains. A forced move is made without asking."
        )
    if exact := flow.find_move(state, typed):
        return exact
    typed = typed[:LONGEST_NAME]
    for move in state.moves:
        owner = "" if move.figure is None else GODS[move.figure.owner]
        words = [f"({'|'.join(names.spellings(word, owner))})" for word in move.text.split()]
        if re.fullmatch("".join(words), fold(typed)):
            return move
    try:
        return legal_move(state, typed.replace("_", "-"))
    except IllegalMoveError as error:
        if error.refusal.kind not in MISSPELT:
            raise
        advice = names.advice(typed, [move.text for move in state.moves])
        raise IllegalMoveError(f"{error} {advice}", error.refusal) from None
