"""How much one client may ask of the server."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import Request

from citow.server.errors import TableError
from citow.server.tables.archive import LARGEST_KB

LOCAL = "local"
_RATES = {"minute": RateLimitItemPerMinute, "hour": RateLimitItemPerHour}


class TooLarge(TableError):
    """A body or a text is over its limit."""


class TooMany(TableError):
    """The client must wait, or close something."""


@dataclass(frozen=True)
class Allowance:
    """A limit for each client elsewhere, and one for the server's own machine."""

    remote: int
    local: int

    def of(self, client: str) -> int:
        return self.local if client == LOCAL else self.remote


@dataclass(frozen=True)
class Limits:
    body_kb: int = 16
    import_kb: int = LARGEST_KB
    set_kb: int = 256
    chat_length: int = 500
    chat_per_minute: int = 20
    streams: Allowance = Allowance(remote=50, local=2000)
    games_per_hour: Allowance = Allowance(remote=60, local=20_000)
    sets_per_hour: Allowance = Allowance(remote=120, local=5000)
    workshop_per_minute: Allowance = Allowance(remote=300, local=6000)
    companion_per_minute: Allowance = Allowance(remote=600, local=20_000)
    judgements_per_hour: Allowance = Allowance(remote=30, local=1000)
    trials_per_hour: Allowance = Allowance(remote=30, local=1000)
    # For routes with no limit of their own, and those that add a player, a club or the like.
    requests_per_minute: Allowance = Allowance(remote=600, local=20_000)
    additions_per_hour: Allowance = Allowance(remote=120, local=20_000)
    webhook_tests_per_minute: Allowance = Allowance(remote=5, local=60)
    trials_at_once: Allowance = Allowance(remote=2, local=8)


# The limits that have a message of their own.
_REFUSALS = {
    "games_per_hour": "too-many-games",
    "sets_per_hour": "too-many-sets",
    "workshop_per_minute": "too-many-edits",
    "companion_per_minute": "too-many-entries",
    "judgements_per_hour": "too-many-judgements",
    "trials_per_hour": "too-many-trials",
}


class Meter:
    """Counts what each client uses, in this process."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._rates = FixedWindowRateLimiter(MemoryStorage())
        self._streams: Counter[str] = Counter()

    def count(self, request: Request, limit: str) -> None:
        """`limit` names a field of `Limits`, and ends in its period."""
        client, period = client_of(request), limit.rpartition("_per_")[2]
        rate = _RATES[period](getattr(self.limits, limit).of(client))
        self._count(rate, _REFUSALS.get(limit, f"too-many-per-{period}"), f"{limit}/{client}")

    def count_chat(self, game_id: str, god: str, text: str) -> None:
        if len(text) > self.limits.chat_length:
            raise TooLarge("chat-too-long", limit=self.limits.chat_length)
        rate = RateLimitItemPerMinute(self.limits.chat_per_minute)
        self._count(rate, "too-much-chat", f"{game_id}/{god}")

    @contextmanager
    def open_stream(self, request: Request) -> Iterator[None]:
        client = client_of(request)
        limit = self.limits.streams.of(client)
        if self._streams[client] >= limit:
            raise TooMany("too-many-streams", limit=limit)
        self._streams[client] += 1
        try:
            yield
        finally:
            self._streams -= Counter([client])

    def _count(self, rate: RateLimitItem, refusal: str, who: str) -> None:
        if not self._rates.hit(rate, refusal, who):
            raise TooMany(refusal, limit=rate.amount)


def client_of(request: Request) -> str:
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return f"named {host}"
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return LOCAL
    # One IPv6 customer has a whole /64 to pick addresses from.
    return str(ip_network((address, 64 if address.version == 6 else 32), strict=False))
