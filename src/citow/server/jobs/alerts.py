"""Web Push: tells a player whose tab is closed that it is their turn."""

import json
import logging
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from http import HTTPStatus

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from citow.server.errors import Invalid
from citow.server.model import Reader, Subscription, Table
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
        if not self._services.fullmatch(subscription.endpoint):
            raise Invalid("unknown-push-service")
        self._tables.subscribe(reader, subscription)

    @contextmanager
    def running(self) -> Iterator[None]:
        self._tables.observers.append(self._observe)
        try:
            yield
        finally:
            self._tables.observers.remove(self._observe)
            self._senders.shutdown()

    @cached_property
    def _vapid(self) -> Vapid:
        """The server's signing key. Subscriptions are tied to it, so it lives in the database."""
        fresh = Vapid()
        fresh.generate_keys()
        pem = self._tables.store.setting("vapid-key", fresh.private_pem().decode())
        return Vapid.from_pem(pem.encode())

    def _observe(self, before: Table | None, table: Table) -> None:
        god = table.to_move
        if god and table.awaits(god) and not (before and before.awaits(god)):
            self._senders.submit(self._alert, table, god)

    def _alert(self, table: Table, god: str) -> None:
        try:
            if subscription := self._tables.store.subscription(table.id, god):
                self._send(subscription, table, god)
        except Exception as error:
            # Only the kind of failure: its text would hold the endpoint, which is a secret.
            log.warning("A turn alert was not delivered: %s", type(error).__name__)

    def _send(self, subscription: Subscription, table: Table, god: str) -> None:
        # Slow to import, and most servers never send an alert.
        import requests
        from pywebpush import WebPushException, webpush

        speaker = Speaker(subscription.language)
        message = {
            "title": speaker.say("server.push.title"),
            "body": speaker.say("server.push.body", god=god, round=table.round),
            "url": f"/games/{table.id}",
            "tag": table.id,
        }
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
                self._tables.subscribe(Reader(table, god), None)
