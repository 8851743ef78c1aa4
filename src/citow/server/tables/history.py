"""A table's stored versions, and how far a player may undo them.

After a move every seat asks for the same things, so the latest are kept at hand. What is known as
of one version never changes, so nothing goes stale, whichever process stores the next one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from citow.engine import run
from citow.engine.errors import SavedGameError
from citow.engine.save import load
from citow.engine.save.changes import Change, changed, record
from citow.engine.state import State
from citow.server.errors import Conflict, NotFound, Unavailable
from citow.server.model import Entry, EntryKind, Table
from citow.server.store import Store

VERSIONS_KEPT = 1024
RECENT_ENTRIES = 24


@dataclass
class _Known:
    """What has been read or written of one version so far."""

    table: Table | None = None
    game: State | None = None
    changes: list[Change] | None = None
    # The table after so many of the public events.
    during: dict[int, State] = field(default_factory=dict)
    last_moves: dict[str, int] | None = None
    # An unbroken run of entries, the last of which made this version.
    recent: tuple[Entry, ...] = ()


class Versions:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known = lru_cache(VERSIONS_KEPT)(lambda _game_id, _version: _Known())

    def table(self, game_id: str) -> Table:
        """As it is now. As a rule only its version and its clock are read."""
        version, seconds_left = self._store.version(game_id)
        table = self._known(game_id, version).table
        if table and table.seconds_left == seconds_left:
            return table
        table = self._store.table(game_id)
        self._known(game_id, table.version).table = table
        return table

    def game(self, table: Table, version: int | None = None) -> State:
        """Shared between requests: copy it before changing it."""
        version = table.version if version is None else version
        if not 1 <= version <= table.version:
            raise NotFound("no-version")
        known = self._known(table.id, version)
        if known.game is None:
            state = self._store.state(table.id, version)
            try:
                known.game = load(state, self._store.content(table.content_digest))
            except SavedGameError as error:
                raise Unavailable("unreadable", cause=str(error)) from error
        return known.game

    def during(self, table: Table, version: int, events: int) -> State:
        """The table after so many of the public events that made a version."""
        after, known = self.game(table, version), self._known(table.id, version)
        if known.changes is None:
            stored = self._store.changes(table.id, version)
            known.changes = self._recovered(table, version) if stored is None else stored
        if events >= len(known.changes):
            return after
        if events not in known.during:
            known.during[events] = changed(self.game(table, version - 1), known.changes[:events])
        return known.during[events]

    def _recovered(self, table: Table, version: int) -> list[Change]:
        """The changes of a move that was imported, or stored before changes were.

        The move is played again, and believed only if every event comes out as it was stored.
        Otherwise there are none, and the table is shown as the move left it.
        """
        [entry] = self.entries(table, version, version)
        before = self.game(table, version - 1).copy() if entry.kind == "move" else None
        if before is None or (move := run.find_move(before, entry.move)) is None:
            return []
        try:
            events, changes = record(before, move)
        except Exception:  # an imported state can be well formed and yet not play on
            return []
        return changes if tuple(events) == entry.events else []

    def entries(self, table: Table, first: int, last: int) -> list[Entry]:
        recent = self._known(table.id, table.version).recent
        if recent and recent[0].version <= first:
            return [entry for entry in recent if first <= entry.version <= last]
        return self._store.entries(table, first, last)

    def last_entry(self, table: Table, *kinds: EntryKind) -> Entry:
        """The latest of these kinds that has not been undone."""
        recent = self._known(table.id, table.version).recent
        if recent and recent[-1].kind in kinds:
            return recent[-1]
        return self._store.last_entry(table, kinds)

    def last_move(self, table: Table, god: str) -> int:
        """The version of the last standing move that this seat's human made, or 0."""
        known = self._known(table.id, table.version)
        if known.last_moves is None:
            known.last_moves = self._store.last_moves(table.id, table.version)
        return known.last_moves.get(god, 0)

    def note_move(self, table: Table, entry: Entry, game: State, changes: list[Change]) -> None:
        """Call it once the move is stored. An undo rewrites the past, so it is read afresh."""
        before = self._known(table.id, table.version - 1)
        known = self._known(table.id, table.version)
        known.table, known.game, known.changes = table, game, changes
        known.recent = (*before.recent, entry)[-RECENT_ENTRIES:]
        if before.last_moves is not None:
            by_human = {entry.god: entry.version} if entry.god and not entry.bot else {}
            known.last_moves = before.last_moves | by_human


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
