"""All that the database holds of one player: reading it, erasing it, and giving it to another.

Their own rows are found by the schema's foreign keys. Names and chat are found by their seatings.
"""

import math
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, Table, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from citow.server import model
from citow.server.model import Player
from citow.server.store.clubs import drop_deserted_clubs, merge_members
from citow.server.store.database import Database
from citow.server.store.schema import (
    chat,
    club_games,
    devices,
    entries,
    players,
    referring_to,
    seatings,
)

Row = dict[str, Any]


class Tenure(NamedTuple):
    """The time in which all that was said or named in a role was one player's."""

    game_id: str
    role: str
    since: float
    until: float

    def covers(self, rows: Table) -> ColumnElement[bool]:
        """For `entries` or `chat`."""
        of_seat = (rows.c.game_id == self.game_id) & (rows.c.god == self.role)
        return of_seat & (rows.c.at >= self.since) & (rows.c.at < self.until)


def tenures(database: Database, player: Player) -> list[Tenure]:
    with database.read() as connection:
        query = select(seatings).where(seatings.c.player_id == player.id)
        rows = connection.execute(query.order_by(seatings.c.taken_at)).all()
        return [_tenure(connection, row.game_id, row.role, row.taken_at) for row in rows]


def _tenure(connection: Connection, game_id: str, role: str, taken_at: float) -> Tenure:
    """A person may have had the seat by its token, before it was their player's and after. So it
    runs from one freeing of the seat to the next, unless another seating lies between."""
    of_role = (seatings.c.game_id == game_id) & (seatings.c.role == role)
    taken = connection.scalars(select(seatings.c.taken_at).where(of_role)).all()
    freeings = select(entries.c.at).where(
        entries.c.game_id == game_id, entries.c.god == role, entries.c.kind == "freed"
    )
    freed = connection.scalars(freeings).all()
    since = max((at for at in freed if at <= taken_at), default=0.0)
    if any(since <= at < taken_at for at in taken):
        since = taken_at
    until = min((at for at in (*freed, *taken) if at > taken_at), default=math.inf)
    return Tenure(game_id, role, since, until)


def pass_tenures(connection: Connection, game_id: str, rematch: model.Table) -> None:
    """A rematch copies the names of players who have let go of a role, too."""
    left = select(seatings).where(seatings.c.game_id == game_id, seatings.c.left_at.is_not(None))
    for row in connection.execute(left.where(seatings.c.role.not_in(rematch.players))).all():
        if _tenure(connection, game_id, row.role, row.taken_at).until == math.inf:
            connection.execute(
                insert(seatings), row._asdict() | {"game_id": rematch.id, "version": 1}
            )


def own_rows(database: Database, player: Player) -> dict[str, list[Row]]:
    """By table, without secrets and without any player's id."""
    links = referring_to(players)
    found: dict[str, list[Row]] = {}
    with database.read() as connection:
        for link in links:
            shown = [
                c for c in link.table.c if not (c.info.get("secret") or c.references(players.c.id))
            ]
            rows = connection.execute(select(*shown).where(link == player.id)).mappings()
            found.setdefault(link.table.name, []).extend(map(dict, rows))
    return found


def chat_in(database: Database, tenure: Tenure) -> list[Row]:
    query = select(*chat.c["at", "name", "text"]).where(tenure.covers(chat))
    with database.read() as connection:
        return [*map(dict, connection.execute(query.order_by(chat.c.number)).mappings())]


def moves_in(database: Database, tenure: Tenure) -> list[str]:
    """Those that stand, and that no bot made."""
    query = select(entries.c.move).where(
        tenure.covers(entries), entries.c.kind == "move", entries.c.bot.is_(None), ~entries.c.undone
    )
    with database.read() as connection:
        return list(connection.scalars(query.order_by(entries.c.version)))


def erase_words(database: Database, tenure: Tenure) -> None:
    """A chat line keeps its number, by which streams find their place."""
    named = update(entries).where(tenure.covers(entries), entries.c.name.is_not(None))
    with database.write() as connection:
        connection.execute(named.values(name=""))
        connection.execute(update(chat).where(tenure.covers(chat)).values(name="", text=""))


def delete_player(database: Database, player: Player) -> None:
    """They must have left all their roles."""
    left = (seatings.c.player_id == player.id) & seatings.c.left_at.is_not(None)
    with database.write() as connection:
        connection.execute(delete(seatings).where(left))
        connection.execute(update(club_games).filter_by(host_player_id=player.id).values(name=""))
        connection.execute(delete(players).where(players.c.id == player.id))
        drop_deserted_clubs(connection)


def merge(database: Database, player: Player, into: Player) -> None:
    """Gives away all rows but the devices, and deletes the player with what is left."""
    with database.write() as connection:
        merge_members(connection, player.id, into.id)
        for link in referring_to(players):
            if link.table is not devices:
                _move_rows(connection, link, player, into)
        nameless = update(players).where(players.c.id == into.id, players.c.name == "")
        connection.execute(nameless.values(name=player.name))
        connection.execute(delete(players).where(players.c.id == player.id))


def _move_rows(connection: Connection, link: Column[str], player: Player, into: Player) -> None:
    """One at a time, since the other player may have such a row already."""
    key = link.table.primary_key.columns
    for row in connection.execute(select(*key).where(link == player.id)).all():
        same = [column == value for column, value in zip(key, row, strict=True)]
        with suppress(IntegrityError), connection.begin_nested():
            connection.execute(update(link.table).where(*same).values({link: into.id}))
