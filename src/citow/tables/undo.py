"""How far a player may go back, judged from the events of the moves in question."""

from collections.abc import Sequence
from dataclasses import dataclass

from citow.tables.errors import Conflict
from citow.tables.model import Entry, Table


@dataclass(frozen=True)
class Undo:
    # The version of the move that is taken back, together with every later one.
    move: int
    # Whether the player has learnt something since, such as dice or cards.
    informed: bool
    # Whether this undo would be the one that makes it a practice game.
    practice: bool


def plan_undo(table: Table, god: str, since: Sequence[Entry]) -> Undo:
    """`since` starts at the god's last move. Raises `Conflict` with the reason if it stands."""
    moves = [entry for entry in since if entry.kind == "move" and not entry.undone]
    if table.result:
        raise Conflict("over")
    if not moves:
        raise Conflict("nothing-to-undo")
    if any(entry.god != god and entry.bot is None for entry in moves):
        raise Conflict("undo-after-human")
    # What a move showed stays known after that move is taken back.
    informed = any(event.reveals_to(god) for entry in since for event in entry.events)
    # A friend's seat counts even while a bot stands in for them.
    if informed and sum(seat.human for seat in table.seats.values()) > 1:
        raise Conflict("undo-after-reveal")
    return Undo(moves[0].version, informed, practice=informed and not table.practice)
