"""Playing a position step by step for people at a board, waiting for their dice if they wish."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from citow.content import Content
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.errors import IllegalMoveError
from citow.engine.events import Event
from citow.engine.state import State
from citow.engine.steps import Question
from citow.formats.moves import meant_move
from citow.formats.positions.model import Position
from citow.formats.positions.set_up import set_up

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


class Happening(NamedTuple):
    """One step of the engine: the table before it, and what it did."""

    before: State
    events: list[Event]


class WantedDice(NamedTuple):
    """A roll that lacks dice. `rehearsal` is that roll with misses in their place."""

    rehearsal: Happening
    roll: Event
    given: tuple[int, ...]
    missing: int


@dataclass
class Hearing:
    """Play stops at the end, at a question, at a move that does not fit, or for typed dice."""

    start: State
    state: State
    happenings: list[Happening] = field(default_factory=list)
    answered: int = 0  # how many of the position's moves were made
    misfit: IllegalMoveError | None = None
    wanted: WantedDice | None = None

    @property
    def is_over(self) -> bool:
        return not self.state.stack

    @property
    def rolls(self) -> list[Event]:
        return [event for event in self.state.events or () if event.kind == "roll"]


def hear(position: Position, content: Content, typed_dice: bool) -> Hearing:
    """Without `typed_dice`, this ends just as `resolve` does."""
    state = set_up(position, content)
    hearing, events = Hearing(state.copy(), state), state.events
    assert events is not None
    hearing.happenings.append(Happening(hearing.start, events[:]))
    goes_on = True
    while goes_on and state.stack:
        before, heard = state.copy(), len(events)
        if isinstance(state.stack[-1], Question):
            goes_on = settle_question(state) or _answer(hearing, position)
        elif typed_dice and (wanted := _wanted_dice(state)):
            hearing.wanted, goes_on = wanted, False
        else:
            state.stack.pop().run(state)
        if events[heard:]:
            hearing.happenings.append(Happening(before, events[heard:]))
    if hearing.is_over:
        _answer(hearing, position)
    return hearing


def _answer(hearing: Hearing, position: Position) -> bool:
    """Make the position's next move, if it has one that fits."""
    state = hearing.state
    if hearing.answered == len(position.moves):
        return False
    try:
        move = meant_move(state, position.moves[hearing.answered])
    except IllegalMoveError as error:
        hearing.misfit = error
        return False
    asked = run.question(state)
    assert asked is not None
    state.stack.pop()
    state.moves = ()
    asked.answer(state, move)
    hearing.answered += 1
    return True


def _wanted_dice(state: State) -> WantedDice | None:
    before, given = state.copy(), state.chance.script
    trial = try_step(before, given)
    if trial.roll is None or not trial.missing:
        return None
    return WantedDice(Happening(before, trial.state.events or []), trial.roll, given, trial.missing)
