"""The deadlines of all games, and the heartbeat that shows when no server was running."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from citow.server.store import TABLES, Store, clock_columns, table_from
from citow.server.store.schema import games, heartbeat

# A beat that is later than promised by more than this was missed.
LATE_SECONDS = 5.0


class Due(NamedTuple):
    overdue: list[str]
    to_warn: list[str]
    next_deadline: float | None


class Deadlines:
    def __init__(self, store: Store) -> None:
        self._database = store.database

    def due(self, now: float) -> Due:
        near = select(games.c.id).where(games.c.warn_at <= now, games.c.deadline > now)
        with self._database.read() as connection:
            return Due(
                list(connection.scalars(select(games.c.id).where(games.c.deadline <= now))),
                list(connection.scalars(near.where(games.c.warned_at < games.c.warn_at))),
                connection.scalar(select(func.min(games.c.deadline))),
            )

    def claim_warning(self, game_id: str, now: float) -> bool:
        """True for only one of the processes that ask about a deadline."""
        unwarned = update(games).where(
            games.c.id == game_id, games.c.warn_at <= now, games.c.warned_at < games.c.warn_at
        )
        with self._database.write() as connection:
            return connection.execute(unwarned.values(warned_at=now)).rowcount == 1

    def beat(self, now: float, next_at: float, is_first: bool) -> None:
        """Notes that a server runs. The time since the last beat is given back to every clock if
        a beat was missed, or if this process has only just started."""
        with self._database.write() as connection:
            self._database.insert_if_absent(connection, heartbeat, id=1, at=0.0, next_at=0.0)
            last = connection.execute(select(heartbeat).with_for_update()).one()
            if is_first or now > last.next_at + LATE_SECONDS:
                _give_back(connection, last.at, now)
            connection.execute(update(heartbeat).values(at=max(now, last.at), next_at=next_at))


def _give_back(connection: Connection, since: float, until: float) -> None:
    """It makes no version, so a move that was chosen before a restart is still good after it."""
    running = TABLES.where(games.c.deadline.is_not(None)).with_for_update()
    for table in map(table_from, connection.execute(running).mappings().all()):
        assert table.to_move
        lost = max(0.0, table.holiday.charged(max(since, table.updated_at), until))
        later = replace(table, seconds_left=table.seconds_left + lost)
        later = later.with_seat(table.to_move, seconds=table.seats[table.to_move].seconds - lost)
        connection.execute(update(games).where(games.c.id == table.id).values(clock_columns(later)))
