"""Moves whose point shows only in the choices that follow them, as with a teleport."""

from collections.abc import Iterator

from citow.engine.events import Event
from citow.engine.moves import Move
from citow.engine.phases.summoning import Turn
from citow.engine.state import State
from citow.engine.steps import Question
from citow.engine.view import View
from citow.outlook import Outlook, outlook_after
from citow.outlook.rehearsal import Rehearsal


def at_once(view: View, move: Move) -> tuple[State, list[Event]]:
    """What the move does before the viewer's next choice, another god's, or the next turn."""
    rehearsal = Rehearsal(view, move)
    state, depth = rehearsal.state, len(view.state.stack)
    state.moves = ()
    while len(state.stack) >= depth and not state.moves:
        step = state.stack[-1]
        if isinstance(step, Question) and (step.god != view.god or isinstance(step, Turn)):
            break
        state.stack.pop().run(state)
    return state, rehearsal.events


def sequels(view: View, move: Move, choices: int = 2) -> Iterator[Outlook]:
    """The forecast after each way of making the viewer's next choices for the same card."""
    state, _ = at_once(view, move)
    if not (choices and state.moves and view.prompt):
        return
    later = View(state, view.god)
    if not (later.prompt and later.prompt.source) or later.prompt.kind == view.prompt.kind:
        return
    for answer in later.moves:
        if forecast := outlook_after(later, answer):
            yield forecast
        yield from sequels(later, answer, choices - 1)
