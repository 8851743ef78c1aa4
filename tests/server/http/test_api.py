import re
import typing
from pathlib import Path

import pytest

import citow
from citow.content.ids import LANGUAGES
from citow.server.http.errors import STATUS
from citow.server.model import Entry, EntryKind
from citow.server.pages.table.log import describe_act
from citow.text import Speaker
from tests.servers import HUMANS, SOLO, THREE, Match


@pytest.fixture
def match(server):
    return Match(server.client)


def outcome(answer):
    return answer.status_code, answer.json()["code"]


def test_a_human_plays_a_whole_game_against_bots(server):
    match = Match(server.client, SOLO, options={"exploding_sixes": False}, names={"khorne": "Ada"})
    assert set(match.tokens) == {"khorne", "host", "invitation"}
    view = match.finish()
    assert view["result"]["reason"] in ("dial", "vp", "ruin", "old-world")
    assert (view["to_move"], view["moves"], set(view["hands"])) == (None, [], set(THREE))
    assert view["options"]["exploding_sixes"] is False
    assert view["seats"]["khorne"]["name"] == "Ada"
    late = match.post("/moves", "khorne", version=view["version"], move="pass")
    assert outcome(late) == (403, "over")

    file = match.request("GET", "/export")
    assert file.headers["Content-Disposition"].startswith("attachment")
    copy = server.client.post("/api/imports", content=file.content)
    assert copy.status_code == 201
    assert server.client.get(f"/api/games/{copy.json()['id']}/history").json() == match.get(
        "/history"
    )

    match.id = match.post("/rematch", "khorne").json()["id"]
    assert match.step()["result"] is None


def test_only_the_god_to_move_is_offered_moves_and_only_a_seat_sees_a_hand(match):
    views = {who: match.view(who) for who in (*THREE, None)}
    assert [who for who, view in views.items() if view["moves"]] == [views[None]["to_move"]]
    assert [who for who, view in views.items() if view["hand"]] == list(THREE)


def test_a_move_answers_with_the_new_view_and_the_old_one_can_still_be_read(match):
    before = match.turn()
    after = match.move(before).json()
    assert after["version"] == before["version"] + 1 == match.view()["version"]
    then = match.view(before["god"], version=before["version"])
    assert (then["regions"], then["hand"], then["moves"]) == (before["regions"], before["hand"], [])


def test_a_move_is_checked_for_seat_then_version_then_turn_then_legality(server, match):
    mover = match.view()["to_move"]
    other = next(god for god in THREE if god != mover)
    stranger = Match(server.client).tokens[mover]

    def attempt(who, version):
        return outcome(match.post("/moves", who, version=version, move="nonsense"))

    assert attempt(None, 9) == (401, "no-token")
    assert attempt(stranger, 9) == (403, "bad-token")
    assert attempt("host", 9) == (403, "no-seat")
    assert outcome(match.post("/moves", "host")) == (403, "no-seat")
    assert attempt(other, 9) == (409, "stale")
    assert attempt(other, 1) == (403, "out-of-turn")
    assert attempt(mover, 1) == (422, "illegal-move")
    assert match.view()["version"] == 1


def test_an_illegal_move_is_explained_in_the_readers_language(match):
    while (view := match.turn())["prompt"]["kind"] != "turn":
        match.move(view)
    body = {"version": view["version"], "move": "summon cultist kislev from badlands"}
    english, hungarian, chosen = (
        match.request("POST", "/moves", view["god"], headers, json=body).json()["detail"]
        for headers in ({}, {"Accept-Language": "hu"}, {"Cookie": "language=hu"})
    )
    assert "Badlands" in english
    assert "Pusztaföld" in hungarian == chosen


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"seats": {"khorne": "human"}}, "at least three"),
        ({"seats": HUMANS | {"sigmar": "human"}}, "seats.sigmar"),
        ({"seats": HUMANS | {"khorne": "genius"}}, "“genius”"),
        ({"seats": HUMANS, "options": {"ruiners": "all"}}, "options.ruiners"),
        ({"seats": HUMANS, "options": {"seed": 1}}, "options.seed"),
        ({"seats": HUMANS, "names": {"khorne": "x" * 41}}, "40"),
        ({"seats": HUMANS, "names": {"khorne": "two\nlines"}}, "A name cannot hold"),
    ],
)
def test_a_game_that_cannot_be_set_up_is_refused_with_the_cause(server, body, cause):
    answer = server.client.post("/api/games", json=body)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_a_part_for_an_impossible_set_up_is_refused(client):
    answer = client.get("/parts/reconstructions?god=khorne&cards=base&old_world=standard")
    assert outcome(answer) == (422, "bad-request")
    assert "3 to 5 gods" in answer.json()["detail"]


