"""Each route of the API with each kind of token, and a limit on each route that is not released.

A new route needs a row here. A new kind of token goes into `World` and `EVERYBODY`.
"""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, fields, replace
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import event

from citow.server.app import create_app
from citow.server.clock import Clock
from citow.server.http.limits import Allowance, Limits
from citow.server.model import HOST, Outcome
from citow.server.tables import devices, holding
from tests.server.routes import routes_of
from tests.servers import HUMANS, bearer

RELEASED = set((Path(__file__).parents[1] / "saved/released-routes.txt").read_text().splitlines())
COUNTED = [one.name for one in fields(Limits) if isinstance(one.default, Allowance)]

# The seat is the one that is to move, and the rival's is another.
SEAT, RIVAL, HOSTS = {"seat", "seat's key"}, {"rival"}, {"host", "host's key"}
KEYS = {"seat's key", "host's key", "stranger's key"}
SEATED = SEAT | RIVAL
WATCHERS = SEATED | HOSTS | KEYS | {"invitation", "nobody"}
EVERYBODY = WATCHERS | {"nonsense", "another game's", "revoked", "shut-out key", "borrowed role"}


class World:
    """A running game, and a token of each kind. `values` fill the routes' paths."""

    def __init__(self, tables, prepare=None):
        self.tables = tables
        new = tables.create(HUMANS | {"slaanesh": "open"})
        table = tables.reader(new.id).table
        self.god = table.to_move if table.to_move in HUMANS else "khorne"
        rival, third = (god for god in HUMANS if god != self.god)
        self.tokens = {"nobody": None, "nonsense": "x" * 32, "invitation": new.invitation}
        self.tokens |= {"seat": new.tokens[self.god], "rival": new.tokens[rival], "host": new.host}
        self.tokens |= {"revoked": new.tokens[third], "another game's": tables.create(HUMANS).host}
        self.players = {}
        for kind, held in {"seat": "seat", HOST: HOST, "stranger": "", "loser": "revoked"}.items():
            self.players[kind], self.tokens[f"{kind}'s key"] = tables.players.add(kind)
            table = holding.join(tables, table, self.players[kind], [self.tokens.get(held, "")])
        self.tokens["shut-out key"] = self.tokens.pop("loser's key")
        lost = tables.players.device(self.tokens["shut-out key"])
        self.add_device(lost)
        devices.shut_out(tables, lost.player, lost.id)
        self.tokens["borrowed role"] = self.tokens["stranger's key"] + f".{self.god}"
        self.values = {"game_id": new.id, "god": self.god, "set_id": "0" * 24, "device_id": "0"}
        self.values["number"] = "x"
        assert self.tokens.keys() == EVERYBODY
        if prepare:
            prepare(self)

    @property
    def table(self):
        return self.tables.reader(self.values["game_id"]).table

    def code(self, device=None):
        device = device or self.tables.players.device(self.tokens["seat's key"])
        return self.tables.players.add_link(device, expires_at=1e12)

    def add_device(self, device=None):
        key = devices.add(self.tables, self.code(device), "", None)
        return self.tables.players.device(key)

    def change(self, **values):
        self.tables.change_keys(self.table, lambda table: replace(table, **values))


@dataclass
class Row:
    """Those `allowed` get `status`. All others get one of `refusals`, and change nothing."""

    allowed: set[str]
    status: int = 204
    body: object = None  # or a function of the world
    query: str = ""
    prepare: Callable[[World], object] | None = None
    refusals: tuple[int, ...] = (401, 403)
    # Whether the next request can have the same world after this one has written. It saves time.
    is_harmless: bool = False


def finish(world):
    world.change(result=Outcome("dial", ()), to_move=None)


def hand_to_bot(world):
    world.tables.hand_over(
        world.tables.reader(world.table.id, world.tokens[HOST]), world.god, "easy"
    )


def add_clock(world):
    world.change(clock=Clock(3600), seconds_left=3600)


def second_device(world):
    world.values["device_id"] = world.add_device().id


def open_seat(world):
    world.values["god"] = "slaanesh"


def new_device(world):
    _, key = world.tables.players.add("")
    return {"code": world.code(world.tables.players.device(key))}


