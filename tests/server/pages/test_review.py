import html
import random
import re
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest
from fastapi.testclient import TestClient

from citow import Game
from citow.analysis.review import PARTS_OF_A_ROUND, earnings, milestones, review, turning_points
from citow.content import builtin
from citow.content.ids import GODS, LANGUAGES
from citow.engine.save import load
from citow.server.app import create_app
from citow.server.http.limits import Allowance, Limits
from citow.server.jobs.slow_requests import SlowRequests
from citow.server.model import Entry
from citow.server.pages.review.charts import BOTTOM, TAG_HEIGHT, TOP, line_chart
from citow.server.store.database import open_database
from citow.server.tables.service import Tables
from tests.bots.tables import view_at
from tests.browser.games import THREE, first_turn, humans, play_on, solo
from tests.games import stored_event
from tests.servers import bearer

NURGLE = {"god": "nurgle", "level": "easy"}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    """Shared by the whole file, and with it the one finished game."""
    with closing(open_database(f"sqlite:///{tmp_path_factory.mktemp('review')}/g.db")) as database:
        yield Tables(database, builtin())


@pytest.fixture(scope="module")
def finished(tables):
    """A game in which Khorne took back a move that had ended a round, with all its scoring."""
    table, chance = solo(tables, first_turn()), random.Random(0)

    def khorne():
        return tables.reader(table.id, table.tokens["khorne"])

    def move():
        now = khorne()
        view = tables.view(replace(now, god=now.table.to_move))
        tables.play_for(now.table, str(chance.choice(view.moves)))

    def scored_since_khorne_moved():
        since = tables.history(khorne(), tables.last_move(khorne()) - 1)
        return any(event.kind == "score" for entry in since for event in entry.events)

    while not scored_since_khorne_moved():
        move()
    with pytest.MonkeyPatch.context() as patch:
        # The same dice again, so that the game is the same in every run.
        patch.setattr("citow.server.tables.service.renew_dice", lambda game: None)
        tables.undo(khorne(), khorne().table.version, practice=True)
    while not khorne().table.result:
        move()
    return tables.reader(table.id)


def course_of(tables, reader):
    return tables.view(reader, 1).state, tables.history(reader)


def test_the_chart_has_the_stored_points_and_dials_of_each_round(tables, finished):
    start, history = course_of(tables, finished)
    assert any(e.kind == "score" for entry in history if entry.undone for e in entry.events)
    course = milestones(start, history)
    assert [one.round for one in course] == [None, *range(1, finished.table.round + 1)]

    standing = [entry for entry in history if not entry.undone]
    for one in course:
        ended = one.round or 0
        first_after = next((e for e in standing if e.round > ended), standing[-1])
        state = tables.view(finished, first_after.version).state
        assert (list(one.vp.values()), list(one.dial.values())) == (state.vp[:3], state.dial[:3])


def test_every_point_has_one_source(tables, finished):
    earned = earnings(*course_of(tables, finished))
    assert list(earned) == ["domination", "ruin", "dial", "cards"]
    totals = [sum(by_god[god].total() for by_god in earned.values()) for god in THREE]
    assert totals == tables.view(finished).state.vp[:3]


