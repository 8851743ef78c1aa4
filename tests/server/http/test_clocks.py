import time

import pytest

from citow.server.clock import DAY, Clock, Holiday
from citow.server.jobs.timekeeper import Timekeeper
from citow.server.store.holidays import HolidayStore
from tests.servers import HUMANS, Match, bearer

HOLIDAY = "/api/player/holiday"


@pytest.mark.parametrize(
    "clock",
    [
        "{}",
        '{"seconds_a_move": 0.5}',
        '{"seconds_a_move": true}',
        '{"seconds_a_move": NaN}',
        '{"seconds_a_move": 1e99}',
        '{"seconds_a_move": 5, "time_outs": 0}',
        '{"seconds_a_move": 5, "timeouts": 3}',
    ],
)
def test_a_clock_that_makes_no_sense_is_refused_with_its_place(client, clock):
    seats = str(HUMANS).replace("'", '"')
    body, kind = f'{{"seats": {seats}, "clock": {clock}}}', {"Content-Type": "application/json"}
    answer = client.post("/api/games", content=body, headers=kind)
    assert answer.status_code == 422
    assert "clock." in answer.json()["detail"]


def test_everyone_sees_the_deadline_a_pause_and_a_resignation(client):
    assert Match(client).view()["deadline"] is None
    match = Match(client, clock={"seconds_a_move": 600})
    view = match.view()
    assert view["deadline"] == pytest.approx(match.get("/history")[0]["at"] + 600, abs=0.001)
    assert match.request("PUT", "/pause", "host").status_code == 204
    assert (match.view()["paused"], match.view()["deadline"]) == (True, None)

    for _ in range(2):
        assert match.post("/resign", "nurgle").status_code == 204
    view = match.view()
    assert view["version"] == 3
    assert [god for god, seat in view["seats"].items() if seat["resigned"]] == ["nurgle"]
    assert view["seats"]["nurgle"]["bot"] == "normal"
    assert match.request("DELETE", "/pause", "nurgle").json()["code"] == "resigned"
    log = client.get(f"/parts/games/{match.id}/update").json()["log"]
    assert "The host pauses the clock." in log
    assert "Nurgle resigns." in log


@pytest.fixture
def key(client):
    return bearer(client.post("/api/players", json={}).json()["key"])


def game_of(client, key, seconds):
    body = {"seats": HUMANS, "clock": {"seconds_a_move": seconds}}
    return client.post("/api/games", json=body, headers=key).json()["id"]


def days_left(client, game_id):
    deadline = client.get(f"/api/games/{game_id}").json()["deadline"]
    return round((deadline - time.time()) / DAY, 2)


def test_a_holiday_stops_a_players_clock_in_every_game_by_the_day(now, client, key):
    daily, live = game_of(client, key, DAY), game_of(client, key, DAY / 4)
    assert client.post(HOLIDAY, json={"days": 7}, headers=key).json()["days_left"] == 23
    later = game_of(client, key, DAY)
    assert [days_left(client, game) for game in (daily, live, later)] == [8, 0.25, 8]
    assert client.post(HOLIDAY, json={"days": 1}, headers=key).json()["code"] == "on-holiday"

    now.skip(1.5 * DAY)
    assert client.delete(HOLIDAY, headers=key).json() == {"holiday": None, "days_left": 28}
    assert days_left(client, daily) == 1
    assert client.post(HOLIDAY, json={"days": 29}, headers=key).json()["code"] == "holiday-too-long"

    notice = {"days": 28, "starts": time.time() + 2 * DAY}
    assert client.post(HOLIDAY, json=notice, headers=key).json()["days_left"] == 0
    assert days_left(client, daily) == 1
    assert client.delete(HOLIDAY, headers=key).json()["days_left"] == 28
    now.skip(365 * DAY)
    assert client.get(HOLIDAY, headers=key).json()["days_left"] == 30


def test_a_player_is_told_of_a_time_out_and_that_the_next_costs_the_seat(now, client, tables):
    match = Match(client, clock={"seconds_a_move": 60, "time_outs": 2})
    table = tables.reader(match.id).table
    late, other = table.to_move, next(god for god in HUMANS if god != table.to_move)
    now.skip(61)
    tables.store_move(table, match.view(late)["moves"][-1], is_late=True)
    update = f"/parts/games/{match.id}/update"
    shown = {god: client.get(update, headers=bearer(match.tokens[god])).text for god in HUMANS}
    assert "a bot moved for you. Next time it keeps your seat." in shown[late]
    assert "moved for you" not in shown[other]


def test_the_table_says_that_it_waits_for_a_player_on_holiday(client, key):
    body = {
        "seats": HUMANS,
        "names": dict.fromkeys(HUMANS, "Anna"),
        "clock": {"seconds_a_move": DAY},
    }
    update = f"/parts/games/{client.post('/api/games', json=body, headers=key).json()['id']}/update"
    client.post(HOLIDAY, json={"days": 7}, headers=key)
    assert "Waiting for: Anna (on holiday)" in client.get(update).text
    client.delete(HOLIDAY, headers=key)
    assert "(on holiday)" not in client.get(update).text


def test_a_holiday_that_a_stopped_process_did_not_copy_comes_before_a_time_out(tables, now):
    player, _ = tables.players.add("Anna")
    new = tables.create(HUMANS, players=dict.fromkeys(HUMANS, player.id), clock=Clock(DAY))
    holiday = Holiday(time.time(), time.time() + 7 * DAY)
    HolidayStore(tables.store.database).change(player.id, lambda _: [holiday])
    now.skip(DAY - 1)
    late = []
    keeper = Timekeeper(tables, late.append)
    for _ in range(2):
        keeper.tick()
        now.skip(2)
    assert not late
    assert tables.reader(new.id).table.deadline > holiday.ends
