import re

import pytest

from tests.server.sitting import Sitting
from tests.servers import bearer


@pytest.fixture
def sitting(tables):
    return Sitting(tables)


@pytest.fixture
def ask(client, sitting):
    def ask(method, path, who=None, language="en", **body):
        path = path.format(api=f"/api/games/{sitting.id}", parts=f"/parts/games/{sitting.id}")
        headers = bearer(sitting.tokens.get(who)) | {"Accept-Language": language}
        return client.request(method, path, headers=headers, json=body or None)

    return ask


def test_orders_change_nothing_that_anybody_else_can_read_or_hear(ask, sitting, tables):
    def seen():
        paths = ["{api}", "{api}/history", "{api}/orders", "{api}/export", "{parts}/1/orders"]
        paths += ["{parts}/update?planning=true&held=nurgle", "{parts}/1/regions/kislev?plan=1"]
        readers = ("khorne", "tzeentch", "host", None)
        answers = [ask("GET", path, who) for who in readers for path in paths]
        answers += [ask("DELETE", "{api}/orders/turns/1", who) for who in readers]
        return [re.sub(r'"seconds":[\d.]+', "", answer.text) for answer in answers]

    before, heard = seen(), []
    with tables.store.database.listening(heard.append):
        ask("POST", "{api}/orders/turns", "nurgle", version=1, move="summon cultist kislev")
        given = ask("PATCH", "{api}/orders", "nurgle", hits=["khorne"]).json()
    assert ([turn["number"] for turn in given["turns"]], given["hits"]) == ([1], ["khorne"])
    assert (seen(), heard) == (before, [])


def test_a_player_is_told_in_their_language_why_a_turn_was_cancelled(ask, sitting):
    move = "summon cultist kislev"
    ask("POST", "{api}/orders/turns", "nurgle", version=1, move=move, unless_touched=True)
    ask("POST", "{api}/orders/turns", "nurgle", version=1, move="pass")
    sitting.play(move)
    assert ask("GET", "{api}/orders", "nurgle").json()["cancelled"] == [
        {"move": move, "code": "touched", "detail": "Khorne has acted in Kislev."}
    ]
    notice = ask("GET", "{parts}/update", "nurgle", "hu").json()["parts"]["orders"]
    assert "Elmaradt: Kultista idézése Kislevbe." in notice
    assert "Passzolás" in notice
    assert ask("DELETE", "{api}/orders/cancelled", "nurgle").json()["cancelled"] == []


def test_a_turn_that_its_round_had_no_room_for_is_not_played_in_the_next(ask, sitting, tables):
    ask("POST", "{api}/orders/turns", "nurgle", version=1, move="summon cultist kislev")
    tables.seats.hand_over(sitting.reader("host"), "nurgle", "easy")
    while sitting.table.round == 1:
        sitting.play("pass" if sitting.table.phase == "summoning" else "")
    tables.seats.hand_over(sitting.reader("host"), "nurgle", "human")
    orders = ask("GET", "{api}/orders", "nurgle").json()
    assert (orders["turns"], orders["cancelled"][0]["code"]) == ([], "no-turn")
    late = ask("POST", "{api}/orders/turns", "nurgle", version=1, move="pass")
    assert late.json()["code"] == "stale"


@pytest.mark.parametrize("order", [{"hits": ["nurgle"]}, {"upgrades": ["bloodthirster"]}])
def test_a_standing_order_that_could_never_apply_is_refused_with_the_choices(ask, order):
    answer = ask("PATCH", "{api}/orders", "nurgle", **order)
    assert answer.status_code == 422
    assert "Choose from: " in answer.json()["detail"]
