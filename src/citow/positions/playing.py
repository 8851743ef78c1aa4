"""Playing a position through its phases."""

import re
from collections.abc import Mapping
from typing import Any

from citow.content import Content, builtin
from citow.content.ids import GODS
from citow.content.model import is_reconstructed
from citow.engine import flow
from citow.engine.moves import Move
from citow.engine.state import State
from citow.errors import IllegalMoveError, PositionError
from citow.game import legal_move
from citow.positions.answer import tables_of
from citow.positions.model import Position
from citow.positions.setting_up import set_up
from citow.reading.mistakes import Mistake, quoted, written
from citow.reading.names import LONGEST_NAME, Names, fold, names_in
from citow.reading.shapes import Tidier, validated
from citow.text import Speaker


def resolve(position: Mapping[str, Any], *, content: Content | None = None) -> dict[str, Any]:
    """Play a position and say how the table stands afterwards; see docs/positions.md."""
    components = content or builtin()
    names = names_in(components)
    try:
        if not isinstance(position, Mapping):
            raise Mistake((), f"A position must be a table of keys, not {quoted(position)}.")
        given = validated(Position, Tidier(names).tidy(position, Position))
        state = set_up(given, components)
    except Mistake as mistake:
        raise PositionError(str(mistake)) from None
    state.events, state.acted = [], set()
    flow.advance(state)
    for at, typed in enumerate(given.moves):
        try:
            flow.play(state, _meant_move(state, typed, names))
        except IllegalMoveError as error:
            message = f"{written(('moves', at))}, {quoted(typed)}: {error}"
            raise IllegalMoveError(message, error.refusal) from None
    return tables_of(state) | _outcome(state)


def _meant_move(state: State, typed: str, names: Names) -> Move:
    if not state.moves:
        raise IllegalMoveError(
            "This move is left over: no question remains. A forced move is made without asking."
        )
    if exact := flow.find_move(state, typed):
        return exact
    typed = typed[:LONGEST_NAME]
    for move in state.moves:
        words = [f"({'|'.join(names.spellings(word))})" for word in move.text.split()]
        if re.fullmatch("".join(words), fold(typed)):
            return move
    try:
        return legal_move(state, typed.replace("_", "-"))
    except IllegalMoveError as error:
        advice = names.advice(typed, [move.text for move in state.moves])
        raise IllegalMoveError(f"{error} {advice}", error.refusal) from None


def _outcome(state: State) -> dict[str, Any]:
    speaker, cards, asked = Speaker("en", state.rules), state.rules.cards, flow.question(state)
    moves = [move.text for move in state.moves]
    return {
        "decision": None if asked is None else {"god": GODS[asked.god], "moves": moves},
        "result": None if state.result is None else state.result._asdict(),
        "dice_left": list(state.chance.script),
        "log": [speaker.event(event) for event in state.events or ()],
        "reconstructed": sorted(
            card for card in state.acted or () if is_reconstructed(cards[card].grade)
        ),
    }
