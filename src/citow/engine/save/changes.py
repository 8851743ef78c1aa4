"""What each of a move's events changed, so that the table can be shown as it was after it.

One move can set off a battle, the scoring and the next round. A change holds the new values of
the saved state, so showing it takes no rule. Like a state, it holds secrets.
"""

from collections.abc import Callable, Iterable
from typing import Any, Final

from citow.engine import run
from citow.engine.events import Event
from citow.engine.moves import Move
from citow.engine.save.format import SavedState
from citow.engine.save.read import restore_table
from citow.engine.save.write import save, save_table
from citow.engine.state import State

Change = dict[str, Any]
# So many levels of the saved state are compared key by key. A region leaves out what it lacks.
_DEPTHS: Final = {"gods": 2, "regions": 1}


def record(state: State, move: Move) -> tuple[list[Event], list[Change]]:
    """Play a move. Gives its events, and a change for each of those that everybody may see."""
    return record_act(state, lambda table: run.answer(table, move))


def record_act(state: State, act: Callable[[State], None]) -> tuple[list[Event], list[Change]]:
    """The same for anything else that changes the state and leaves it ready to advance."""
    before = save_table(state)
    events: list[Event] = []
    boards: list[State] = []
    state.events, state.boards = events, boards
    act(state)
    settled = 0
    while True:
        is_at_rest = bool(state.moves) or run.point(state) == run.END
        # What follows an event in silence belongs to it, as when the card that was played is laid
        # down. Only the slain lie where they fell until the next event.
        if boards and (len(boards) > settled or is_at_rest or not _has_slain(boards[-1])):
            boards[-1], settled = state.copy(), len(boards)
        if is_at_rest:
            break
        run.step(state)
    state.boards = None
    changes: list[Change] = []
    for board in boards:
        after = save_table(board)
        changed = [key for key in after if after[key] != before[key]]
        changes.append({key: _new(before[key], after[key], _DEPTHS.get(key, 0)) for key in changed})
        before = after
    return events, changes


def _has_slain(state: State) -> bool:
    return any(one.slain for there in state.figures for one in there)


def changed(start: State, changes: Iterable[Change]) -> State:
    """The table after the first changes of a move made at `start`. It cannot be played on."""
    data = save(start)
    for change in changes:
        for key, new in change.items():
            data[key] = _merged(data[key], new, _DEPTHS.get(key, 0))
    return restore_table(SavedState.model_validate(data), start.rules)


def _new(old: Any, new: Any, depth: int) -> Any:
    if not depth:
        return new
    return {key: _new(old[key], new[key], depth - 1) for key in new if new[key] != old[key]}


def _merged(old: Any, new: Any, depth: int) -> Any:
    if not depth:
        return new
    return old | {key: _merged(old[key], new[key], depth - 1) for key in new}
