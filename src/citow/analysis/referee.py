"""Playing a position step by step for people at a board, waiting for their dice if they wish."""

from dataclasses import dataclass, field
from typing import NamedTuple

from citow.content import Content
from citow.engine import run
from citow.engine.errors import IllegalMoveError
from citow.engine.events import Event, Rolled
from citow.engine.state import State
from citow.formats.moves import meant_move
from citow.formats.positions.model import Position
from citow.formats.positions.set_up import set_up


class Happening(NamedTuple):
    """One step of the engine: the table before it, and what it did."""

    before: State
    events: list[Event]


class WantedDice(NamedTuple):
    """A roll that lacks dice. `rehearsal` is that roll with misses in their place."""

    rehearsal: Happening
    roll: Rolled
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
        return run.point(self.state) == run.END

    @property
    def rolls(self) -> list[Rolled]:
        return [event for event in self.state.events or () if isinstance(event, Rolled)]


def hear(position: Position, content: Content, typed_dice: bool) -> Hearing:
    """Without `typed_dice`, this ends just as `resolve` does."""
    state = set_up(position, content)
    hearing, events = Hearing(state.copy(), state), state.events
    assert events is not None
    hearing.happenings.append(Happening(hearing.start, events[:]))
    goes_on = True
    while goes_on and not hearing.is_over:
        before, heard = state.copy(), len(events)
        if typed_dice and (wanted := _wanted_dice(state)):
            hearing.wanted, goes_on = wanted, False
        else:
            run.step(state)
            goes_on = not state.moves or _answer(hearing, position)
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
    run.answer(state, move)
    hearing.answered += 1
    return True


def _wanted_dice(state: State) -> WantedDice | None:
    before, given = state.copy(), state.chance.script
    trial = run.try_step(before, given)
    if trial.roll is None or not trial.missing:
        return None
    return WantedDice(Happening(before, trial.state.events or []), trial.roll, given, trial.missing)
