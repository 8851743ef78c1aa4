"""Players and their devices, to and from rows."""

import time

from sqlalchemy import Connection, bindparam, insert, select, update

from citow.server.model import Device, Player, Subscription, hashed, new_id, new_token
from citow.server.store.database import Database
from citow.server.store.schema import devices, players, revoked_tokens

# These two are on the path of every request that has a token.
_DEVICES = select(
    players.c.id, players.c.name, *devices.c["id", "label", "added_at", "seen_at"]
).join_from(devices, players)
_DEVICE = _DEVICES.where(devices.c.key_hash == bindparam("hash"))
_REVOKED = select(revoked_tokens).where(revoked_tokens.c.token_hash == bindparam("hash"))


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def device(self, key: str) -> Device | None:
        rows = self._database.plain_rows(_DEVICE, hash=hashed(key))
        return _device(*rows[0]) if rows else None

    def is_revoked(self, token: str) -> bool:
        return bool(self._database.plain_rows(_REVOKED, hash=hashed(token)))

    def add(self, name: str, label: str = "") -> tuple[Player, str]:
        """A new player, and the key of their first device."""
        player = Player(new_id(), name)
        with self._database.write() as connection:
            connection.execute(insert(players).values(**vars(player), created_at=time.time()))
            return player, _add_device(connection, player.id, label)

    def rename(self, player: Player, name: str) -> None:
        with self._database.write() as connection:
            connection.execute(update(players).where(players.c.id == player.id).values(name=name))

    def subscriptions(self, player_id: str) -> dict[str, Subscription]:
        """By the id of the device."""
        query = select(*devices.c["id", "subscription"]).where(devices.c.player_id == player_id)
        with self._database.read() as connection:
            return {one: Subscription(**row) for one, row in connection.execute(query) if row}

    def set_subscription(self, device_id: str, subscription: Subscription | None) -> None:
        self._update(device_id, subscription=subscription and vars(subscription))

    def _update(self, device_id: str, **values: object) -> None:
        with self._database.write() as connection:
            connection.execute(update(devices).where(devices.c.id == device_id).values(**values))


def _add_device(connection: Connection, player_id: str, label: str) -> str:
    key, now = new_token(), time.time()
    row = {"id": new_id(), "player_id": player_id, "key_hash": hashed(key), "label": label}
    connection.execute(insert(devices).values(**row, added_at=now, seen_at=now))
    return key


def _device(
    player_id: str, name: str, device_id: str, label: str, added_at: float, seen_at: float
) -> Device:
    return Device(device_id, Player(player_id, name), label, added_at, seen_at)
