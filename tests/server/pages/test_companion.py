"""A game at a real table, through the companion's routes."""

import re
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from citow.content import builtin
from citow.server.app import create_app
from citow.server.http.limits import Allowance, Limits
from citow.server.jobs.bot_turns import BotTurns
from citow.server.store.database import open_database
from citow.server.tables.service import Tables
from tests.server.phones import Phone
from tests.servers import HUMANS, bearer

WITH_A_BOT = HUMANS | {"khorne": "normal"}
UNDER_WAY = {
    "gods": list(HUMANS),
    "phases": ["summoning"],
    "khorne": {"power": 3, "vp": 20, "hand": ["blood-frenzy", "battle-cry"]},
    "nurgle": {"power": 2},
    "tzeentch": {"power": 2},
    "kislev": {"khorne": {"warrior": 1}, "nurgle": {"cultist": 2}},
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    """Each test has games of its own, so one server does for all."""
    with closing(open_database(f"sqlite:///{tmp_path_factory.mktemp('real')}/g.db")) as database:
        yield Tables(database, builtin())


@pytest.fixture(scope="module")
def client(tables):
    plenty = Allowance(10_000, 10_000)
    limits = Limits(games_per_hour=plenty, companion_per_minute=plenty)
    with TestClient(create_app(tables, limits)) as client:
        yield client


@pytest.fixture
def phone(client, tables):
    return Phone(client, tables, HUMANS, UNDER_WAY, {"nurgle": 4})


@pytest.fixture
def with_bot(client, tables):
    return Phone(client, tables, WITH_A_BOT, UNDER_WAY)


def test_a_new_game_has_one_key_and_asks_for_its_tokens(client, tables):
    phone = Phone(client, tables)
    assert phone.new["tokens"] == {}
    assert phone.step() == "tokens"
    assert client.get(f"/games/{phone.id}").url.path == f"/companion/{phone.id}"
    assert "At the real table" in client.get(f"/parts/games?game={phone.id}").text
    phone.enter("auto")
    assert phone.step() == "cards"
    answer = client.post("/parts/companion", json={"seats": HUMANS | {"khorne": "open"}})
    assert answer.json()["code"] == "no-such-player"


def test_a_game_is_taken_up_from_the_referees_position(phone):
    view = phone.client.get(f"/api/games/{phone.id}").json()
    assert (view["round"], view["to_move"], view["old_world"]["deck_size"]) == (3, "khorne", 5)
    assert (view["gods"]["khorne"]["vp"], view["gods"]["nurgle"]["hand_size"]) == (20, 4)


def test_only_the_key_enters(phone):
    for key, status in ((None, 401), (phone.new["invitation"], 403)):
        phone.key = key
        assert phone.post("moves", move="pass").status_code == status
        assert phone.post("corrections", changes={}).status_code == status
        assert phone.post("undo").status_code == status


def test_screens_and_qr_codes_are_metered(phone, tables):
    client = TestClient(create_app(tables, Limits(companion_per_minute=Allowance(1, 1))))
    link = {"origin": "http://citow.test", "path": "/"}
    assert [client.post("/parts/phones", json=link).status_code for _ in range(2)] == [200, 429]
    assert client.get(phone.parts).status_code == 429


def test_two_phones_cannot_enter_one_thing_twice(phone):
    version = phone.table.version
    answers = [phone.post("moves", move="pass", version=version) for _ in range(2)]
    assert [one.status_code for one in answers] == [204, 409]
    assert phone.table.to_move == "nurgle"


def test_nobody_can_take_over_a_seat_with_real_cards(phone):
    seat, key = f"/api/games/{phone.id}/seats/nurgle", bearer(phone.key)
    assert phone.client.post(f"{seat}/link", headers=key).status_code == 409
    assert (
        phone.client.put(f"{seat}/player", json={"player": "easy"}, headers=key).status_code == 409
    )


def test_a_bots_move_waits_for_done(with_bot):
    with_bot.bot_plays("summon warrior kislev")
    assert with_bot.step() == "instruction"
    assert with_bot.post("moves", move="pass").json()["code"] == "bots-turn"
    assert with_bot.post("done").status_code == 204
    assert with_bot.step() == "turn"
    assert with_bot.post("done").status_code == 409
    with_bot.post("undo")
    assert with_bot.step() == "instruction"


def test_a_card_and_its_picks_are_one_instruction(client, tables):
    sheets = {"khorne": {}, "nurgle": {}, "tzeentch": {"power": 4, "hand": ["teleport"]}}
    position = UNDER_WAY | sheets | {"empire": {"tzeentch": {"cultist": 1}}}
    phone = Phone(client, tables, HUMANS | {"tzeentch": "easy"}, position)
    phone.bot_plays("play teleport kislev")
    picks = 0
    while phone.table.bot_to_move:
        phone.bot_plays(phone.state.moves[0].text)
        picks += 1
    assert picks and phone.step() == "instruction"
    assert re.search(r"plays Teleport.*moves from Kislev", phone.screen(), re.S)


def test_the_phases_that_a_bots_move_sets_off_are_told_after_it(client, tables):
    sheets = {"khorne": {"power": 1}, "nurgle": {}, "tzeentch": {}}
    position = UNDER_WAY | sheets | {"kislev": {"nurgle": {"cultist": 2}}}
    phone = Phone(client, tables, WITH_A_BOT, position)
    phone.bot_plays("summon cultist tilea")
    assert "places 2 corruption" not in phone.screen()
    phone.post("done")
    assert "Nurgle places 2 corruption in Kislev" in phone.screen()
    phone.correct(nurgle={"vp": 9})
    assert "Nurgle places 2 corruption in Kislev" in phone.screen()


def test_a_bot_stands_by_a_move_that_was_taken_back(with_bot):
    with_bot.bot_plays("summon cultist kislev")
    with_bot.post("done")
    with_bot.enter("pass", "summon cultist tilea")
    with_bot.bot_plays("summon cultist empire")
    bots = BotTurns(with_bot.tables, workers=0)
    for again, expected in (("tilea", "summon cultist empire"), ("estalia", None)):
        assert with_bot.post("undo").status_code == 204
        with_bot.enter(f"summon cultist {again}")
        assert bots._scripted(with_bot.table) == expected


def test_no_refusal_or_reason_depends_on_a_bots_hand(client, tables):
    answers = []
    for other in ("battle-cry", "reborn-in-blood"):
        position = UNDER_WAY | {"khorne": {"power": 3, "hand": ["blood-frenzy", other]}}
        phone = Phone(client, tables, WITH_A_BOT, position)
        said = [phone.post("moves", move="play battle-cry kislev").text]
        phone.bot_plays("play blood-frenzy kislev")
        said += [client.get(phone.parts + path).text for path in ("", "/log", "/reasons/2")]
        edits = [{"do": "add", "path": ["tilea", "cards"], "value": "battle-cry"}]
        said.append(client.post(f"{phone.parts}/draft", json={"edits": edits}).text)
        for secret in ("deck", "hand"):
            assert phone.post("corrections", changes={"khorne": {secret: []}}).status_code == 422
        phone.correct(tilea={"cards": ["battle-cry"]})
        said += [client.get(phone.parts + path).text for path in ("", "/log")]
        answers.append([one.replace(phone.id, "") for one in said])
    assert answers[0] == answers[1]
    assert 'class="aside"' in answers[0][3]


def test_any_entry_is_taken_back_with_those_after_it(phone):
    before = phone.tables.store.state(phone.id, 1)
    assert phone.post("undo").status_code == 409
    phone.enter("summon cultist kislev", "pass")
    phone.correct(khorne={"vp": 3})
    assert phone.post("undo", entry=2).status_code == 204
    assert phone.tables.store.state(phone.id, phone.table.version) == before
    assert phone.post("undo", entry=3).status_code == 409


def test_an_impossible_correction_names_its_cause_and_changes_nothing(phone):
    changes = {"tilea": {"khorne": {"daemon": 2}}}
    answer = phone.post("corrections", changes=changes)
    assert (answer.status_code, phone.table.version) == (422, 1)
    assert "Khorne" in answer.json()["detail"]
    draft = phone.client.post(f"{phone.parts}/draft", json={"changes": changes}).json()
    assert draft["changes"] == changes
    assert re.search(r"data-save\s+disabled", draft["html"])


def test_a_damaged_draft_does_no_harm(phone):
    for changes in (
        {"kislev": 3},
        {"kislev": {"cards": 3}},
        {"kislev": {"cards": ["?"]}},
        {"slaanesh": {"vp": 1}},
    ):
        for pane in ("summoned", "board"):
            body = {"changes": changes, "edits": [], "place": {"pane": pane, "region": "kislev"}}
            assert phone.client.post(f"{phone.parts}/draft", json=body).status_code in (200, 422)
        assert phone.post("corrections", changes=changes, ends_summoning=True).status_code == 422


def test_the_board_is_set_once_in_one_entry(phone, with_bot):
    changes = {"tilea": {"nurgle": {"cultist": 1, "corruption": 2}}}
    changes |= {god: {"power": 0} for god in HUMANS}
    assert phone.post("corrections", changes=changes, ends_summoning=True).status_code == 204
    assert (phone.table.version, phone.table.phase) == (2, "battle")
    assert "corruption placed this round from 0 to 2" in phone.client.get(f"{phone.parts}/log").text
    assert phone.post("corrections", changes={}, ends_summoning=True).status_code == 422
    assert with_bot.post("corrections", changes={}, ends_summoning=True).status_code == 409


def test_a_card_that_is_laid_leaves_the_hand_and_a_draw_is_counted_from_there(phone):
    def edited(changes, **edit):
        body = {"changes": changes, "edits": [edit], "place": {"pane": "gods"}}
        return phone.client.post(f"{phone.parts}/draft", json=body).json()

    laid = edited({}, do="add", path=["tilea", "cards"], value="plague-touch")
    assert re.search(r'id="nurgle.hand_size"[^>]* value="3"', laid["html"])
    drawn = edited(laid["changes"], do="count", path=["nurgle", "hand_size"], value=1)
    assert drawn["changes"] == {"tilea": {"cards": ["plague-touch"]}, "nurgle": {"hand_size": 4}}


def test_a_shielded_figure_can_be_entered_away_from_its_card(phone):
    body = {"changes": {"empire": {"tzeentch": {"cultist": 1}, "nurgle": {"cultist": 1}}}}
    html = phone.client.post(f"{phone.parts}/draft", json=body).json()["html"]
    assert re.findall(r'"god": "(\w+)", "shielded": true', html) == ["tzeentch"]


def test_an_edit_redraws_only_its_regions_page(phone):
    edit = {"do": "count", "path": ["tilea", "noble"], "value": 1}
    for is_on_show, pages in ((True, 1), (False, 9)):
        body = {"edits": [edit], "place": {"pane": "summoned"}, "is_on_show": is_on_show}
        html = phone.client.post(f"{phone.parts}/draft", json=body).json()["html"]
        assert html.count("data-page=") == pages


def test_a_roll_names_the_battles_that_follow_it(client, tables):
    fight = {"khorne": {"warrior": 1}, "nurgle": {"cultist": 1}}
    position = UNDER_WAY | {
        "phases": ["battle"],
        "tilea": fight,
        "estalia": {"nurgle": {"warrior": 1}},
    }
    assert "Still to fight: Tilea." in Phone(client, tables, HUMANS, position).screen()


def test_a_card_by_hand_leads_to_the_workshop(phone):
    phone.enter("play blood-frenzy kislev by hand")
    assert "/workshop?item=blood-frenzy" in phone.screen()


def test_a_finished_game_has_its_replay_review_and_export_but_no_real_hands(client, tables):
    phone = Phone(client, tables, WITH_A_BOT)
    phone.enter("auto", "auto")
    phone.correct(nurgle={"vp": 7}, rounds_left=1)
    assert list(phone.playing())
    exported = client.get(f"/api/games/{phone.id}/export").content
    imported = client.post("/api/imports", content=exported)
    assert imported.status_code == 201, imported.text
    for game in (phone.id, imported.json()["id"]):
        assert "step-result" in client.get(f"/parts/companion/{game}").json()["html"]
        assert "Corrections" in client.get(f"/games/{game}/review").text
        assert client.get(f"/games/{game}/replay").is_success
        for version in (1, 2, 3, 4, 9):
            assert list(client.get(f"/api/games/{game}?version={version}").json()["hands"]) == [
                "khorne"
            ]
            stop = client.get(f"/parts/games/{game}/{version}/replay?animate=true").json()
            assert "god-nurgle" not in stop["parts"]["tray"]
        assert "Correction for Nurgle" in stop["log"]

    hands = set()
    for version in (1, 2, 4, 4, 4, 4):
        path = f"/parts/games/{phone.id}/{version}/play-on"
        assert "new hand" in client.get(path).text
        new = client.post(path, json={"god": "nurgle", "level": "easy"}).json()
        view = client.get(f"/api/games/{new['id']}", headers=bearer(new["tokens"]["nurgle"])).json()
        assert view["to_move"] in HUMANS
        hands |= {tuple(view["hand"])} if version == 4 else set()
    assert len(hands) > 1
