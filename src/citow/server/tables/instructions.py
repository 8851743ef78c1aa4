"""What the people at a real table have yet to do, read from its entries.

A bot's move that they must carry out is an instruction, and the game waits until they have.
"""

from collections.abc import Iterable, Sequence
from itertools import dropwhile, takewhile
from typing import Final, NamedTuple

from citow.engine import run
from citow.engine.events import BOOKKEEPING, Corrected, Event, PhaseBegan, RoundBegan, Skipped
from citow.engine.shortcuts import SKIP_SUMMONING
from citow.engine.state import State
from citow.server.model import Entry

# The move of an entry that corrects the table. Its events say how.
CORRECT: Final = "correct"
# citow holds a bot's cards, so none of these moves a piece.
_NOTHING_TO_MOVE: Final = {"pass", "discard", "recover", *BOOKKEEPING}


class BotsPart(NamedTuple):
    """Moves that bots made in a row. `instruction` has the entries that people must carry out."""

    before: list[Event]
    instruction: list[Entry]

    @classmethod
    def of(cls, moves: Sequence[Entry]) -> "BotsPart":
        idle = list(takewhile(lambda entry: not moves_a_piece(entry), moves))
        return cls(_events(idle), list(moves[len(idle) :]))

    @property
    def told(self) -> list[Event]:
        return [event for entry in self.instruction for event in own_events(entry)]

    @property
    def after(self) -> list[Event]:
        """The phases that the instruction set going."""
        return _events(self.instruction)[len(self.told) :]


def standing(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if not entry.undone and entry.kind not in ("undo", "keys")]


def own_events(entry: Entry) -> list[Event]:
    return list(takewhile(lambda one: not isinstance(one, PhaseBegan | RoundBegan), entry.events))


def latest_bot_moves(entries: Sequence[Entry]) -> list[Entry]:
    """Of standing entries, those since the last that people made."""
    return list(takewhile(lambda entry: entry.bot, reversed(entries)))[::-1]


def must_wait(entries: Sequence[Entry], game: State) -> bool:
    """Whether an instruction is complete. A card and the picks that follow from it are one."""
    part = BotsPart.of(latest_bot_moves(entries))
    if game.result or not part.instruction:
        return False
    is_same_god = run.to_move(game) == entries[-1].god
    return bool(part.after) or not is_same_god or run.point(game) == run.TURN


def news(entries: Sequence[Entry]) -> list[Event]:
    """Of standing entries, what has happened since people's last one, up to any instruction."""
    found: list[Event] = []
    while True:
        moves = latest_bot_moves(entries)
        *entries, last = entries[: len(entries) - len(moves)]
        found = [*last.events, *BotsPart.of(moves).before, *found]
        earlier = BotsPart.of(latest_bot_moves(entries))
        if last.move == SKIP_SUMMONING.text:  # people have only copied their board
            return list(dropwhile(lambda event: isinstance(event, Skipped | Corrected), found))
        if last.move != CORRECT:
            return earlier.after + found if last.kind == "carried-out" else found
        # A correction must not wipe out what is still to be done.
        found = _events(earlier.instruction) + found


def moves_a_piece(entry: Entry) -> bool:
    return any(event.kind not in _NOTHING_TO_MOVE for event in own_events(entry))


def _events(entries: Iterable[Entry]) -> list[Event]:
    return [event for entry in entries for event in entry.events]
