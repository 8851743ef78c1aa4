import csv

import pytest

from citow.server.model import Reader
from tests.server.clubs.meeting import day
from tests.servers import HUMANS, bearer

RESULT = [("Anna", 12), ("Béla", 6), ("Csaba", 0)]
on_both = pytest.mark.parametrize("client", ["sqlite", "postgres"], indirect=True)


def test_seasons_have_dates_and_do_not_overlap(club):
    club.season(5, 4, "season-backwards")
    later = club.season(10, 20)
    club.season(0, 10, "seasons-overlap")
    club.ask("POST", f"/seasons/{later}/rounds", json={"number": 1}, expect="season-not-running")
    assert club.table(club.game(counts=True)).season is None
    club.ask("DELETE", f"/seasons/{later}")
    assert club.view()["seasons"] == []


def test_the_season_shows_whose_turn_it_is_and_warns_of_a_round_still_under_way(club):
    season = club.season()
    assert "still under way" not in club.part("season")
    club.ask("POST", f"/seasons/{season}/rounds", json={"number": 1})
    assert "A game of the last round is still under way." in club.part("season")
    assert sum(">Your turn</a>" in club.part("season", name) for name in club.members) == 1


@on_both
def test_a_round_seats_those_who_are_present_once_and_the_next_rotates_their_gods(club):
    season = club.season(clock={"seconds_a_move": 86400})
    rounds = f"/seasons/{season}/rounds"
    club.ask("PATCH", f"/members/{club.members['Dóra']}", "Dóra", {"is_away": True})
    [first] = club.ask("POST", rounds, json={"number": 1}).json()["games"]
    club.ask("POST", rounds, json={"number": 1}, expect="not-next-round")
    [second] = club.ask("POST", rounds, json={"number": 2}).json()["games"]
    one, other = (
        {s.name: g for g, s in club.table(game).seats.items()} for game in (first, second)
    )
    assert set(one) == set(other) == {"Anna", "Béla", "Csaba"}
    assert not one.items() & other.items()
    assert club.table(second).deadline
    assert "Not seated in this round: Dóra." in club.part("season")


def test_only_marked_games_of_two_members_count(club):
    season = club.season()
    club.finish(club.game())
    club.finish(club.game("Dóra", counts=True))
    assert club.standings(season) == []
    game = club.finish(club.game(counts=True))
    club.finish(club.at("POST", f"/api/games/{game}/rematch", "Csaba").json()["id"])
    practice = club.at(
        "POST", f"/parts/games/{game}/1/play-on", "Csaba", {"god": "khorne", "level": "easy"}
    )
    club.finish(practice.json()["id"])
    assert club.standings(season) == RESULT
    assert len(club.ask("GET", "/games").json()) == 4


def test_only_an_organiser_makes_a_table_count_and_only_before_it_begins(club):
    club.season()
    club.ask("POST", "/tables", "Béla", {"counts": True}, "not-organiser")
    table = f"/tables/{club.ask('POST', '/tables', 'Béla', {}).json()['id']}"
    club.ask("PATCH", table, "Béla", {"counts": True}, "not-organiser")
    assert "Counts for the season" not in club.part("tables", "Béla")
    club.ask("PATCH", table, json={"counts": True})
    assert "Counts for the season: Tél" in club.part("tables", "Béla")
    club.ask("POST", f"{table}/game", "Béla")
    club.ask("PATCH", table, json={"counts": False}, expect="no-open-table")


@on_both
def test_an_organiser_who_did_not_play_takes_a_result_out_for_all_to_see_and_puts_it_back(club):
    season = club.season()
    club.finish(club.game(counts=True))
    result, out = f"/results/{club.ask('GET', '/games').json()[0]['id']}", {"is_excluded": True}
    club.ask("PATCH", result, "Anna", out, "own-result")
    club.ask("PATCH", "/results/%00", "Anna", out, "no-result")
    other = club.at("POST", "/api/clubs", "Otto", {"name": "Más"}).json()["id"]
    club.at("PATCH", f"/api/clubs/{other}{result}", "Otto", out, "no-result")
    club.ask("PATCH", f"/members/{club.members['Dóra']}", json={"is_organiser": True})
    club.ask("PATCH", result, "Dóra", out)
    assert club.standings(season) == []
    assert all("took this result out" in club.part(tab, "Béla") for tab in ("season", "past"))
    club.ask("PATCH", result, "Dóra", {"is_excluded": False})
    assert club.standings(season) == RESULT


def test_each_player_can_pause_a_seasons_game_three_times(club):
    club.season()
    for counts, expect in [(False, None), (True, "no-pauses-left")]:
        pause = f"/api/games/{club.game(counts=counts, clock={'seconds_a_move': 600})}/pause"
        for _ in range(3):
            club.at("PUT", pause, "Béla")
            club.at("DELETE", pause, "Csaba")
        club.at("PUT", pause, "Béla", expect=expect)
        club.at("PUT", pause, "Csaba")


def test_resigned_and_bot_played_seats_are_forfeited(club, tables):
    season, game = club.season(), club.game(counts=True)
    club.at("POST", f"/api/games/{game}/resign", "Béla")
    tables.seats.hand_over(Reader(club.table(game), is_host=True), "khorne", "easy")
    club.finish(game)
    [scores] = [one["scores"] for one in club.ask("GET", "/games").json()]
    assert [score["forfeit"] for score in scores] == [None, "bot-played", "resigned"]
    assert club.standings(season)[0] == ("Csaba", 12)


