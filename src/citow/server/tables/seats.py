"""Stores the changes to a table that are no move: of its seats, its pause and its keys.

`seating` and `clocks` say what each one does, and who may make it.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from citow.server.errors import Conflict
from citow.server.model import Entry, EntryKind, Reader, Table, new_token
from citow.server.tables import clocks, seating

if TYPE_CHECKING:
    from citow.server.tables.service import Tables


class Seats:
    def __init__(self, tables: "Tables") -> None:
        self._tables = tables

    def claim(self, reader: Reader, god: str, name: str) -> str:
        """Takes an open seat, and returns its token."""
        token = new_token()
        self.act(reader, "joined", god, lambda now: seating.claim(now, god, name, token))
        return token

    def reissue(self, reader: Reader, god: str) -> str:
        """Returns a new token for a seat. The old one stops working."""
        token = new_token()
        self.act(reader, "reissued", god, lambda now: seating.reissue(now, god, token))
        return token

    def rename(self, reader: Reader, god: str, name: str) -> None:
        self.act(reader, "renamed", god, lambda now: seating.rename(now, god, name))

    def free(self, reader: Reader, god: str) -> None:
        """Opens a seat to the invitation again. Its token stops working."""
        self.act(reader, "freed", god, lambda now: seating.free(now, god))

    def hand_over(self, reader: Reader, god: str, player: str) -> None:
        """Gives a human's seat to a bot level, or back to "human"."""
        kind: EntryKind = "to-human" if player == seating.HUMAN else "to-bot"
        self.act(reader, kind, god, lambda now: seating.hand_over(now, god, player))

    def resign(self, reader: Reader) -> None:
        self.act(reader, "resigned", seating.seated_god(reader), seating.resign)

    def set_paused(self, reader: Reader, is_paused: bool) -> None:
        kind: EntryKind = "paused" if is_paused else "resumed"
        self.act(reader, kind, reader.god, lambda now: clocks.set_paused(now, is_paused))

    def change_keys(self, table: Table, change: Callable[[Table], Table]) -> Table:
        """Changes who can open a table. Nobody sees it happen, and its age stays as it was."""
        while (changed := change(table)) != table:
            after = replace(changed, version=table.version + 1)
            entry = replace(Entry.of(after, "keys"), at=time.time())
            try:
                self._store_without_move(table, after, entry)
            except Conflict:
                table = self._tables.store.table(table.id)
            else:
                self._tables.announce(table, after)
                return after
        return table

    def act(
        self, reader: Reader, kind: EntryKind, god: str | None, act: Callable[[Reader], Table]
    ) -> Table:
        """Changes a seat or the clock. That makes sense at any version, so if a move gets in
        first, again. An `act` that returns the same table stores nothing."""
        while (table := seating.on_screen(reader.table)) is not (after := act(reader)):
            try:
                self.store_change(table, after, kind, god)
            except Conflict:
                reader = seating.at_later_version(reader, self._tables.store.table(table.id))
            else:
                self._tables.announce(table, after)
                break
        return after

    def store_change(self, table: Table, after: Table, kind: EntryKind, god: str | None) -> None:
        entry = Entry.of(after, kind, god=god)
        if god:
            entry = replace(entry, name=after.seats[god].name, bot=after.seats[god].bot)
        self._store_without_move(table, after, entry)

    def _store_without_move(self, table: Table, after: Table, entry: Entry) -> None:
        """A seat's alerts end with its token."""
        state = self._tables.store.state(table.id, table.version)
        with self._tables.store.changing(table.id) as change:
            change.advance(after, entry, state)
            for god, seat in after.seats.items():
                if seat.token_hash != table.seats[god].token_hash:
                    change.set_subscription(god, None)
