import html
import re

import pytest

from citow import Game
from citow.content.ids import GODS, LANGUAGES, PHASES, REGIONS
from citow.server.pages.rendering import ROOT
from citow.server.pages.replay import stops
from citow.server.pages.table.prompt import steps
from citow.text import Speaker
from tests.browser.games import first_turn, humans, play_on, positions
from tests.games import view_of
from tests.servers import bearer

both_card_sets = pytest.mark.parametrize("cards", ["base", "morrslieb"])


@both_card_sets
def test_every_legal_move_has_one_button_that_can_be_reached(cards):
    for game in positions(GODS, range(2), cards=cards, old_world="mixed"):
        view = view_of(game, game.to_move)
        offered = steps(view, Speaker("hu", view.state.rules))
        answers = [answer for step in offered for answer in step.answers]
        assert sorted(a.move for a in answers if a.move) == sorted(map(str, game.legal_moves()))
        assert {a.next for a in answers if a.next} == {step.name for step in offered[1:]}
        for step in offered:
            labels = [answer.label for answer in step.answers if not answer.is_hidden]
            assert len(set(labels)) == len(labels)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_frame_and_sheet_of_a_whole_game_is_rendered(client, tables, language):
    table = humans(tables, Game.new(GODS, seed=2, cards="morrslieb", old_world="mixed"))
    last = play_on(tables, table)
    headers = bearer(table.tokens["nurgle"]) | {"Accept-Language": language}

    def get(path):
        return client.get(f"/parts/games/{table.id}/{path}", headers=headers).raise_for_status()

    update = get(f"update?after={last.version - 6}&animate=true").json()
    assert update["is_over"]
    assert any("herald" in frame["stage"] for frame in update["frames"])
    assert not any(frame["ms"] and not frame["caption"] for frame in update["frames"])

    cards = tables.view(tables.reader(table.id)).state.rules.cards
    sheets = ["old-world", "ruination", "recap", "seats", "result"]
    sheets += [f"gods/{god}" for god in GODS] + [f"regions/{region}" for region in REGIONS]
    for sheet in sheets + [f"cards/{card}" for card in cards]:
        assert 'id="sheet-title"' in get(f"{last.version}/{sheet}").text


def test_the_replay_stops_in_every_phase_of_every_round(tables):
    table = humans(tables, first_turn())
    last = play_on(tables, table, until=lambda standing: standing.round == 4)
    visited = [
        (one["round"], one["phase"]) for one in stops(tables.history(tables.reader(last.id)))
    ]
    in_order = list(dict.fromkeys(visited))
    assert in_order[4:16] == [(number, phase) for number in (2, 3) for phase in PHASES]


def test_the_end_screen_accounts_for_every_point(client, tables):
    table = humans(tables, first_turn())
    last = play_on(tables, table)
    page = client.get(f"/parts/games/{table.id}/{last.version}/result").text
    rows = re.findall(r'<tr class="god-.*?</tr>', page, re.S)
    assert len(rows) == 3
    for row in rows:
        sources = re.findall(r'"detail quiet">(\d+)', row)
        assert f"<b>{sum(map(int, sources))}</b>" in row


@pytest.mark.parametrize("reader", ["nurgle", None])
def test_no_part_shows_another_gods_hand_while_the_game_runs(client, tables, reader):
    game = first_turn()
    secrets = {Speaker("en").title(card) for card in game.view("khorne")["hand"]}
    secrets |= set(game.view("khorne")["hand"])
    table = humans(tables, game)

    def seen_by(god):
        paths = ["update?animate=true&held=khorne", "1/replay?animate=true", "1/recap", "1/seats"]
        headers = bearer(table.tokens.get(god))
        answers = [client.get(f"/parts/games/{table.id}/{p}", headers=headers) for p in paths]
        text = html.unescape("".join(answer.raise_for_status().text for answer in answers))
        return {secret for secret in secrets if secret in text}

    assert seen_by("khorne") == secrets
    assert seen_by(reader) == set()


@pytest.mark.parametrize("animate", [False, True])
def test_the_log_of_a_shared_screen_names_no_drawn_card(client, tables, animate):
    table = humans(tables, Game.new(GODS[:3], seed=1))

    def log(*held):
        path, headers = f"/parts/games/{table.id}/update", bearer(table.tokens["khorne"])
        update = client.get(path, params={"held": held, "animate": animate}, headers=headers).json()
        return update["log"] + "".join(frame["log"] for frame in update["frames"])

    assert "New in Khorne" in log("khorne")
    assert "New in Khorne" not in log("khorne", "nurgle")


@pytest.mark.parametrize("path", ["/games/nothing", "/games/nothing/replay", "/join/nothing"])
def test_a_game_that_does_not_exist_gets_a_page_that_says_so(client, path):
    answer = client.get(path)
    assert answer.status_code == 404
    assert "This table cannot be shown" in answer.text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("1/cards/no-such-card", 404),
        ("1/gods/slaanesh", 404),
        ("1/regions/atlantis", 422),
        ("1/result", 409),
        ("0/replay", 404),
        ("99999999999999999999/replay", 404),
        ("update?after=-1", 422),
    ],
)
def test_a_part_that_does_not_exist_is_refused_with_a_reason(client, tables, path, status):
    answer = client.get(f"/parts/games/{humans(tables, first_turn()).id}/{path}")
    assert (answer.status_code, type(answer.json()["detail"])) == (status, str)


def test_a_page_that_is_ahead_of_a_restored_backup_is_drawn_afresh(client, tables):
    table = humans(tables, first_turn())
    update = client.get(f"/parts/games/{table.id}/update?after=50&animate=true").json()
    assert (update["version"], update["is_whole_log"]) == (1, True)


def test_the_home_page_leaves_out_games_that_the_server_no_longer_has(client, tables):
    table = humans(tables, first_turn())
    page = client.get("/parts/games", params={"game": ["gone,khorne", f"{table.id},khorne"]}).text
    assert page.count("<li") == 1
    assert "Your turn as Khorne" in page


def test_scripts_styles_and_art_are_served_and_no_other_file_of_a_page(client):
    for file in (path for path in ROOT.rglob("*") if path.is_file()):
        parts = file.relative_to(ROOT).parts
        address = "/".join(part for part in parts if part not in ("common", "static"))
        answer = client.get(f"/static/{address}")
        if "static" in parts:
            assert file.suffix in (".js", ".css", ".svg", ".png")
            assert answer.content == file.read_bytes()
        else:
            assert answer.status_code == 404