def test_a_loser_cannot_get_out_of_a_running_game(club):
    club.season()
    game = club.game(counts=True)
    while club.table(game).round < 2:
        club.play(game)
    before = club.table(game)
    for method, path in [
        ("DELETE", f"/api/games/{game}"),
        ("POST", f"/api/games/{game}/call-off"),
        ("DELETE", f"/api/games/{game}/seats/khorne/claim"),
        ("DELETE", f"/api/player/games/{game}"),
        ("DELETE", f"/api/clubs/{club.id}/games/{game}"),
        ("DELETE", f"/api/clubs/{club.id}/seasons/{before.season}"),
    ]:
        answer = club.client.request(method, path, headers=bearer(club.keys["Anna"]))
        assert answer.status_code in (403, 409), path
    assert club.table(game) == before
    club.ask("PATCH", f"/members/{club.members['Dóra']}", json={"is_organiser": True})
    club.ask("DELETE", f"/games/{game}", "Dóra")
    assert club.view()["games"] == []


@on_both
def test_a_result_outlasts_its_game_its_dates_and_its_players(club):
    season = club.season()
    game = club.finish(club.game(counts=True))
    undo = {"version": club.table(game).version, "practice": True}
    club.at("POST", f"/api/games/{game}/undo", "Csaba", undo, "over")
    club.ask("DELETE", f"/games/{game}")
    club.at("GET", f"/api/games/{game}", "Anna", expect="no-game")
    moved = {"name": "Tél", "first_day": day(-9), "last_day": day(-8)}
    club.ask("PUT", f"/seasons/{season}", json=moved)
    club.ask("DELETE", f"/members/{club.members['Csaba']}", "Csaba")
    assert club.standings(season) == RESULT
    club.at("DELETE", "/api/player", "Béla")
    assert club.standings(season) == [("Anna", 12), ("", 6), ("Csaba", 0)]
    assert "Former member" in club.part("season")
    assert "Béla" not in club.part("past") + club.part("season")


def test_erasing_oneself_in_a_running_game_forfeits_it(club):
    season, game = club.season(), club.game(counts=True)
    club.at("DELETE", "/api/player", "Béla")
    club.finish(game, nurgle=60, khorne=30)
    assert club.standings(season) == [("Anna", 12), ("Csaba", 6), ("", 0)]


def test_a_game_at_a_real_table_counts_if_an_organiser_says_so(club):
    season = club.season()
    seats = {"khorne": club.members["Béla"], "nurgle": "human", "slaanesh": club.members["Dóra"]}
    body = {"seats": seats, "counts": True}
    club.ask("POST", "/real-tables", "Béla", body, "not-organiser")
    twice = {"seats": seats | {"nurgle": seats["khorne"]}}
    club.ask("POST", "/real-tables", json=twice, expect="member-twice")
    game = club.finish(club.ask("POST", "/real-tables", json=body).json()["game"])
    assert club.standings(season) == [("Béla", 12), ("Dóra", 0)]
    entry = {"version": club.table(game).version}
    club.at("POST", f"/parts/companion/{game}/undo", "Dóra", entry, "result-stands")
    correction = entry | {"changes": {"slaanesh": {"vp": 99}}}
    club.at("POST", f"/parts/companion/{game}/corrections", "Dóra", correction, "result-stands")
    club.at("DELETE", f"/api/games/{game}", "Dóra", expect="club-game")
    club.ask("PATCH", f"/members/{club.members['Dóra']}", json={"is_organiser": True})
    [result] = club.ask("GET", "/games").json()
    club.ask("PATCH", f"/results/{result['id']}", "Dóra", {"is_excluded": True})
    assert club.standings(season) == []


def test_the_csv_is_what_excel_expects_in_each_language(club):
    club.at("PUT", "/api/player/name", "Csaba", {"name": "=Csaba;1"})
    path = f"/seasons/{club.season()}/standings.csv"
    club.finish(club.game(counts=True))
    for language, separator, heading in [("en", ",", "Player"), ("hu", ";", "Játékos")]:
        club.client.cookies["language"] = language
        file = club.ask("GET", path).content
        assert file.startswith(b"\xef\xbb\xbf")
        rows = list(csv.reader(file.decode("utf-8-sig").splitlines(), delimiter=separator))
        assert [row[1] for row in rows] == [heading, "Anna", "Béla", "'=Csaba;1"]
        assert all(cell.isdigit() for row in rows[1:] for cell in row[2:])
    assert (
        club.ask("GET", f"{path}?by=god&separator=,")
        .text.splitlines()[1]
        .startswith("1,Khorne,12,")
    )


def test_awkward_values_are_refused_or_drawn_but_break_nothing(club):
    for days in [("0001-01-01", "0001-01-01"), ("9998-01-01", "9998-12-31"), ("9999-12-31",) * 2]:
        club.ask("POST", "/seasons", json={"name": "x", "first_day": days[0], "last_day": days[1]})
        club.part("season?id=%00")
    for before in ("nan", "inf", "-1"):
        club.part(f"past?before={before}")
    for path, body, code in [
        ("/seasons", {"name": " ", "first_day": day(0), "last_day": day(1)}, "bad-request"),
        ("/tables", {"chairs": 6}, "bad-request"),
        ("/tables", {"bot": "human"}, "no-such-player"),
        ("/tables", {"clock": {"seconds_a_move": 0}}, "bad-request"),
        ("/real-tables", {"seats": {"khorne": "human"}}, "too-few-gods"),
        ("/real-tables", {"seats": dict.fromkeys(HUMANS, "open")}, "no-such-player"),
    ]:
        club.ask("POST", path, json=body, expect=code)
    club.at("GET", "/api/clubs/%00", "Anna", expect="no-club")
