"""No answer depends on what its reader may not know.

A whole game is played on a real server. Each reader also has a twin of it, in which the other
hands, all decks, the others' draws and the dice to come are different at every version. If any
secret got out, in any form, an answer about the game would differ from that about its twin.
"""

import copy
import random
import re
from dataclasses import replace
from itertools import cycle, islice, takewhile

import pytest
from fastapi import FastAPI

from citow.content.ids import GODS, REGIONS
from citow.server import pages
from citow.server.http import api, orders
from citow.server.model import new_id
from citow.server.store import PackedGame
from tests.games import stored_event
from tests.server.phones import Phone
from tests.servers import HUMANS, Match, bearer

# Asked for by every reader at every version.
ALWAYS = ("/api/games/{id}", "/api/games/{id}/history?after={previous}")
# Pages are slow to draw, so at each version one reader asks for the table and one other page.
TABLE = "/parts/games/{id}/update?after={previous}&animate=true"
COMPANION = (
    "/companion/{id}",
    "/parts/companion/{id}",
    "/parts/companion/{id}/log",
    "/parts/companion/{id}/reasons/{version}",
)
IN_TURN = (
    "/api/games/{id}?version={previous}",
    "/api/games/{id}/history",
    "/api/games/{id}/export",
    "/games/{id}",
    "/games/{id}/replay",
    "/join/{id}",
    "/parts/games?game={id}",
    "/parts/games/{id}/update",
    "/parts/games/{id}/update?held=tzeentch&held={god}&after={previous}&animate=true",
    "/parts/games/{id}/update?held=tzeentch&held={god}",
    "/parts/games/{id}/{previous}/replay?animate=true",
    "/parts/games/{id}/{version}/gods/{god}",
    "/parts/games/{id}/{version}/regions/{region}",
    "/parts/games/{id}/{version}/cards/{card}",
    "/parts/games/{id}/{version}/faces/{card}",
    "/parts/games/{id}/{version}/old-world",
    "/parts/games/{id}/{version}/ruination",
    "/parts/games/{id}/{version}/recap",
    "/parts/games/{id}/{version}/practice",
    "/parts/games/{id}/{version}/set",
    "/parts/games/{id}/{version}/seats",
    "/parts/games/{id}/{version}/clock",
    "/parts/games/{id}/{version}/orders",
    "/api/games/{id}/orders",
    "/parts/games/{id}/update?planning=true",
    "/parts/games/{id}/{version}/preview?plan=0&move=play {card} {region}",
    "/parts/games/{id}/{version}/result",
    "/parts/games/{id}/{version}/rules/{rule}",
    "/parts/games/{id}/{version}/forecast",
    "/parts/games/{id}/{version}/unavailable",
    "/parts/games/{id}/{version}/unavailable?step={card}",
    "/parts/games/{id}/{version}/preview?move=play {card} {region}",
    "/parts/games/{id}/{version}/gains?move=summon cultist {region}&move=pass",
    "/parts/games/{id}/{version}/play-on",
    "/games/{id}/review",
    "/parts/games/{id}/costliest-moves/{god}",
    "/rules/aid?game={id}",
    *COMPANION,
    # A refusal. Real hints depend on the time that they get; tests/analysis compares them.
    "/parts/games/{id}/{none}/hint",
)
CLOCKS = re.compile(r'"seconds":[\d.]+|\d+:\d\d:\d\d')


