"""Each player's holidays, to and from rows."""

from collections.abc import Callable

from sqlalchemy import Connection, delete, insert, select

from citow.server.clock import Holiday
from citow.server.store.database import Database
from citow.server.store.schema import holidays, players


class HolidayStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player_id: str) -> list[Holiday]:
        with self._database.read() as connection:
            return _holidays(connection, player_id)

    def change(self, player_id: str, change: Callable[[list[Holiday]], list[Holiday]]) -> None:
        """One change at a time, so that two requests cannot both spend the same days."""
        with self._database.write() as connection:
            connection.execute(select(players).where(players.c.id == player_id).with_for_update())
            changed = change(_holidays(connection, player_id))
            connection.execute(delete(holidays).where(holidays.c.player_id == player_id))
            for holiday in changed:
                connection.execute(insert(holidays), {"player_id": player_id, **holiday._asdict()})


def _holidays(connection: Connection, player_id: str) -> list[Holiday]:
    query = select(holidays.c.starts, holidays.c.ends).where(holidays.c.player_id == player_id)
    return [Holiday(*row) for row in connection.execute(query.order_by(holidays.c.starts))]