def test_half_a_character_is_refused_and_not_echoed(match):
    json = {"Content-Type": "application/json"}
    for path, body in [
        ("/chat", rb'{"text": "\ud800"}'),
        ("/chat", rb'{"text": "hi", "\ud800": 1}'),
        ("/moves", rb'{"version": 1, "move": "\ud800"}'),
    ]:
        assert match.request("POST", path, "khorne", json, content=body).status_code == 422


@pytest.mark.parametrize("game_id", ["0" * 24, "nonsense", "%00"])
def test_an_unknown_game_is_not_found(server, game_id):
    assert outcome(server.client.get(f"/api/games/{game_id}")) == (404, "no-game")


def test_a_running_game_cannot_be_exported_even_by_its_host(match):
    assert outcome(match.request("GET", "/export", "host")) == (409, "not-over")


def test_friends_join_and_everyone_sees_the_hosts_acts(server):
    match = Match(server.client, HUMANS | {"nurgle": "open"})
    while (god := match.view()["to_move"]) == "nurgle":
        match = Match(server.client, HUMANS | {"nurgle": "open"})
    lost = match.post("/seats/nurgle/claim", "invitation", name=" Bea ").json()["token"]
    found = match.post("/seats/nurgle/link", "host").json()["token"]
    for player in ("random", "human"):
        match.request("PUT", "/seats/nurgle/player", "host", json={"player": player})

    assert outcome(match.request("GET", who=lost)) == (403, "bad-token")
    assert match.view(found)["seats"]["nurgle"]["name"] == "Bea"
    match.request("PUT", "/seats/nurgle/name", "host", json={"name": "Beáta"})
    assert match.view()["seats"]["nurgle"]["name"] == "Beáta"
    match.request("DELETE", "/seats/nurgle/claim", found)
    assert match.view()["seats"]["nurgle"]["open"]
    kinds = [entry["kind"] for entry in match.get("/history", god, after=1)]
    assert kinds == ["joined", "reissued", "to-bot", "to-human", "renamed", "freed"]


def test_a_player_takes_back_a_move_and_can_ask_what_happened_since_their_last(match):
    while (view := match.turn())["prompt"]["kind"] != "turn":
        match.move(view)
    moved = match.move(view, view["moves"][0]).json()
    assert (moved["undo"], moved["last_move"]) == ({"practice": False}, moved["version"])
    undone = match.post("/undo", view["god"], version=moved["version"]).json()
    assert (undone["moves"], undone["last_move"]) == (view["moves"], view["last_move"])


def test_a_subscription_needs_a_known_push_service(server, match):
    key = server.client.get("/api/push-key").json()["key"]
    body = {"endpoint": f"{server.url}/healthz", "keys": {"p256dh": key, "auth": "A" * 22}}
    assert outcome(match.request("PUT", "/push", "khorne", json=body)) == (
        422,
        "unknown-push-service",
    )
    assert match.request("DELETE", "/push", "khorne").status_code == 204


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_act_has_its_own_sentence(language):
    kinds = set(typing.get_args(EntryKind)) - {"start", "move", "carried-out", "keys"}
    entries = [Entry(1, kind, 1, "end", None, 0, god="horned-rat", name="{god}") for kind in kinds]
    sentences = {describe_act(entry, Speaker(language)) for entry in entries}
    assert len(sentences) == len(kinds)
    assert any(sentence.startswith("{god}") for sentence in sentences)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_has_a_sentence(language):
    errors = "|".join(kind.__name__ for kind in STATUS)
    raised = re.compile(rf'\b(?:{errors})(?:\.from_faults)?\("([\w-]+)"')
    source = "".join(path.read_text("utf-8") for path in Path(citow.__file__).parent.rglob("*.py"))
    keys = set(raised.findall(source))
    assert len(keys) > 20
    assert {key for key in keys if not Speaker(language).has(f"server.error.{key}")} == set()


def test_a_mover_may_do_without_the_new_view(server):
    match = Match(server.client)
    view = match.turn()
    body = {"version": view["version"], "move": view["moves"][0]}
    answer = match.request("POST", "/moves", view["god"], {"Prefer": "return=minimal"}, json=body)
    assert (answer.status_code, match.view()["version"]) == (204, view["version"] + 1)