class Twin:
    def __init__(self, match, store, reader, knowing=None):
        """All that `knowing` may not know is changed; by default that is the `reader`."""
        self.match, self.store, self.reader = match, store, reader
        self.knowing = knowing or reader
        self.id = new_id()
        self.version = 0
        self.random = random.Random(0)

    def catch_up(self):
        table = self.store.table(self.match.id)
        twin = replace(table, id=self.id)
        entries = self.store.entries(table, 1, table.version)
        history = [self._other_version(entry) for entry in entries[self.version :]]
        with self.store.changing(self.id) as change:
            if not self.version:
                change.add_game(
                    PackedGame.of(
                        twin, self.store.content(table.content_digest), [one[:2] for one in history]
                    )
                )
            for entry, state, changes in history if self.version else []:
                if entry.kind == "undo":
                    change.mark_undone(self._first_undone(entries))
                change.advance(replace(twin, version=entry.version), entry, state, changes)
        self.version = table.version

    def both_answers(self, method, path, **more):
        headers = bearer(self.match.tokens.get(self.reader))
        for game_id in (self.match.id, self.id):
            url = path.replace("{id}", game_id)
            answer = self.match.client.request(method, url, headers=headers, **more)
            assert answer.status_code not in (404, 500) or "no-instruction" in answer.text, url
            yield answer.status_code, CLOCKS.sub("", answer.text.replace(game_id, ""))

    def _first_undone(self, entries):
        moves = [entry for entry in entries if entry.kind == "move"]
        return min(entry.version for entry in takewhile(lambda e: e.undone, reversed(moves)))

    def _other_version(self, entry):
        entry = replace(entry, events=tuple(map(self._other_event, entry.events)))
        is_public = entry.god is None or (entry.bot and self.store.table(self.match.id).at_table)
        if entry.move and entry.god != self.knowing and not is_public:
            entry = replace(entry, move="something else")
        changes = self.store.changes(self.match.id, entry.version)
        changes = changes and [self._other_change(change) for change in changes]
        return entry, self._other_state(self.store.state(self.match.id, entry.version)), changes

    def _other_change(self, change):
        if "old_world_deck" in change:
            change["old_world_deck"] = ["meteor-showers"] * len(change["old_world_deck"])
        for god, sheet in change.get("gods", {}).items():
            deck = self.store.state(self.match.id, 1)["gods"][god]["deck"]
            for pile in {"deck", "hand" if god != self.knowing else "deck"} & set(sheet):
                sheet[pile] = self.random.choices(deck, k=len(sheet[pile]))
        return change

    def _other_state(self, state):
        state["chance"].update(key="another", used=0)
        state["old_world_deck"] = ["meteor-showers"] * len(state["old_world_deck"])
        for god, sheet in state["gods"].items():
            held = 0 if god == self.knowing else len(sheet["hand"])
            cards = sheet["hand"][:held] + sheet["deck"]
            self.random.shuffle(cards)
            sheet["hand"][:held], sheet["deck"] = cards[:held], cards[held:]
        return state

    def _other_event(self, event):
        if event.kind != "drew" or event.god == self.knowing:
            return event
        return stored_event("drew", event.god, cards=("teleport",) * len(event.cards))


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (HUMANS, {}),
        (
            dict.fromkeys(GODS, "random") | {"tzeentch": "human", "horned-rat": "human"},
            {"cards": "morrslieb", "old_world": "mixed"},
        ),
    ],
    ids=["three humans", "the expansion with bots"],
)
def test_no_page_stream_error_or_answer_tells_a_secret_in_a_whole_game(server, seats, options):
    match = Match(server.client, seats, options=options, hints=True)
    store, gods = server.tables.store, list(seats)
    humans = [god for god in gods if seats[god] == "human"]
    twins = [Twin(match, store, reader) for reader in (*humans, None)]
    cards = sorted(
        {c for sheet in store.state(match.id, 1)["gods"].values() for c in sheet["deck"]}
    )
    spectators_twin = copy.copy(match)
    spectators_twin.id = twins[-1].id

    turns = cycle(twins)
    other_pages = cycle(random.sample(IN_TURN, len(IN_TURN)))
    seen = 0
    with match.stream() as stream:
        while not (view := match.turn())["result"]:
            in_turn = next(turns)
            for twin in twins:
                twin.catch_up()
                paths = (*ALWAYS, TABLE, next(other_pages)) if twin is in_turn else ALWAYS
                _compare(twin, seen, view["version"], paths, gods, cards)
            with spectators_twin.stream(after=seen) as twin_stream:
                for _ in range(seen, view["version"]):
                    assert next(stream) == next(twin_stream)
            seen = view["version"]
            _play_on(match, view)


def test_nothing_at_a_real_table_tells_a_bots_hand_or_a_placeholder(client, tables):
    phone = Phone(client, tables, HUMANS | {"tzeentch": "easy"})
    phone.tokens = {"key": phone.key}
    twin = Twin(phone, tables.store, "key")
    cards, other_pages = sorted(phone.state.rules.chaos), cycle(IN_TURN)
    for table in takewhile(lambda table: table.round < 2, phone.playing()):
        twin.catch_up()
        paths = (*ALWAYS, COMPANION[1], *islice(other_pages, 3))
        _compare(twin, table.version - 1, table.version, paths, list(HUMANS), cards)


def _play_on(match, view):
    if view["undo"] and match.random.random() < 0.3:
        match.post("/undo", view["god"], version=view["version"]).raise_for_status()
    else:
        # Passing now and then keeps the game short, and the hands full.
        passes = "pass" in view["moves"] and match.random.random() < 0.4
        match.move(view, "pass" if passes else None).raise_for_status()


def _compare(twin, seen, version, paths, gods, cards):
    pick = twin.random.choice
    names = {"version": version, "previous": max(seen, 1), "id": "{id}", "none": 0}
    names |= {"god": pick(gods), "region": pick(REGIONS), "card": pick(cards), "rule": "B3"}
    for path in paths:
        real, other = twin.both_answers("GET", path.format(**names))
        assert real == other, (twin.reader, version, path)
    # No card can be played from somewhere, so this is refused whatever the hand holds.
    probe = {"version": version, "move": f"play {pick(cards)} kislev from norsca"}
    real, other = twin.both_answers("POST", "/api/games/{id}/moves", json=probe)
    assert real == other


def test_the_comparison_notices_a_hand(server):
    twin = Twin(Match(server.client), server.tables.store, "khorne", knowing="nurgle")
    twin.catch_up()
    real, other = twin.both_answers("GET", "/parts/games/{id}/update")
    assert real != other


def test_the_comparison_covers_every_route_that_reads_a_game():
    def shape(path):
        return re.sub(r"{\w+}", "*", path.partition("?")[0])

    app = FastAPI()
    for router in (api.router, orders.router, pages.router):
        app.include_router(router)
    routes = app.openapi()["paths"]
    reading = {shape(path) for path in routes if "{game_id}" in path and "get" in routes[path]}
    reading |= {shape(route.path) for route in pages.table.plain_routes}
    assert reading - set(map(shape, (*ALWAYS, TABLE, *IN_TURN))) == set()
