"""A player takes a copy of their data, or erases it."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from citow.server.errors import NotFound
from citow.server.model import HOST, Player, Reader, Table, hashed, new_token
from citow.server.store import player_data, removal
from citow.server.store.player_data import Tenure
from citow.server.tables.clocks import STAND_IN
from citow.server.tables.service import Tables


def data_of(tables: Tables, player: Player) -> dict[str, Any]:
    database = tables.store.database
    seats = [
        {
            "game": table.id,
            "table": table.name,
            "god": tenure.role,
            "started_at": table.created_at,
            "result": table.result and vars(table.result),
            "chat": player_data.chat_in(database, tenure),
            # A move's text can name a hidden card.
            "moves": player_data.moves_in(database, tenure) if table.result else None,
        }
        for tenure, table in _tenures(tables, player)
        if tenure.role != HOST
    ]
    return {"name": player.name, "seats": seats, **player_data.own_rows(database, player)}


def erase(tables: Tables, player: Player) -> None:
    """The player goes last, so that if anything fails they can ask again."""
    database = tables.store.database
    for table in tables.store.tables_of(player.id):
        if _is_alone_at(table, player):
            removal.delete_game(database, table.id, *removal.is_not_kept())
    for tenure, table in _tenures(tables, player):
        with suppress(NotFound):
            if tenure.until == math.inf or tenure.role in table.roles_of(player.id):
                _leave(tables, table, tenure.role, player)
            player_data.erase_words(database, tenure)
    player_data.delete_player(database, player)


def _tenures(tables: Tables, player: Player) -> Iterator[tuple[Tenure, Table]]:
    for tenure in player_data.tenures(tables.store.database, player):
        with suppress(NotFound):
            yield tenure, tables.store.table(tenure.game_id)


def _is_alone_at(table: Table, player: Player) -> bool:
    """Two seats at one screen are two people, and the other may have the seat's link."""
    taken = [seat for seat in table.seats.values() if seat.human and seat.token_hash]
    is_host = table.host_player == player.id
    return is_host and len(taken) <= 1 and all(seat.player == player.id for seat in taken)


def _leave(tables: Tables, table: Table, role: str, player: Player) -> None:
    if (
        table.players.get(role) == player.id
        and role != HOST
        and not (table.result or table.at_table)
    ):
        table = tables.seats.act(Reader(table), "resigned", role, partial(_left_to_bot, role))
    tables.seats.change_keys(table, partial(_without, player, role, hashed(new_token())))


def _left_to_bot(god: str, reader: Reader) -> Table:
    """It counts as resigning, so that nobody waits."""
    return reader.table.advanced().with_seat(
        god, name="", player=None, token_hash=None, bot=STAND_IN, resigned=True
    )


def _without(player: Player, role: str, unknown_hash: str, table: Table) -> Table:
    """A seat that they had passed on keeps its token."""
    if table.players.get(role) not in (player.id, None):
        return table
    if role != HOST:
        if table.seats[role].player:
            table = table.with_seat(role, token_hash=unknown_hash)
        return table.with_seat(role, name="", player=None, away_from=0.0, away_until=0.0)
    # The host typed these, and at a real table one of the names is their own.
    for god, seat in table.seats.items():
        if table.at_table and seat.player is None:
            table = table.with_seat(god, name="")
    return replace(table, name="", host_player=None)
