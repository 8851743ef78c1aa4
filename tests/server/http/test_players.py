"""Players, their devices and their games, through the API."""

import json
import time

import pytest
from sqlalchemy import select

from citow.server.clock import DAY, NO_HOLIDAY, Clock
from citow.server.jobs.abandoned import Abandoned
from citow.server.model import Reader, Subscription
from citow.server.store.schema import metadata
from citow.server.tables import devices
from tests.server.databases import database_url  # noqa: F401
from tests.server.sitting import Sitting
from tests.servers import HUMANS, SOLO, Match, bearer


class Browser:
    def __init__(self, client, name="", key=None):
        self.client = client
        self.key = key or client.post("/api/players", json={"name": name}).json()["key"]

    def request(self, method, path="", **body):
        return self.client.request(
            method, f"/api/player{path}", headers=bearer(self.key), json=body or None
        )

    def get(self, path=""):
        return self.request("GET", path).raise_for_status().json()

    def join(self, game, *roles):
        tokens = [game.tokens[role] for role in roles]
        return self.request("PUT", f"/games/{game.id}", tokens=tokens).raise_for_status().json()

    def code(self):
        return self.request("POST", "/device-links").json()["code"]

    def use(self, code, key=None):
        return self.client.post("/api/devices", json={"code": code}, headers=bearer(key))

    def another(self, key=None):
        return Browser(self.client, key=self.use(self.code(), key).raise_for_status().json()["key"])

    def shut_out(self, other):
        [device] = [one["id"] for one in other.get()["devices"] if one["is_this"]]
        return self.request("DELETE", f"/devices/{device}")


@pytest.fixture
def anna(client):
    return Browser(client, "Anna")


def every_row(tables):
    with tables.store.database.read() as connection:
        return str([connection.execute(select(one)).all() for one in metadata.sorted_tables])


def test_seats_that_a_browser_holds_open_on_the_players_other_devices(client, anna):
    match = Match(client)
    mover = match.view()["to_move"]
    other = next(god for god in HUMANS if god != mover)
    assert set(anna.join(match, mover, other)["roles"]) == {mover, other}
    phone = anna.another()

    assert match.view(f"{phone.key}.{other}")["hand"] == match.view(other)["hand"]
    view = match.view(phone.key)
    assert view["god"] == mover
    assert match.post(
        "/moves", phone.key, version=view["version"], move=view["moves"][0]
    ).is_success
    [third] = HUMANS.keys() - {mover, other}
    assert match.request("GET", "", f"{phone.key}.{third}").status_code == 403
    assert match.view(mover)["god"] == mover


def test_a_seat_stays_its_first_players_until_they_pass_it_on(client, anna):
    match, friend = Match(client), Browser(client)
    anna.join(match, "khorne")
    assert friend.join(match, "khorne", "invitation")["roles"] == []
    anna.request("DELETE", f"/games/{match.id}?role=khorne")
    assert friend.join(match, "khorne")["roles"] == ["khorne"]
    assert anna.get("/games") == []


@pytest.mark.parametrize(("method", "path"), [("POST", "link"), ("DELETE", "claim")])
def test_a_seat_that_the_host_takes_away_is_no_longer_its_players(client, anna, method, path):
    match = Match(client)
    anna.join(match, "khorne")
    match.request(method, f"/seats/khorne/{path}", "host").raise_for_status()
    assert match.view(anna.key)["god"] is None
    assert anna.get("/games") == []


def test_no_key_or_code_is_stored_and_no_players_id_is_shown(client, tables, anna):
    match = Match(client)
    anna.join(match, "khorne", "host")
    code = anna.code()
    assert anna.key not in every_row(tables)
    assert code not in every_row(tables)
    shown = [match.view(anna.key), match.get("/history", anna.key), anna.get(), anna.get("/games")]
    assert tables.players.device(anna.key).player.id not in json.dumps([shown, anna.get("/data")])


