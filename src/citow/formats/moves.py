"""A move as somebody typed it, and the error for one that cannot be made."""

from typing import Final

from citow.content.ids import GODS
from citow.engine import refusals, run
from citow.engine.errors import IllegalMoveError
from citow.engine.moves import Move
from citow.engine.state import State
from citow.formats.mistakes import Problem
from citow.formats.names import Names, fold, names_in
from citow.text import Speaker

# Refusals that may be down to a typing mistake rather than to the rules.
MISSPELT: Final = ("not-offered", "unknown-region", "unknown-figure", "not-in-hand", "not-a-target")


def legal_move(state: State, move: Move | str) -> Move:
    """In the one spelling of the API."""
    legal = run.find_move(state, move)
    if legal is None:
        raise illegal_move(state, move)
    return legal


def illegal_move(state: State, move: Move | str) -> IllegalMoveError:
    refusal = refusals.explain(state.copy(), " ".join(str(move).lower().split()))
    return IllegalMoveError(Speaker("en", state.rules).refusal(refusal), refusal)


def meant_move(state: State, typed: str) -> Move:
    """In any spelling of its words, and in either language."""
    if not state.moves:
        raise IllegalMoveError(str(Problem("table.left-over")))
    if exact := run.find_move(state, typed):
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
