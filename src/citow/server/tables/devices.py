"""Adding a device to a player, and shutting one out."""

from citow.server.errors import Conflict
from citow.server.model import HOST, Device, Player, Table
from citow.server.store import player_data
from citow.server.tables import holding
from citow.server.tables.seating import roles_opened
from citow.server.tables.service import Tables

LINK_SECONDS = 600


def add(tables: Tables, code: str, label: str, before: Device | None) -> str:
    """Returns the new key. A device that was a player's only one brings all that they had."""
    player = tables.players.maker_of_link(code)
    if before is None:
        return tables.players.use_link(code, player, label)
    if before.player.id == player.id:
        raise Conflict("device-added")
    if len(tables.players.devices(before.player)) > 1:
        key = tables.players.use_link(code, player, label)
        shut_out(tables, before.player, before.id)
        return key
    held = tables.store.tables_of(before.player.id)
    if any(_are_rivals(table, before.player, player) for table in held):
        raise Conflict("rivals")
    key = tables.players.use_link(code, player, label)
    for table in held:
        holding.pass_on(tables, table, before.player, player.id)
    player_data.merge(tables.store.database, before.player, player)
    return key


def shut_out(tables: Tables, player: Player, device_id: str) -> None:
    """Nobody knows which tokens the device has seen, so all of the player's end with its key."""
    held = tables.store.tables_of(player.id)
    roles = [(table, role) for table in held for role in roles_opened(table, player.id)]
    hashes = {found for table, role in roles if (found := _token_hash(table, role))}
    seats = [(table.id, role) for table, role in roles]
    tables.players.remove_device(player, device_id, hashes, seats)
    for table in held:
        if not table.result:
            tables.store.wake_streams(table.id)


def _are_rivals(table: Table, one: Player, other: Player) -> bool:
    """In a club's game, where one person must not come to play two hands."""
    playing = {seat.player for seat in table.seats.values() if not seat.resigned}
    is_running = not (table.result or table.at_table)
    return bool(table.club) and is_running and {one.id, other.id} <= playing


def _token_hash(table: Table, role: str) -> str | None:
    return table.host_hash if role == HOST else table.seats[role].token_hash