def test_a_device_link_works_once_and_not_late_nor_after_a_newer_one(anna, monkeypatch):
    older, code = anna.code(), anna.code()
    assert anna.use(code, anna.key).json()["code"] == "device-added"
    assert [anna.use(one).status_code for one in (older, code, code)] == [403, 201, 403]
    monkeypatch.setattr(devices, "LINK_SECONDS", 0)
    assert anna.use(anna.code()).json()["code"] == "bad-device-link"


def test_a_device_that_was_a_players_only_one_brings_their_games_along(client, anna):
    match, phone = Match(client), Browser(client, "A.")
    anna.join(match, "khorne")
    phone.join(match, "nurgle", "host")
    anna.another(phone.key)
    assert [game["roles"] for game in anna.get("/games")] == [["khorne", "nurgle", "host"]]
    assert anna.get()["name"] == "Anna"
    assert phone.request("GET").status_code == 403


def test_a_device_that_was_one_of_several_leaves_the_others_their_games(client, anna):
    match, friend = Match(client), Browser(client)
    friend.join(match, "nurgle")
    shared = friend.another()
    anna.another(shared.key)
    assert anna.get("/games") == []
    assert match.view(friend.key)["god"] == "nurgle"
    assert shared.request("GET").status_code == 403


def test_a_lost_device_keeps_no_key_token_link_or_alert(client, tables, anna):
    finished, running = Sitting(tables).finish(), Match(client)
    rematch = tables.rematch(finished.reader("host"))
    lost = anna.another()
    for game in (finished, running):
        lost.join(game, "khorne", "host")
    tables.subscribe(tables.reader(running.id, lost.key), Subscription("lost", "", "", "en"))
    code = lost.code()

    assert anna.shut_out(lost).status_code == 204
    for game_id, game in {running.id: running, finished.id: finished, rematch: finished}.items():
        held = [lost.key, f"{lost.key}.khorne", game.tokens["khorne"], game.tokens["host"]]
        answers = [client.get(f"/api/games/{game_id}", headers=bearer(one)) for one in held]
        assert {answer.status_code for answer in answers} == {403}
    assert anna.use(code).status_code == 403
    assert tables.store.subscription(running.id, "khorne") is None
    assert Browser(client).join(running, "khorne")["ended"] == [running.tokens["khorne"]]
    assert (running.view(anna.key)["god"], running.view("nurgle")["god"]) == ("khorne", "nurgle")
    assert anna.shut_out(anna).json()["code"] == "last-device"


def test_a_stream_ends_when_its_device_is_shut_out_or_its_game_deleted(server):
    anna, match = Browser(server.client), Match(server.client)
    anna.join(match, "khorne")
    lost = anna.another()
    after = {"after": match.view()["version"], "heartbeat": True}
    with (
        match.stream(bearer(lost.key), **after) as by_key,
        match.stream(bearer(match.tokens["khorne"]), **after) as by_token,
        match.stream(**after) as watching,
    ):
        assert {next(one)[0] for one in (by_key, by_token, watching)} == {"heartbeat"}
        anna.shut_out(lost)
        assert list(by_key) == list(by_token) == []
        match.request("DELETE", "", "host")
        assert [event for event, _, _ in watching if event != "heartbeat"] == ["deleted"]


def test_my_games_puts_first_a_deadline_then_friends_then_bots_then_the_rest(client, tables, anna):
    def start(name, role, seats=HUMANS, **more):
        match = Match(client, seats, name=name, **more)
        while (table := tables.reader(match.id).table).bot_to_move or table.to_move != "khorne":
            moves = tables.view(Reader(table, table.to_move)).moves
            tables.play_for(table, moves[0].text)
        anna.join(match, role)
        return match

    start("over", "khorne").post("/call-off", "host")
    start("friends", "khorne")
    start("clock", "khorne", clock={"seconds_a_move": 86400})
    start("bots", "khorne", SOLO)
    start("<i>theirs", "nurgle")
    games = anna.get("/games")
    assert [game["name"] for game in games] == ["clock", "friends", "bots", "<i>theirs", "over"]
    assert [game["my_turn"] for game in games] == [True, True, True, False, False]
    assert games[0]["deadline"] > time.time()
    page = client.get("/parts/games", headers=bearer(anna.key)).text
    assert page.count("Your turn as Khorne</b>") == 3
    assert "&lt;i&gt;theirs" in page


