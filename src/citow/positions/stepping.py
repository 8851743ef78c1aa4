"""Running the engine one step at a time, so as to stop where dice are about to be rolled."""

from typing import Final, NamedTuple

from citow.engine.chance import Chance
from citow.engine.events import Event
from citow.engine.state import State

MISS: Final = 1
# More than any one roll takes.
MISSES: Final = (MISS,) * 256


class Trial(NamedTuple):
    """The next step, run on a copy, with misses for any dice beyond the given ones."""

    state: State
    roll: Event | None
    missing: int  # how many misses it took


def try_step(state: State, faces: tuple[int, ...] = ()) -> Trial:
    trial = State(state.rules, Chance(state.chance.key, state.chance.used, faces + MISSES), state)
    events: list[Event] = []
    trial.events, trial.acted = events, state.acted
    trial.stack.pop().run(trial)
    roll = next((event for event in events if event.kind == "roll"), None)
    return Trial(trial, roll, max(0, len(MISSES) - len(trial.chance.script)))


def settle_question(state: State) -> bool:
    """Whether the engine answered the next question itself. If not, its moves are on offer."""
    state.moves = ()
    state.stack.pop().run(state)
    return not state.moves
