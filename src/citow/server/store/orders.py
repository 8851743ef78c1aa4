"""Each seat's secret orders. They are no part of a table, so changing them makes no version."""

from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, select, update

from citow.server.errors import Conflict
from citow.server.model import Table
from citow.server.orders import Orders
from citow.server.store.database import Database
from citow.server.store.schema import games, orders

_JSON = TypeAdapter(Orders)
_OF_SEAT = (orders.c.game_id == bindparam("game")) & (orders.c.god == bindparam("seat"))
_ORDERS = select(orders.c.holder, orders.c.revision, orders.c.json).where(_OF_SEAT)


class OrderStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, table: Table, god: str) -> Orders:
        """Those given with an earlier token are not for whoever holds the seat now."""
        rows = self._database.plain_rows(_ORDERS, game=table.id, seat=god)
        holder, revision, text = rows[0] if rows else (None, 0, None)
        if text is None or holder != table.seats[god].token_hash:
            return Orders(revision=revision)
        return _JSON.validate_json(text)

    def save(self, table: Table, god: str, changed: Orders, checked: int = 0) -> None:
        with self._database.write() as connection:
            self.write(connection, table, god, changed, checked)

    def write(
        self, connection: Connection, table: Table, god: str, changed: Orders, checked: int = 0
    ) -> None:
        """Unless they have changed since they were read. `checked` is a version that they do not
        answer."""
        # The game's row first, as a move locks it, and it may have been deleted meanwhile.
        game = select(games.c.id).where(games.c.id == table.id).with_for_update()
        if connection.scalar(game) is None:
            raise Conflict("stale")
        revision = changed.revision + 1
        data = _JSON.dump_json(replace(changed, revision=revision)).decode()
        row = {"holder": table.seats[god].token_hash, "json": data, "checked": checked}
        self._database.insert_if_absent(
            connection, orders, game_id=table.id, god=god, revision=0, **row
        )
        guarded = update(orders).where(_OF_SEAT, orders.c.revision == changed.revision)
        seat = {"game": table.id, "seat": god}
        if connection.execute(guarded.values(revision=revision, **row), seat).rowcount != 1:
            raise Conflict("stale")

    def unchecked(self, since_before: float) -> list[str]:
        """The games that wait for a seat whose orders nobody has looked at."""
        of_mover = (games.c.id == orders.c.game_id) & (games.c.to_move == orders.c.god)
        query = select(games.c.id).join(orders, of_mover)
        query = query.where(orders.c.checked < games.c.version, ~games.c.awaits_bot)
        with self._database.read() as connection:
            return list(connection.scalars(query.where(games.c.updated_at <= since_before)))
