"""Each route of the API with each kind of token, and a limit on each route that is not released.

A new route needs a row here. A new kind of token goes into `World` and `EVERYBODY`.
"""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, fields, replace
from datetime import date
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import event

from citow.server.app import create_app
from citow.server.clock import Clock
from citow.server.clubs import games, membership, seasons
from citow.server.clubs.model import OpenTable, Season
from citow.server.http.limits import Allowance, Limits
from citow.server.model import HOST, Outcome, new_id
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
        self.tables.seats.change_keys(self.table, lambda table: replace(table, **values))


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
    world.tables.seats.hand_over(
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


def in_club(world):
    """The host organises it, and the seat's player is a member who has opened a table."""
    tables, store, players = world.tables, world.tables.clubs, world.players
    club_id, world.invitation = membership.found(store, players[HOST], "Club")
    membership.join(store, club_id, players["seat"], world.invitation)
    organiser, member = (store.club(club_id).visited_by(players[one].id) for one in (HOST, "seat"))
    season = Season(new_id(), "Season", date.min, date.max, 4, None)
    seasons.put(store, organiser, season)
    table = OpenTable(new_id(), "", 3, True, "easy", None, False, 0.0)
    games.open_table(tables, member, table, None)
    ids = {"club": club_id, "member": member.me.id, "season": season.id, "table": table.id}
    world.values |= {f"{name}_id": value for name, value in ids.items()}


def with_club_game(world):
    in_club(world)
    visit = world.tables.clubs.club(world.values["club_id"]).visited_by(world.players[HOST].id)
    world.values["game_id"] = games.begin_with_bots(world.tables, visit, world.values["table_id"])


def with_club_result(world):
    with_club_game(world)
    tables, game_id = world.tables, world.values["game_id"]
    [record] = tables.clubs.running_games(tables.clubs.club(world.values["club_id"]))
    ended = replace(tables.store.table(game_id), result=Outcome("vp", ()))
    with tables.store.changing(game_id) as change:
        change.record_result(ended, dict.fromkeys(ended.seats, 0))
    world.values["result_id"] = record.id


def club_row(allowed, status=204, body=None, prepare=in_club, **more):
    """To an outsider, there is no such club."""
    return Row(allowed, status, body, prepare=prepare, refusals=(401, 403, 404), **more)


ORGANISER = {"host's key"}
MEMBERS = ORGANISER | {"seat's key"}
CLUB = "/api/clubs/{club_id}"
SEASON = {"name": "Winter", "first_day": "2030-01-01", "last_day": "2030-03-01"}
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
    # Clubs
    "POST /api/clubs": Row(KEYS, 201, NAME, is_harmless=True),
    "GET /api/clubs": Row(KEYS, 200),
    f"GET {CLUB}": club_row(MEMBERS, 200),
    f"PUT {CLUB}": club_row(ORGANISER, body=NAME),
    f"POST {CLUB}/invitation": club_row(ORGANISER, 200),
    f"POST {CLUB}/members": club_row(
        KEYS, body=lambda it: {"invitation": it.invitation}, is_harmless=True
    ),
    f"PATCH {CLUB}/members/{{member_id}}": club_row(ORGANISER, body={"is_organiser": True}),
    f"DELETE {CLUB}/members/{{member_id}}": club_row(MEMBERS),
    f"POST {CLUB}/tables": club_row(MEMBERS, 201, {}, is_harmless=True),
    f"PATCH {CLUB}/tables/{{table_id}}": club_row(ORGANISER, body={"counts": True}),
    f"DELETE {CLUB}/tables/{{table_id}}": club_row(MEMBERS),
    f"PUT {CLUB}/tables/{{table_id}}/chair": club_row(MEMBERS, 200, {}, is_harmless=True),
    f"DELETE {CLUB}/tables/{{table_id}}/chair": club_row(MEMBERS, is_harmless=True),
    f"POST {CLUB}/tables/{{table_id}}/game": club_row(MEMBERS, 201),
    f"POST {CLUB}/real-tables": club_row(MEMBERS, 201, {"seats": HUMANS}, is_harmless=True),
    f"GET {CLUB}/games": club_row(MEMBERS, 200),
    f"DELETE {CLUB}/games/{{game_id}}": club_row(ORGANISER, prepare=with_club_game),
    f"POST {CLUB}/games/{{game_id}}/stand-in": club_row(ORGANISER, 409, prepare=with_club_game),
    f"PATCH {CLUB}/results/{{result_id}}": club_row(
        ORGANISER, 409, {"is_excluded": True}, prepare=with_club_result
    ),
    f"POST {CLUB}/seasons": club_row(ORGANISER, 409, SEASON),
    f"GET {CLUB}/seasons/{{season_id}}": club_row(MEMBERS, 200),
    f"PUT {CLUB}/seasons/{{season_id}}": club_row(ORGANISER, body=SEASON),
    f"DELETE {CLUB}/seasons/{{season_id}}": club_row(ORGANISER),
    f"GET {CLUB}/seasons/{{season_id}}/standings.csv": club_row(MEMBERS, 200),
    f"POST {CLUB}/seasons/{{season_id}}/rounds": club_row(ORGANISER, 201, {"number": 1}),
    f"PUT {CLUB}/webhook": club_row(ORGANISER, 422, {}),
    f"DELETE {CLUB}/webhook": club_row(ORGANISER),
    f"POST {CLUB}/webhook/test": club_row(ORGANISER, 409),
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
