"""Every route that can name a game or a club is tried by outsiders."""

import asyncio
import re

from fastapi.routing import iter_route_contexts

from citow.server.http.privacy import Privacy
from tests.servers import bearer

MISSING = "a" * 24
VALUES = {"version": 1, "god": "khorne", "region": "kislev", "card": "teleport"}
BY_QUERY = ("/rules", "/rules/aid", "/rules/set", "/companion", "/parts/games", "/parts/rematches")


def routes(client, parameter):
    found = [
        (method, route.path)
        for route in iter_route_contexts(client.app.routes)
        for method in sorted(route.methods or ())
        if f"{{{parameter}}}" in route.path and method != "HEAD"
    ]
    assert len(found) > 20
    return found


def answer(client, method, path, token, **values):
    filled = re.sub(r"{(\w+)}", lambda name: str((VALUES | values).get(name[1], "x")), path)
    body = None if method == "GET" else {}
    got = client.request(method, filled, json=body, headers=bearer(token))
    return got.status_code, got.text


def test_to_an_outsider_a_clubs_game_is_like_one_that_never_existed(club, client):
    game = club.finish(club.game())
    club.at("POST", f"/api/games/{game}/rematch", "Anna")
    club.at("PUT", "/parts/club-pass", "Otto")
    asked = routes(client, "game_id") + [("GET", f"{path}?game={{game_id}}") for path in BY_QUERY]
    for token in (None, club.keys["Otto"]):
        for method, path in asked:
            real, missing = (
                answer(client, method, path, token, game_id=g) for g in (game, MISSING)
            )
            assert real == missing, path
    for path in BY_QUERY:
        assert (
            club.at("GET", f"{path}?game={game}", "Dóra").text
            != client.get(f"{path}?game={game}").text
        )
    escaped = "".join(f"%{ord(letter):x}" for letter in game)
    for path in (f"/api/games/{escaped}", f"/rules/aid?game={escaped}"):
        assert client.get(path).status_code == 404


def test_to_an_outsider_a_club_is_like_one_that_never_existed(club, client):
    for token in (None, club.keys["Otto"]):
        for method, path in routes(client, "club_id"):
            real, missing = (
                answer(client, method, path, token, club_id=c) for c in (club.id, MISSING)
            )
            assert real == missing, path


def test_a_member_watches_with_a_pass_which_is_no_key(club, client):
    game = club.finish(club.game())
    assert [club.at("PUT", "/parts/club-pass", "Anna").json()["is_new"] for _ in "12"] == [
        True,
        False,
    ]
    for path in (
        "/games/{}",
        "/games/{}/replay",
        "/api/games/{}/history",
        "/parts/games/{}/update",
    ):
        assert client.get(path.format(game)).status_code == 200
    assert client.get(f"/api/games/{game}").json()["god"] is None
    assert client.get("/api/clubs", headers=bearer(client.cookies["pass"])).status_code == 403


def test_a_pass_ends_when_its_device_is_shut_out(club, client, tables):
    game, lost = club.game(), tables.players.device(club.keys["Dóra"])
    code = club.at("POST", "/api/player/device-links", "Dóra").json()["code"]
    club.at("PUT", "/parts/club-pass", "Dóra")
    club.keys["Dóra"] = club.at("POST", "/api/devices", None, {"code": code}).json()["key"]
    assert client.get(f"/games/{game}").status_code == 200
    club.at("DELETE", f"/api/player/devices/{lost.id}", "Dóra")
    assert client.get(f"/games/{game}").status_code == 404


def test_games_that_come_from_a_clubs_game_are_private_too(club):
    game = club.finish(club.game())
    rematch = club.at("POST", f"/api/games/{game}/rematch", "Anna")
    play_on = {"god": "khorne", "level": "easy"}
    for new in (rematch, club.at("POST", f"/parts/games/{game}/1/play-on", "Dóra", play_on)):
        club.at("GET", f"/api/games/{new.json()['id']}", "Dóra")
        club.at("GET", f"/api/games/{new.json()['id']}", "Otto", expect="no-game")


def test_one_who_has_left_keeps_only_their_own_games(club):
    own, others = club.finish(club.game()), club.game("Anna", "Béla", "Dóra")
    club.ask("DELETE", f"/members/{club.members['Csaba']}")
    club.at("GET", f"/api/games/{own}", "Csaba")
    club.at("POST", f"/api/games/{own}/rematch", "Csaba", expect="members-only")
    club.at("GET", f"/api/games/{others}", "Csaba", expect="no-game")


def test_a_stream_ends_when_its_reader_is_removed(club, tables):
    game, sent = club.game(), []

    async def stream(_scope, _receive, send):
        for body in (b"before", b"after", b"later"):
            await send({"type": "http.response.body", "body": body, "more_body": True})
            if body == b"before":
                club.ask("DELETE", f"/members/{club.members['Dóra']}")

    async def keep(message):
        sent.append((message.get("body"), message.get("more_body")))

    headers = [(b"authorization", f"Bearer {club.keys['Dóra']}".encode())]
    scope = {"type": "http", "path": f"/api/games/{game}/stream", "query_string": b""}
    asyncio.run(Privacy(stream, tables.clubs, None)(scope | {"headers": headers}, None, keep))
    assert sent == [(b"before", True), (None, None)]