NAME = {"name": "Anna"}
# No push service has this address, so whoever is let in is told that, and nothing is ever sent.
PUSH = {"endpoint": "nowhere", "keys": {"p256dh": "A" * 87, "auth": "A" * 22}}
GAME = "/api/games/{game_id}"
ROWS = {
    "POST /api/games": Row(EVERYBODY, 201, {"seats": HUMANS}, is_harmless=True),
    # Refusing the body is the quickest proof that the sender was let in.
    "POST /api/sets": Row(EVERYBODY, 422, {}),
    "GET /api/sets/{set_id}": Row(EVERYBODY, 404),
    "POST /api/imports": Row(EVERYBODY, 422, {}),
    "GET /api/push-key": Row(EVERYBODY, 200),
    f"GET {GAME}": Row(WATCHERS, 200),
    f"GET {GAME}/history": Row(WATCHERS, 200),
    f"GET {GAME}/stream": Row(WATCHERS, 422, query="after=-1"),
    f"GET {GAME}/export": Row(WATCHERS, 409),
    f"POST {GAME}/moves": Row(SEAT, 422, lambda it: {"version": it.table.version, "move": "x"}),
    f"POST {GAME}/undo": Row(SEATED, 409, lambda it: {"version": it.table.version}),
    f"POST {GAME}/chat": Row(SEATED, body={"text": "Hello"}, is_harmless=True),
    f"POST {GAME}/rematch": Row(SEATED | HOSTS, 200, prepare=finish),
    f"PUT {GAME}/push": Row(SEATED, 422, PUSH),
    f"DELETE {GAME}/push": Row(SEATED, is_harmless=True),
    f"POST {GAME}/seats/{{god}}/claim": Row(HOSTS | {"invitation"}, 200, NAME, prepare=open_seat),
    f"DELETE {GAME}/seats/{{god}}/claim": Row(SEAT | HOSTS),
    f"PUT {GAME}/seats/{{god}}/name": Row(SEAT | HOSTS, body=NAME, is_harmless=True),
    f"POST {GAME}/seats/{{god}}/link": Row(HOSTS, 200),
    f"PUT {GAME}/seats/{{god}}/player": Row(
        SEAT | HOSTS, body={"player": "human"}, prepare=hand_to_bot
    ),
    # Clocks and orders
    f"POST {GAME}/resign": Row(SEATED),
    f"PUT {GAME}/pause": Row(SEATED | HOSTS, prepare=add_clock),
    f"DELETE {GAME}/pause": Row(SEATED | HOSTS, prepare=add_clock),
    f"GET {GAME}/orders": Row(SEATED, 200),
    f"PATCH {GAME}/orders": Row(SEATED, 200, {}, is_harmless=True),
    f"POST {GAME}/orders/turns": Row(SEATED, 422, {}),
    f"DELETE {GAME}/orders/turns/{{number}}": Row(SEATED, 422),
    f"DELETE {GAME}/orders/cancelled": Row(SEATED, 200, is_harmless=True),
    "GET /api/player/holiday": Row(KEYS, 200),
    "POST /api/player/holiday": Row(KEYS, 200, {"days": 1}, is_harmless=True),
    "DELETE /api/player/holiday": Row(KEYS, 200, is_harmless=True),
    # The host
    f"DELETE {GAME}": Row(HOSTS),
    f"POST {GAME}/call-off": Row(HOSTS),
    f"PUT {GAME}/name": Row(HOSTS, body=NAME, is_harmless=True),
    f"POST {GAME}/invitation": Row(HOSTS, 200),
    f"POST {GAME}/host-link": Row({"host's key"}, 200),
    # Players
    "POST /api/players": Row(EVERYBODY, 201, NAME, is_harmless=True),
    "POST /api/devices": Row(EVERYBODY, 201, new_device),
    "GET /api/player": Row(KEYS, 200),
    "DELETE /api/player": Row(KEYS),
    "PUT /api/player/name": Row(KEYS, body=NAME, is_harmless=True),
    "GET /api/player/data": Row(KEYS, 200),
    "POST /api/player/device-links": Row(KEYS, 201, is_harmless=True),
    "DELETE /api/player/devices/{device_id}": Row(
        {"seat's key"}, prepare=second_device, refusals=(401, 403, 404)
    ),
    "GET /api/player/games": Row(KEYS, 200),
    "PUT /api/player/games/{game_id}": Row(KEYS, 200, {}, is_harmless=True),
    "DELETE /api/player/games/{game_id}": Row(KEYS),
    "PUT /api/player/push": Row(KEYS, 422, PUSH),
    "DELETE /api/player/push": Row(KEYS, is_harmless=True),
}


@pytest.fixture
def database_url():
    """In memory, which saves half of the time."""
    return "sqlite://"


def test_every_route_of_the_api_has_a_row(client):
    assert {route for route in routes_of(client.app) if " /api/" in route} == ROWS.keys()


def test_each_route_lets_in_exactly_the_tokens_of_its_row(tables):
    generous = dict.fromkeys(COUNTED, Allowance(10**6, 10**6))
    writes, wrong, world = [], [], None

    @event.listens_for(tables.store.database.engine, "commit")
    def note_write(_connection):
        writes.append(True)

    app = create_app(tables, Limits(**generous))
    # With no jobs running, whatever is written is the request's doing.
    app.router.lifespan_context = lambda _app: nullcontext()
    with TestClient(app) as client:
        for route, row in ROWS.items():
            method, path = route.split()
            world = None if row.prepare else world
            for kind in sorted(EVERYBODY, key=lambda kind: (kind in row.allowed, kind)):
                world = world or World(tables, row.prepare)
                body = row.body(world) if callable(row.body) else row.body
                address = f"{path.format(**world.values)}?{row.query}"
                writes.clear()
                status = client.request(
                    method, address, json=body, headers=bearer(world.tokens[kind])
                ).status_code
                is_refused = status in row.refusals and not writes
                if not (status == row.status if kind in row.allowed else is_refused):
                    wrong.append((route, kind, status))
                if writes and not row.is_harmless:
                    world = None
            world = None if row.prepare else world
    assert wrong == []


def test_every_route_that_is_not_released_is_metered(tables):
    app = create_app(tables, Limits(**dict.fromkeys(COUNTED, Allowance(0, 0))))
    routes, client = routes_of(app), TestClient(app)
    assert routes >= RELEASED
    answers = {
        route: client.request(*re.sub(r"{\w+}", "1", route).split()).status_code
        for route in routes - RELEASED
    }
    assert {route: status for route, status in answers.items() if status != 429} == {}
