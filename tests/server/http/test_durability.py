"""No acknowledged move is lost and none is half made, whatever happens to the server."""

import copy
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import make_url

from tests.server.kills import PlayUnderKills, assert_whole
from tests.servers import HUMANS, SOLO, THREE, Match, eventually

KILLS = 20


def test_after_kill_9_at_any_moment_every_acknowledged_move_is_there_and_bots_and_clocks_carry_on(
    start_server,
):
    server = start_server("--bot-workers", 1)
    play = PlayUnderKills(server)
    waiting = Match(server.client)
    while (view := waiting.turn())["phase"] != "summoning":
        waiting.move(view)
    waiting.post("/orders/turns", "nurgle", version=view["version"], move="pass")
    for kill in range(KILLS):
        with play.until_killed():
            # A bot's worker is slow to start, so only some lives wait until it is at work.
            play.await_another_move(SOLO if kill % 10 == 9 else HUMANS)
            time.sleep(random.uniform(0, 0.1))
        server.start()
    assert play.check()["acknowledged moves"] >= KILLS
    waiting.move(view, "pass").raise_for_status()
    [queued] = waiting.get("/history", "nurgle", after=view["version"] + 1)
    assert queued["move"] == "pass"


def test_of_two_simultaneous_moves_on_one_version_exactly_one_lands(server):
    match = Match(server.client)
    assert_one_of_two_lands(match, match)
    assert_whole(server, match)


def assert_one_of_two_lands(first, second):
    together = threading.Barrier(2)

    def send(match, view, move):
        together.wait()
        return match.move(view, move).status_code

    with ThreadPoolExecutor(2) as pool:
        for _ in range(15):
            view = first.turn()
            moves = view["moves"][:2]
            statuses = list(pool.map(send, (first, second), (view, view), moves))
            assert sorted(statuses) == [200, 409]
            [entry] = first.get("/history", view["god"], after=view["version"])
            assert entry["move"] == moves[statuses.index(200)]


def test_a_full_disk_gives_a_clear_error_and_play_goes_on_once_there_is_room(start_server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    server = start_server()
    match = Match(server.client)
    # The database's log may grow by a few pages more, so a write fails part of the way through.
    room = (server.folder / "games.db-wal").stat().st_size + 50_000
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    while (answer := match.move(view := match.turn())).is_success:
        pass

    assert answer.status_code == 503
    assert "database is full or out of reach" in answer.json()["detail"]
    assert match.view()["version"] == view["version"]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert match.move(view).json()["version"] == view["version"] + 1
    assert_whole(server, match)


def test_a_lost_database_file_gives_a_clear_error_and_acknowledges_nothing(start_server):
    server = start_server()
    match = Match(server.client)
    view = match.turn()
    file = server.folder / "games.db"
    elsewhere = file.rename(server.folder / "elsewhere")

    for answer in (match.move(view), server.client.get("/healthz")):
        assert (answer.status_code, answer.json()["code"]) == (503, "database")
    assert not file.exists()
    assert "games.db" in server.log.read_text().partition("The database failed")[2]
    elsewhere.rename(file)
    assert match.move(view).json()["version"] == 2


def test_a_lost_postgres_gives_a_clear_error_and_all_resumes_when_it_is_back(
    start_server, postgres_url, postgres_admin
):
    server = start_server(database=postgres_url)
    match = Match(server.client)
    view = match.turn()
    name = make_url(postgres_url).database
    with match.stream(after=1):
        postgres_admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        postgres_admin.exec_driver_sql(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        for answer in (match.move(view), server.client.get("/healthz")):
            assert (answer.status_code, answer.json()["code"]) == (503, "database")
    postgres_admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    with match.stream() as stream:
        assert next(stream)[1] == "1-0"
        match.move(view).raise_for_status()
        assert next(stream)[1] == "2-0"


def test_two_processes_share_the_games_of_one_postgres(start_server, postgres_url):
    first, second = (start_server(database=postgres_url) for _ in range(2))
    here = Match(first.client)
    there = copy.copy(here)
    there.client = second.client
    with there.stream(after=1) as stream:
        here.step()
        assert next(stream)[1] == "2-0"
        here.post("/chat", "khorne", text="hello")
        assert next(stream)[2]["text"] == "hello"
    assert_one_of_two_lands(here, there)
    assert_whole(first, here)


def test_each_bot_move_is_made_once_and_another_process_takes_over(start_server, postgres_url):
    first, second = (start_server(database=postgres_url) for _ in range(2))
    matches = [Match(first.client, dict.fromkeys(THREE, "random")) for _ in range(3)]
    # A process that starts takes up every waiting game, so both now think about the same ones.
    second.kill()
    second.start()
    eventually(lambda: matches[0].view()["version"] > 30)
    matches.append(Match(first.client, dict.fromkeys(THREE, "random")))
    first.kill()
    for match in matches:
        match.client = second.client
        eventually(lambda match=match: match.view()["result"])
        assert_whole(second, match)
