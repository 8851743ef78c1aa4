"""Web Push: tells a player whose tab is closed that it is their turn, on each of their devices."""

import json
import logging
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, partial
from http import HTTPStatus
from typing import NamedTuple

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from citow.server.errors import Invalid, Unavailable
from citow.server.model import Device, Reader, Subscription, Table
from citow.server.tables.holding import has_company
from citow.server.tables.service import Tables
from citow.text import Speaker

log = logging.getLogger(__name__)

# An endpoint is an address that a stranger asks this server to call, so only these will do.
PUSH_SERVICES = re.compile(
    r"https://("
    r"fcm\.googleapis\.com"
    r"|jmt17\.google\.com"
    r"|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com"
    r"|[a-z0-9-]+\.notify\.windows\.com"
    r")/[!-~]*"
)
# Push services ask for a contact; Apple's refuses one at "localhost".
CONTACT = re.compile(r"(?:mailto:)?([^\s@:<>]+@[\w-]+(?:\.[\w-]+)+)")
DEFAULT_CONTACT = "citow@example.org"
KEEP_SECONDS = 3 * 24 * 3600


def contact_address(typed: str) -> str | None:
    """The e-mail address, if it is one that alerts can be signed with."""
    match = CONTACT.fullmatch(typed)
    return match[1] if match else None


class _Words(NamedTuple):
    """Keys of messages."""

    title: str
    body: str


_TURN = _Words("server.push.title", "server.push.body")
_TIME_IS_SHORT = _Words("server.push.short-title", "server.push.short-body")
_SEAT_IS_LOST = _Words("server.push.out-title", "server.push.out-body")


class _Target(NamedTuple):
    subscription: Subscription
    drop: Callable[[], None]


class Alerts:
    def __init__(
        self,
        tables: Tables,
        contact: str | None = None,
        services: re.Pattern[str] = PUSH_SERVICES,
    ) -> None:
        self._tables = tables
        self._contact = f"mailto:{contact or DEFAULT_CONTACT}"
        self._services = services
        self._senders = ThreadPoolExecutor(4, thread_name_prefix="push")

    @property
    def public_key(self) -> str:
        key = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return str(b64urlencode(key))

    def subscribe(self, reader: Reader, subscription: Subscription) -> None:
        self._check(subscription)
        self._tables.subscribe(reader, subscription)

    def subscribe_device(self, device: Device, subscription: Subscription) -> None:
        self._check(subscription)
        self._tables.players.set_subscription(device.id, subscription)

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            with self._tables.observed_by(self._observe, self._warn):
                yield
        finally:
            self._senders.shutdown()

    @cached_property
    def _vapid(self) -> Vapid:
        """The server's signing key. Subscriptions are tied to it, so it lives in the database."""
        fresh = Vapid()
        fresh.generate_keys()
        pem = self._tables.store.setting("vapid-key", fresh.private_pem().decode())
        return Vapid.from_pem(pem.encode())

    def _check(self, subscription: Subscription) -> None:
        if not self._services.fullmatch(subscription.endpoint):
            raise Invalid("unknown-push-service")

    def _observe(self, before: Table | None, table: Table) -> None:
        god = table.god_to_move
        if god and table.awaits(god) and not (before and before.awaits(god)):
            # Nobody wants their phone to ring at each move of a game that keeps no one waiting.
            self._senders.submit(self._alert, table, god, _TURN, has_company(table, god))
        elif (
            god
            and before
            and table.seats[god].time_outs > before.seats[god].time_outs
            and table.bot_to_move
        ):
            self._senders.submit(self._alert, table, god, _SEAT_IS_LOST)

    def _warn(self, table: Table) -> None:
        assert table.to_move
        self._senders.submit(self._alert, table, table.to_move, _TIME_IS_SHORT)

    def _alert(self, table: Table, god: str, words: _Words, to_devices: bool = True) -> None:
        try:
            targets = self._targets(table, god, to_devices)
        except Unavailable:
            return
        for subscription, drop in targets:
            try:
                if not self._push(subscription, table, _message(subscription, table, god, words)):
                    drop()
            except Exception as error:
                # Only the kind of failure: its text would hold the endpoint, which is a secret.
                log.warning("An alert was not delivered: %s", type(error).__name__)

    def _targets(self, table: Table, god: str, to_devices: bool) -> list[_Target]:
        """Each browser once, even if both the seat and the device name it."""
        tables, player = self._tables, table.seats[god].player
        found = {}
        if own := tables.store.subscription(table.id, god):
            found[own.endpoint] = _Target(own, partial(tables.subscribe, Reader(table, god), None))
        if player and to_devices:
            for device_id, one in tables.players.subscriptions(player).items():
                drop = partial(tables.players.set_subscription, device_id, None)
                found[one.endpoint] = _Target(one, drop)
        return list(found.values())

    def _push(self, subscription: Subscription, table: Table, message: dict[str, str]) -> bool:
        """Whether the subscription is still in force."""
        # Slow to import, and most servers never send an alert.
        import requests
        from pywebpush import WebPushException, webpush

        keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
        with requests.Session() as session:
            session.max_redirects = 0
            try:
                webpush(
                    {"endpoint": subscription.endpoint, "keys": keys},
                    json.dumps(message),
                    vapid_private_key=self._vapid,
                    vapid_claims={"sub": self._contact},
                    # A newer alert replaces one that is still waiting for the device.
                    headers={"Topic": table.id},
                    ttl=KEEP_SECONDS,
                    timeout=10,
                    requests_session=session,
                )
            except WebPushException as error:
                status = getattr(error.response, "status_code", None)
                if status not in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                    raise
                return False
        return True


def _message(subscription: Subscription, table: Table, god: str, words: _Words) -> dict[str, str]:
    speaker = Speaker(subscription.language)
    values = {"god": god, "round": table.round}
    title = speaker.say(words.title, **values)
    return {
        "title": f"{title} · {table.name}" if table.name else title,
        "body": speaker.say(words.body, **values),
        "url": f"/games/{table.id}",
        "tag": table.id,
    }
