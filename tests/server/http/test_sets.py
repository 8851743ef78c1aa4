"""Sets on the server, and games that are played with one."""

from pathlib import Path

import pytest

from citow.content import builtin
from citow.content.variants import BUILT_IN_DIGESTS
from citow.formats.content import content_from_text
from citow.server.http.limits import Allowance, Limits, Meter
from tests.servers import HUMANS

NEW_CARDS = (Path(__file__).parents[3] / "examples/new-cards.toml").read_text(encoding="utf-8")
HEAD_START = 'name = "Head start"\n[gods.khorne]\nstarting_vp = 7\n[board]\nwinning_vp = 30'


def send(client, text, **headers):
    return client.post("/api/sets", json={"content": text}, headers=headers)


def start(client, **more):
    return client.post("/api/games", json={"seats": HUMANS, **more})


def content_of(tables, game_id):
    return tables.content_at(tables.store.table(game_id))


def test_todays_cards_will_not_pass_for_a_set_after_the_next_release():
    assert BUILT_IN_DIGESTS[-1] == builtin().digest, "Put the new digest in content/variants.py."


def test_a_set_comes_back_as_a_file_that_gives_the_same_id(client, tables):
    stored = send(client, NEW_CARDS)
    assert (stored.status_code, stored.json()["name"]) == (201, "Twenty new cards")
    file = client.get(f"/api/sets/{stored.json()['id']}").text
    assert send(client, file).json() == stored.json()
    assert tables.content_of(stored.json()["id"]) == content_from_text(NEW_CARDS)


@pytest.mark.parametrize("set_id", ["0" * 24, "%00"])
def test_an_unknown_set_is_not_found(client, set_id):
    answers = [client.get(f"/api/sets/{set_id}"), start(client, set=set_id)]
    assert {(one.status_code, one.json()["code"]) for one in answers} == {(404, "no-set")}


def test_a_mistake_is_placed_and_worded_in_the_readers_language(client):
    text = '[cards.terror]\neffect = [{ do = "draw", when = "played", amount = 99 }]'
    english, hungarian = (
        start(client, content=text),
        send(client, text, **{"Accept-Language": "hu"}),
    )
    assert (english.status_code, hungarian.status_code) == (422, 422)
    assert "cards.terror.effect (item 1).amount: " in english.json()["detail"]
    assert "használható. cards.terror.effect (1. elem).amount: " in hungarian.json()["detail"]


@pytest.mark.parametrize("body", [rb'{"content": "\ud800"}', rb'{"content": 3}', b"{}"])
def test_what_is_no_text_is_refused(client, body):
    headers = {"Content-Type": "application/json"}
    assert client.post("/api/sets", content=body, headers=headers).status_code == 422


def test_sets_are_metered_however_they_are_sent(client):
    client.app.state.meter = Meter(Limits(sets_per_hour=Allowance(2, 2)))
    answers = [send(client, "["), start(client, content="["), send(client, HEAD_START)]
    assert [one.status_code for one in answers] == [422, 422, 429]
    assert start(client).status_code == 201


def test_each_game_has_its_own_set(client, tables):
    set_id = send(client, HEAD_START).json()["id"]
    games = [start(client, content=HEAD_START), start(client), start(client, set=set_id)]
    goals = [content_of(tables, game.json()["id"]).board.winning_vp for game in games]
    assert goals == [30, None, 30]
    assert start(client, content=HEAD_START, set=set_id).status_code == 422
