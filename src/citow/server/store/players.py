"""Players and their devices, to and from rows."""

import time
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, tuple_, update

from citow.server.errors import Conflict, Forbidden, NotFound, Unavailable
from citow.server.model import Device, Player, Subscription, hashed, new_id, new_token
from citow.server.store.database import Database
from citow.server.store.schema import (
    device_links,
    devices,
    players,
    revoked_tokens,
    seatings,
    subscriptions,
)

MOST_DEVICES = 20
# How exactly visits are noted. Each note is a write.
VISIT_SECONDS = 3600

_DEVICES = select(
    players.c.id, players.c.name, *devices.c["id", "label", "added_at", "seen_at"]
).join_from(devices, players)
_DEVICES_OF = _DEVICES.where(players.c.id == bindparam("player")).order_by(devices.c.added_at)
# One of these two is on the path of every request that has a token.
_DEVICE = _DEVICES.where(devices.c.key_hash == bindparam("hash"))
_REVOKED = select(revoked_tokens).where(revoked_tokens.c.token_hash == bindparam("hash"))


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def device(self, key: str) -> Device | None:
        rows = self._database.plain_rows(_DEVICE, hash=hashed(key))
        if not rows:
            return None
        device = _device(*rows[0])
        if time.time() - device.seen_at > VISIT_SECONDS:
            # A full disk must not keep a player from looking at their games.
            with suppress(Unavailable):
                self._update(device.id, seen_at=time.time())
        return device

    def devices(self, player: Player) -> list[Device]:
        return [_device(*row) for row in self._database.plain_rows(_DEVICES_OF, player=player.id)]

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

    def add_link(self, device: Device, expires_at: float) -> str:
        """Returns the code with which one more device is added. It ends this device's last."""
        if len(self.devices(device.player)) >= MOST_DEVICES:
            raise Conflict("too-many-devices", limit=MOST_DEVICES)
        code = new_token()
        row = {"device_id": device.id, "code_hash": hashed(code), "expires_at": expires_at}
        with self._database.write() as connection:
            _lock(connection, device.player)
            connection.execute(delete(device_links).where(device_links.c.device_id == device.id))
            connection.execute(insert(device_links), row)
        return code

    def maker_of_link(self, code: str) -> Player:
        query = _DEVICES.join(device_links).where(_is_link(code))
        with self._database.read() as connection:
            if (row := connection.execute(query).first()) is None:
                raise Forbidden("bad-device-link")
        return _device(*row).player

    def use_link(self, code: str, maker: Player, label: str) -> str:
        """Returns the new device's key."""
        with self._database.write() as connection:
            if not connection.execute(delete(device_links).where(_is_link(code))).rowcount:
                raise Forbidden("bad-device-link")
            return _add_device(connection, maker.id, label)

    def remove_device(
        self,
        player: Player,
        device_id: str,
        token_hashes: Collection[str],
        seats: Collection[tuple[str, str]],
    ) -> None:
        """With it, revokes those tokens and ends the alerts of (game id, god) pairs."""
        with self._database.write() as connection:
            _lock(connection, player)
            own = connection.scalars(select(devices.c.id).where(devices.c.player_id == player.id))
            if device_id not in (ids := own.all()):
                raise NotFound("no-device")
            if len(ids) == 1:
                raise Conflict("last-device")
            connection.execute(delete(devices).where(devices.c.id == device_id))
            for token_hash in token_hashes:
                self._database.insert_if_absent(connection, revoked_tokens, token_hash=token_hash)
            seat = tuple_(*subscriptions.c["game_id", "god"])
            connection.execute(delete(subscriptions).where(seat.in_(seats)))

    def note_opened(self, player: Player, game_id: str) -> None:
        now = time.time()
        due = (
            (seatings.c.game_id == game_id)
            & (seatings.c.player_id == player.id)
            & (seatings.c.opened_at < now - VISIT_SECONDS)
        )
        with suppress(Unavailable), self._database.write() as connection:
            connection.execute(update(seatings).where(due).values(opened_at=now))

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


def _is_link(code: str) -> ColumnElement[bool]:
    return (device_links.c.code_hash == hashed(code)) & (device_links.c.expires_at > time.time())


def _lock(connection: Connection, player: Player) -> None:
    """Puts the changes to one player's devices in order."""
    connection.execute(select(players.c.id).where(players.c.id == player.id).with_for_update())


def _add_device(connection: Connection, player_id: str, label: str) -> str:
    key, now = new_token(), time.time()
    row = {"id": new_id(), "player_id": player_id, "key_hash": hashed(key), "label": label}
    connection.execute(insert(devices).values(**row, added_at=now, seen_at=now))
    return key


def _device(
    player_id: str, name: str, device_id: str, label: str, added_at: float, seen_at: float
) -> Device:
    return Device(device_id, Player(player_id, name), label, added_at, seen_at)