def test_my_games_tells_who_is_awaited_and_what_became_of_my_seat(client, tables, anna):
    def page():
        return client.get("/parts/games", headers=bearer(anna.key)).text

    match = Match(client, clock={"seconds_a_move": 86400})
    mover = match.view()["to_move"]
    other = next(god for god in HUMANS if god != mover)
    anna.join(match, other)
    match.request("PUT", f"/seats/{mover}/name", mover, json={"name": "Bea"})
    match.request("PUT", "/pause", "host")
    assert "Waiting for: Bea</b>" in page()
    assert "Paused" in page()
    match.request("PUT", f"/seats/{other}/player", "host", json={"player": "normal"})
    assert "A bot has your seat: take it back</b>" in page()
    match.post("/resign", other)
    assert "You have resigned</b>" in page()


def test_a_game_that_is_called_off_has_no_winner_and_no_page_of_it_fails(client):
    match = Match(client, clock={"seconds_a_move": 86400})
    mover = match.step()["to_move"]
    assert match.post("/call-off", "host").status_code == 204
    view = match.view(mover)
    assert view["result"] == {"reason": "called-off", "winners": []}
    assert (view["to_move"], view["moves"], view["deadline"]) == (None, [], None)
    assert match.move(view, "pass").json()["code"] == "over"
    assert match.request("GET", "/export").json()["code"] == "called-off"
    parts = f"/parts/games/{match.id}"
    for path, status in {
        f"{parts}/update": 200,
        f"{parts}/{view['version']}/result": 200,
        f"/games/{match.id}/replay": 200,
        f"/games/{match.id}/review": 409,
    }.items():
        answer = client.get(path, headers=bearer(match.tokens[mover]))
        assert answer.status_code == status, path
        assert "/replay" in path or "alled off" in answer.text, path


def test_a_deleted_game_leaves_no_row_and_its_rematch_can_be_made_again(client, tables, anna):
    first = Sitting(tables).finish()
    anna.join(first, "khorne")
    second = tables.rematch(first.reader("host"))
    path, host = f"/api/games/{second}", bearer(first.tokens["host"])
    seat = tables.reader(second, anna.key)
    tables.say(seat, "Hello")
    tables.subscribe(seat, Subscription("there", "", "", "en"))

    assert client.delete(path, headers=host).status_code == 204
    assert client.get(path).status_code == client.delete(path, headers=host).status_code == 404
    assert tables.rematch(first.reader("host")) != second
    assert second not in every_row(tables)


def seated_in_turn(client, anna):
    """Anna's seat was Earlier's, and then, once she has left it, Later's."""
    match = Match(client, names={"khorne": "Earlier", "nurgle": "Rival"})
    match.post("/chat", "nurgle", text="by Rival")
    for name in ("Earlier", "Anna", "Later"):
        if name != "Earlier":
            match.request("DELETE", "/seats/khorne/claim", "khorne")
            claimed = match.post("/seats/khorne/claim", "invitation", name=name)
            match.tokens["khorne"] = claimed.json()["token"]
        match.post("/chat", "khorne", text=f"by {name}")
        if name == "Anna":
            anna.join(match, "khorne")
    return match


def test_a_players_data_has_their_words_and_no_secret_of_a_running_game(client, tables, anna):
    seated_in_turn(client, anna)
    running, finished = Sitting(tables), Sitting(tables).finish()
    running.play()
    for game in (running, finished):
        anna.join(game, "khorne")
    data = anna.get("/data")
    left, secret, known = data["seats"]
    assert [line["text"] for line in left["chat"]] == ["by Anna"]
    assert secret["moves"] is None
    assert known["moves"] == [one.move for one in finished.history() if one.god == "khorne"]
    assert data["devices"][0].keys() == {"id", "label", "added_at", "seen_at"}


