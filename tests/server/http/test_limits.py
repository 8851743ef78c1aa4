import http.client
import socket
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from starlette.requests import Request

from citow.server.app import create_app
from citow.server.http.limits import LOCAL, Allowance, Limits, client_of
from tests.server.sitting import Sitting
from tests.servers import HUMANS, PATIENCE, Match, bearer, eventually


def create(server, client=None):
    # The server believes this header from its own machine, where a proxy would be.
    headers = {"X-Forwarded-For": client} if client else {}
    return server.client.post("/api/games", json={"seats": HUMANS}, headers=headers)


@pytest.mark.parametrize(
    ("path", "kilobytes"),
    [("/api/games/1/chat", 16), ("/api/games", 256), ("/api/sets", 256), ("/api/imports", 8192)],
)
def test_a_body_over_the_limit_is_refused_before_it_is_sent(server, path, kilobytes):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("POST", path, headers={"Content-Length": kilobytes * 1024 + 1})
        answer = connection.getresponse()
        assert answer.status == 413
        assert f"{kilobytes} KB" in answer.read().decode()


def test_a_body_of_undeclared_length_is_cut_off(server):
    chunks = (b" " * 1024 for _ in range(257))
    answer = server.client.post("/api/games", content=chunks)
    assert (answer.status_code, answer.json()["code"]) == (413, "too-large")
    assert "256 KB" in answer.json()["detail"]


def test_a_body_that_is_not_utf_8_is_refused_in_words(server):
    headers = {"Content-Type": "application/json"}
    answer = server.client.post("/api/games", content=b'{"\xe9": 1}', headers=headers)
    assert (answer.status_code, answer.json()["code"]) == (422, "not-json")


def test_a_header_that_does_not_end_is_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"x" * 20_000)
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_the_host_sets_the_sizes(start_server):
    server = start_server("--max-body-kb", 1, "--max-import-kb", 2, "--max-chat-length", 5)
    statuses = [
        server.client.post(path, content=b" " * size).status_code
        for path, limit in (("/api/games", 1024), ("/api/imports", 2048))
        for size in (limit, limit + 1)
    ]
    assert statuses == [422, 413, 422, 413]
    match = Match(server.client)
    assert [match.post("/chat", "khorne", text="é" * n).status_code for n in (5, 6)] == [204, 413]


def test_the_host_limits_each_seats_chat(start_server):
    match = Match(start_server("--max-chat-per-minute", 2).client)
    talkers = ["khorne", "khorne", "khorne", "nurgle"]
    statuses = [match.post("/chat", god, text="hi").status_code for god in talkers]
    assert statuses == [204, 204, 429, 204]


def test_the_host_limits_each_clients_new_games_and_imports_count(start_server):
    server = start_server("--max-games-per-hour", 2)
    assert [create(server).status_code for _ in range(3)] == [201, 201, 429]
    assert server.client.post("/api/imports", content=b"{}").status_code == 429
    assert create(server, "192.0.2.1").status_code == 201


def test_by_default_the_servers_own_machine_may_start_more_games_than_others(server):
    allowed = Limits().games_per_hour.remote
    assert [create(server, "192.0.2.7").status_code for _ in range(allowed + 1)][-2:] == [201, 429]
    assert {create(server).status_code for _ in range(allowed + 1)} == {201}


def test_making_a_deleted_rematch_again_counts_as_a_new_game(tables):
    game, limits = Sitting(tables).finish(), Limits(games_per_hour=Allowance(remote=1, local=1))
    path, host = f"/api/games/{game.id}/rematch", bearer(game.tokens["host"])
    with TestClient(create_app(tables, limits)) as client:
        [made] = {client.post(path, headers=host).json()["id"] for _ in range(2)}
        client.delete(f"/api/games/{made}", headers=host).raise_for_status()
        assert client.post(path, headers=host).status_code == 429


def test_the_host_limits_open_streams_and_a_closed_one_frees_its_place(start_server):
    server = start_server("--max-streams", 2)
    match = Match(server.client)

    def status():
        with server.client.stream("GET", f"/api/games/{match.id}/stream") as answer:
            return answer.status_code

    with match.stream(), match.stream():
        assert status() == 429
    eventually(lambda: status() == 200)


def test_a_client_is_an_ipv4_address_or_an_ipv6_network():
    def client(host):
        return client_of(Request({"type": "http", "client": (host, 1)}))

    assert client("127.0.0.1") == client("::1") == client("::ffff:127.0.0.1") == LOCAL
    assert client("2001:db8::1") == client("2001:db8::2") != client("2001:db8:0:1::1")
    assert client("192.0.2.1") == client("::ffff:192.0.2.1") != client("192.0.2.2")
    assert client(LOCAL) != LOCAL
