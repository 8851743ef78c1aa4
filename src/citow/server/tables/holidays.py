"""A player's notice of a holiday. It is copied to each of their seats that plays by the day."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from citow.server.clock import DAY, NO_HOLIDAY, Holiday
from citow.server.errors import Conflict, Invalid, NotFound, Unavailable
from citow.server.model import EntryKind, Player, Reader, Table
from citow.server.store.holidays import HolidayStore
from citow.server.store.schema import games
from citow.server.tables.service import Tables

DAYS_A_YEAR = 30
MOST_DAYS_AHEAD = 90


class Holidays:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._store = HolidayStore(tables.store.database)

    @contextmanager
    def running(self) -> Iterator[None]:
        self._tables.observers.append(self._observe)
        try:
            yield
        finally:
            self._tables.observers.remove(self._observe)

    def coming(self, player_id: str) -> Holiday | None:
        """The one that is under way, or of which notice has been given."""
        return next((one for one in self._store.of(player_id) if one.ends > time.time()), None)

    def days_left(self, player: Player) -> int:
        return _days_left(self._store.of(player.id))

    def give_notice(self, player: Player, days: int, starts: float | None = None) -> None:
        now = time.time()
        starts = max(now, starts or now)
        if starts > now + MOST_DAYS_AHEAD * DAY:
            raise Invalid("holiday-too-far", limit=MOST_DAYS_AHEAD)

        def add(taken: list[Holiday]) -> list[Holiday]:
            if any(one.ends > now for one in taken):
                raise Conflict("on-holiday")
            if days > (left := _days_left(taken)):
                raise Invalid("holiday-too-long", left=left, limit=DAYS_A_YEAR)
            return [*_counted(taken), Holiday(starts, starts + days * DAY)]

        self._store.change(player.id, add)
        self._copy_to_games(player)

    def end(self, player: Player) -> None:
        """The days that have not begun are the player's again."""
        now = time.time()
        self._store.change(
            player.id,
            lambda taken: [
                Holiday(starts, min(ends, now)) for starts, ends in taken if starts < now
            ],
        )
        self._copy_to_games(player)

    def copy_to(self, table: Table) -> Table:
        if table.clock is None or table.clock.is_live:
            return table
        for god, seat in table.seats.items():
            table = self._set(table, god, self.coming(seat.player) if seat.player else None)
        return table

    def _set(self, table: Table, god: str, holiday: Holiday | None) -> Table:
        def act(reader: Reader) -> Table:
            old = reader.table.seats[god].holiday
            if reader.table.result or holiday == (old if old.ends > time.time() else None):
                return reader.table
            starts, ends = holiday or NO_HOLIDAY
            return reader.table.advanced().with_seat(god, away_from=starts, away_until=ends)

        kind: EntryKind = "holiday" if holiday else "back"
        return self._tables.seats.act(Reader(table), kind, god, act)

    def _copy_to_games(self, player: Player) -> None:
        running = games.c.clock.is_not(None) & games.c.to_move.is_not(None)
        for table in self._tables.store.tables_of(player.id, running):
            with suppress(NotFound):
                self.copy_to(table)

    def _observe(self, before: Table | None, table: Table) -> None:
        if table.players != (before.players if before else {}):
            # What is missed here is made up for before a warning or a time-out.
            with suppress(NotFound, Unavailable):
                self.copy_to(self._tables.reader(table.id).table)


def _counted(taken: list[Holiday]) -> list[Holiday]:
    return [one for one in taken if one.ends > time.time() - 365 * DAY]


def _days_left(taken: list[Holiday]) -> int:
    """A day that has begun counts as a whole one."""
    days = [math.ceil(round((ends - starts) / DAY, 9)) for starts, ends in _counted(taken)]
    return max(0, DAYS_A_YEAR - sum(days))