def test_erasing_takes_a_name_from_seats_history_and_chat_and_leaves_the_games(
    client, tables, anna
):
    left, finished = seated_in_turn(client, anna), Sitting(tables)
    tables.seats.rename(finished.reader("nurgle"), "nurgle", "Anna")
    anna.join(finished.finish(), "nurgle")
    anna.request("DELETE", f"/games/{finished.id}")
    running = Match(client, names={"khorne": "Anna"}, name="Anna’s table")
    alone = Match(client, SOLO, names={"khorne": "Anna"})
    for match in (running, alone):
        anna.join(match, "khorne", "host")
        match.post("/chat", "khorne", text="Anna here")
    player_id = tables.players.device(anna.key).player.id

    assert anna.request("DELETE").status_code == 204
    assert "Anna" not in every_row(tables)
    assert player_id not in every_row(tables)
    said = [line.text for line in tables.chat(tables.reader(left.id))]
    assert said == ["by Rival", "by Earlier", "by Later"]
    assert left.view()["seats"]["khorne"]["name"] == "Later"
    assert "Somebody joins" in client.get(f"/parts/games/{left.id}/update").json()["log"]
    assert running.view()["seats"]["khorne"]["resigned"]
    assert running.request("GET", "", "khorne").status_code == 403
    assert alone.request("GET").status_code == 404
    exported = client.get(f"/api/games/{finished.id}/export").content
    assert client.post("/api/imports", content=exported).status_code == 201


def test_erasing_reaches_the_rematches_of_a_game_that_was_removed_from_my_games(tables, anna):
    game = Sitting(tables)
    tables.seats.rename(game.reader("nurgle"), "nurgle", "Anna")
    anna.join(game.finish(), "nurgle")
    anna.request("DELETE", f"/games/{game.id}")
    for _ in range(2):
        game.id = tables.rematch(game.finish().reader("khorne"))
    assert game.table.seats["nurgle"].name == "Anna"
    assert anna.get("/games") == []
    assert anna.request("DELETE").status_code == 204
    assert "Anna" not in every_row(tables)


def test_erasing_leaves_no_alert_or_holiday_in_a_finished_game(tables, anna):
    game = Sitting(tables, clock=Clock(DAY))
    anna.join(game, "khorne")
    ends = anna.request("POST", "/holiday", days=3).json()["holiday"]["ends"]
    game.finish()
    # With the game over, nothing is ever sent to it.
    tables.subscribe(game.reader("khorne"), Subscription("http://127.0.0.1/anna", "k", "a", "en"))
    assert str(ends) in every_row(tables)
    assert anna.request("DELETE").status_code == 204
    assert "/anna" not in every_row(tables)
    assert game.table.seats["khorne"].holiday == NO_HOLIDAY


def test_only_an_unfinished_game_that_nobody_has_touched_is_abandoned(
    client, tables, anna, monkeypatch
):
    idle, chatted, opened, played = (Match(client) for _ in range(4))
    timed, paused, called_off = (Match(client, clock={"seconds_a_move": 3 * DAY}) for _ in range(3))
    finished = Sitting(tables).finish()
    for game in (paused, called_off):
        tables.seats.set_paused(tables.reader(game.id, game.tokens["host"]), True)
    called_off.post("/call-off", "host")
    anna.join(opened, "khorne")
    later = time.time() + 2 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    chatted.post("/chat", "khorne", text="Soon")
    anna.join(opened)
    played.step()

    Abandoned(tables.store.database, keep_days=1).remove(later)
    rows = every_row(tables)
    assert not any(game.id in rows for game in (idle, called_off))
    assert all(game.id in rows for game in (chatted, opened, played, timed, paused, finished))


def test_days_on_which_the_server_was_down_do_not_make_a_game_abandoned(client, tables):
    match, now = Match(client), time.time()
    sweeper = Abandoned(tables.store.database, keep_days=2)
    found = []
    for day in (0, 30, 31, 32):
        sweeper.remove(now + day * DAY)
        found.append(match.request("GET").status_code)
    assert found[:2] == [200, 200]
    assert found[-1] == 404