def game_rated(khorne, events=None):
    """Turning points, given Khorne's chance after each move. A round lasts ten moves."""
    events = events or [stored_event("pass", "nurgle")]
    line = [
        Entry(at + 1, "move", 1 + at // 10, "summoning", None, 0.0, events=tuple(events))
        for at in range(len(khorne))
    ]
    rated = [{"khorne": x, "nurgle": (1 - x) / 2, "tzeentch": (1 - x) / 2} for x in khorne]
    return turning_points(line, rated)


def test_a_swing_that_lasts_is_a_turning_point_and_one_that_is_parried_is_not():
    [point] = game_rated([0.3] * 5 + [0.44] + [0.3] * 5 + [0.2] * 5)
    assert (point.version, point.god, point.before, point.after) == (12, "khorne", 0.3, 0.2)
    assert game_rated([0.3 + at / 100 for at in range(30)]) == []


def test_only_the_greatest_few_swings_are_told_and_in_the_order_of_the_game():
    levels = (0.1, 0.2, 0.6, 0.5, 0.9, 0.3, 0.8, 0.7)
    points = game_rated([level for level in levels for _ in range(10)])
    assert [point.version for point in points] == [21, 41, 51, 61]


def test_a_long_move_is_told_by_what_the_rising_god_did_and_opens_there():
    kill = stored_event("kill", "khorne", "kislev", figure="nurgle cultist")
    score = stored_event("score", "khorne", "kislev", amount=3, detail="domination")
    rival = stored_event("score", "nurgle", "empire", amount=5, detail="domination")
    events = [
        stored_event("pass", "nurgle"),
        kill,
        stored_event("phase", detail="corruption"),
        score,
        rival,
    ]
    [point] = game_rated([0.2] * 4 + [0.6] * 4, events)
    assert (point.told, point.events, point.phase) == ([kill, score], 4, "corruption")


@pytest.mark.parametrize("last", [0, 25, 50])
def test_the_emblems_of_tied_gods_stay_apart_and_inside_the_chart(last):
    chart = line_chart(["0", "1"], dict.fromkeys(GODS, (0, last)), range(0, 60, 10), goal=50)
    tags = sorted(line.tag_y for line in chart.lines)
    assert min(b - a for a, b in pairwise(tags)) >= TAG_HEIGHT
    assert tags[0] >= TOP and tags[-1] <= BOTTOM


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def test_each_turning_point_of_an_imported_game_opens_the_replay_on_what_it_tells(client, finished):
    export = client.get(f"/api/games/{finished.table.id}/export").content
    game = client.post("/api/imports", content=export).json()["id"]
    for language in LANGUAGES:
        client.headers["Accept-Language"] = language
        page = client.get(f"/games/{game}/review").raise_for_status().text
        points = re.findall(r'</h3>\s*<p>(.*?)</p>\s*<p class="swing.*?#(\d+)\.?(\d*)', page, re.S)
        assert points
        for told, version, events in points:
            query = {"events": events} if events else {}
            frame = client.get(f"/parts/games/{game}/{version}/replay", params=query).json()
            assert plain(told).endswith(plain(frame["parts"]["caption"]))


def play_on_url(reader, version):
    return f"/parts/games/{reader.table.id}/{version}/play-on"


def test_playing_on_offers_the_bots_that_played_the_game(client, finished):
    assert 'value="random" checked' in client.get(play_on_url(finished, 5)).text


def test_playing_on_starts_a_practice_game_from_that_position(client, tables, finished):
    version = next(entry.version for entry in tables.history(finished) if entry.round == 5)
    new = client.post(play_on_url(finished, version), json=NURGLE).raise_for_status().json()
    reader = tables.reader(new["id"], new["tokens"]["nurgle"])
    assert reader.table.practice
    assert [seat.bot for seat in reader.table.seats.values()] == ["easy", None, "easy"]
    then = tables.view(replace(finished, god="nurgle"), version)
    assert tables.view(reader).to_dict() == then.to_dict()
    update = f"/parts/games/{new['id']}/update?animate=true"
    assert client.get(update, headers=bearer(new["tokens"]["nurgle"])).is_success


def test_a_game_that_was_played_on_counts_the_points_that_it_began_with(client, tables, finished):
    version = next(entry.version for entry in tables.history(finished) if entry.round == 7)
    table = humans(tables, Game(tables.finished_position(finished, version)))
    last = play_on(tables, table)
    start, history = course_of(tables, tables.reader(table.id))
    earned = earnings(start, history)
    assert [earned["earlier"][god].total() for god in THREE] == start.vp[:3] != [0, 0, 0]
    assert [one.round for one in milestones(start, history)][:2] == [None, 7]
    for path in (f"/games/{table.id}/review", f"/parts/games/{table.id}/{last.version}/result"):
        assert "At the start" in client.get(path).text


@pytest.mark.parametrize(
    ("back", "mid_move", "offered"), [(0, False, 1), (4, False, 4), (4, True, 5)]
)
def test_the_end_or_the_middle_of_a_move_offers_the_decision_before(
    client, finished, back, mid_move, offered
):
    last = finished.table.version
    sheet = client.get(play_on_url(finished, last - back), params={"mid_move": mid_move})
    assert f'action="{play_on_url(finished, last - offered)}"' in sheet.text


def test_a_running_game_is_neither_reviewed_nor_played_on_from(client, tables):
    table = humans(tables, first_turn())
    url, headers = play_on_url(tables.reader(table.id), 1), bearer(table.host)
    for answer in (
        client.get(f"/games/{table.id}/review"),
        client.get(url, headers=headers),
        client.post(url, json=NURGLE, headers=headers),
    ):
        assert answer.status_code == 409
        assert "not over yet" in answer.text


@pytest.mark.parametrize(
    ("back", "choice", "code"),
    [
        (0, {}, "over"),
        (-1, {}, "no-version"),
        (5, {"god": "slaanesh"}, "no-such-seat"),
        (5, {"level": "open"}, "no-such-player"),
    ],
)
def test_what_cannot_be_played_on_is_refused_with_the_reason(client, finished, back, choice, code):
    url = play_on_url(finished, finished.table.version - back)
    assert client.post(url, json=NURGLE | choice).json()["code"] == code


def test_playing_on_counts_against_the_limit_on_new_games(tables, finished):
    limits = Limits(games_per_hour=Allowance(remote=1, local=1))
    with TestClient(create_app(tables, limits)) as client:
        answers = [client.post(play_on_url(finished, 2), json=NURGLE) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 429]


def test_the_chances_run_from_the_start_to_the_result(tables, finished):
    stored = tables.store.packed(finished.table).history()
    history = [(entry, load(state, builtin())) for entry, state in stored]
    course, chances, _, _ = review(history)
    assert len(chances) == 1 + PARTS_OF_A_ROUND * (len(course) - 1)
    assert 0.9 < sum(chances[0].values()) <= 1
    assert {god for god, chance in chances[-1].items() if chance} == {
        *finished.table.result.winners
    }


def win_in_reach(tables):
    """Nurgle, a person, has the game's last move."""
    position = "nurgle = { power = 1, vp = 49 }\nkhorne.vp = 54\nestalia.nurgle.cultist = 4"
    seats = {"khorne": "easy", "nurgle": "human", "tzeentch": "easy"}
    return tables.create(seats, game=view_at(position, gods=seats).sample(0))


@pytest.fixture
def judged(tables):
    """A client, and a game in which Nurgle passed with a win in reach. It allows one judgement."""
    new = win_in_reach(tables)
    tables.play_for(tables.store.table(new.id), "pass")
    app = create_app(tables, Limits(judgements_per_hour=Allowance(1, 1)))
    app.state.judging = SlowRequests(tables.store)
    return TestClient(app), f"/parts/games/{new.id}"


def test_a_player_who_resigned_is_not_judged_by_the_stand_ins_moves(tables, judged):
    (client, _), new = judged, win_in_reach(tables)
    resign = client.post(f"/api/games/{new.id}/resign", headers=bearer(new.tokens["nurgle"]))
    resign.raise_for_status()
    tables.play_for(tables.store.table(new.id), "pass")
    page = client.get(f"/parts/games/{new.id}/costliest-moves/nurgle").text
    assert "found no move" in page and "the bot that stood in" in page


def test_a_costly_move_is_shown_with_a_better_one_that_can_be_tried(tables, judged):
    client, game = judged
    page = client.get(f"{game}/costliest-moves/nurgle").raise_for_status().text
    assert re.findall(r'class="chance[^>]*>(\d+)%', page) == ["0", "100"]
    assert "With 1 power left" in page and "You would dominate Estalia for 4 VP." in page
    form = dict(re.findall(r'name="(\w+)" value="([^"]*)"', page))
    new = client.post(re.search('action="([^"]*)"', page)[1], json=form).raise_for_status().json()
    assert tables.store.table(new["id"]).result.winners == ("nurgle",)


def test_judgements_are_metered_but_one_that_is_known_is_free(judged):
    client, game = judged
    asked = ["nurgle", "nurgle", "slaanesh", "khorne"]
    answers = [client.get(f"{game}/costliest-moves/{god}").status_code for god in asked]
    assert answers == [200, 200, 404, 429]


@pytest.mark.parametrize(("god", "move"), [("nurgle", "kill peasant"), ("khorne", "pass")])
def test_playing_on_refuses_a_first_move_that_the_god_cannot_make(judged, god, move):
    client, game = judged
    answer = client.post(f"{game}/1/play-on", json={"god": god, "level": "easy", "move": move})
    assert answer.json()["code"] == "no-such-first-move"
