import time

from sqlalchemy import event

from citow.server.clock import DAY
from citow.server.model import Reader
from citow.server.store.removal import abandoned
from tests.servers import HUMANS


def seats(club, game):
    return {god: seat.name or seat.bot for god, seat in club.table(game).seats.items()}


def test_the_last_chair_begins_the_game_and_each_member_plays_from_their_device(club):
    table = club.ask("POST", "/tables", json={"chairs": 3, "god": "horned-rat"}).json()["id"]
    chair = f"/tables/{table}/chair"
    club.ask("PUT", chair, "Béla", {"god": "horned-rat"}, "seat-taken")
    club.ask("PUT", chair, "Béla", {}, "choose-a-god")
    for god in ("khorne", "nurgle"):
        assert club.ask("PUT", chair, "Béla", {"god": god}).json() == {"game": None}
    game = club.ask("PUT", chair, "Csaba", {"god": "khorne"}).json()["game"]
    club.ask("PUT", chair, "Dóra", {"god": "tzeentch"}, "no-open-table")
    assert seats(club, game) == {"khorne": "Csaba", "nurgle": "Béla", "horned-rat": "Anna"}
    assert club.at("GET", f"/api/games/{game}", "Béla").json()["god"] == "nurgle"
    assert club.at("GET", f"/api/games/{game}", "Dóra").json()["hand"] == []
    assert [one["game_id"] for one in club.view()["games"]] == [game]


def test_gods_go_by_lot_and_bots_fill_the_empty_chairs(club):
    body, drawn = {"chairs": 4, "bot": "easy", "clock": {"seconds_a_move": 600}}, set()
    while len(drawn) < 2:
        table = f"/tables/{club.ask('POST', '/tables', 'Béla', body).json()['id']}"
        club.ask("PUT", f"{table}/chair", "Csaba", {"god": "khorne"}, "gods-by-lot")
        club.ask("PUT", f"{table}/chair", "Csaba", {})
        club.ask("POST", f"{table}/game", "Csaba", expect="not-in-charge")
        game = club.ask("POST", f"{table}/game", "Béla").json()["game"]
        assert sorted(seats(club, game).values()) == ["Béla", "Csaba", "easy", "easy"]
        drawn.add(tuple(seats(club, game).values()))
    assert club.table(game).clock.seconds_a_move == 600


def test_a_table_closes_when_the_last_member_gets_up(club):
    chair = f"/tables/{club.ask('POST', '/tables', json={}).json()['id']}/chair"
    club.ask("PUT", chair, "Béla", {})
    club.ask("DELETE", chair)
    assert [list(one["takers"]) for one in club.view()["open_tables"]] == [[club.members["Béla"]]]
    club.ask("DELETE", chair, "Béla")
    assert club.view()["open_tables"] == []


def test_games_use_the_clubs_set_and_options(club):
    made = club.at(
        "POST", "/api/sets", None, {"content": 'name = "Házi"\n[cards.teleport]\ncost = 3'}
    )
    settings = {"name": "Kör", "set": made.json()["id"], "options": {"cards": "morrslieb"}}
    club.ask("PUT", "", json=settings | {"set": "0" * 24}, expect="no-set")
    club.ask("PUT", "", json=settings)
    game = club.game()
    assert club.at("GET", f"/api/games/{game}", "Dóra").json()["set"] == {"name": "Házi"}
    assert club.table(game).options["cards"] == "morrslieb"


def test_an_organiser_may_hand_a_seat_to_a_bot_only_after_a_day(club, monkeypatch):
    game, later = club.game("Béla", "Csaba", "Dóra"), time.time() + DAY + 60
    club.ask("POST", f"/games/{game}/stand-in", expect="not-stalled")
    monkeypatch.setattr(time, "time", lambda: later)
    club.ask("POST", f"/games/{game}/stand-in")
    assert club.table(game).bot_to_move == "normal"


def test_renaming_or_undoing_does_not_start_that_day_again(club, tables, now):
    game = club.game("Béla", "Csaba", "Dóra")
    while club.table(game).phase != "summoning":
        club.play(game)
    now.skip(DAY + 60)
    moved = club.play(game)
    tables.undo(Reader(moved, "khorne"), moved.version)
    tables.seats.rename(Reader(club.table(game), "khorne"), "khorne", "Bélus")
    club.ask("POST", f"/games/{game}/stand-in")
    assert club.table(game).bot_to_move == "normal"


def test_erasing_takes_a_real_tables_name_from_the_clubs_records(club):
    body = {"name": "Bélánál", "seats": HUMANS}
    game = club.finish(club.ask("POST", "/real-tables", "Béla", body).json()["game"])
    club.ask("DELETE", f"/games/{game}")
    assert "Bélánál" in club.part("past")
    club.at("DELETE", "/api/player", "Béla")
    assert [one["name"] for one in club.ask("GET", "/games").json()] == [""]


def test_an_organiser_cannot_pause_to_hand_over_a_rival_who_is_on_holiday(club, now):
    game = club.game("Béla", "Anna", "Dóra", clock={"seconds_a_move": 3 * DAY})
    while club.table(game).to_move != "khorne":
        club.play(game)
    club.at("POST", "/api/player/holiday", "Béla", {"days": 14})
    club.at("PUT", f"/api/games/{game}/pause", "Anna")
    now.skip(2 * DAY)
    club.ask("POST", f"/games/{game}/stand-in", expect="not-stalled")


def test_a_clubs_game_is_never_removed_as_abandoned(club, tables):
    game, other = club.game(), tables.create(HUMANS).id
    assert {game, other} & set(abandoned(tables.store.database, time.time() + DAY)) == {other}


def test_a_practice_game_and_its_rematch_stay_out_of_the_clubs_lists(club):
    play_on = f"/parts/games/{club.finish(club.game())}/1/play-on"
    new = club.at("POST", play_on, "Dóra", {"god": "khorne", "level": "easy"}).json()
    tokens = {"tokens": [new["host"], new["tokens"]["khorne"]]}
    club.at("PUT", f"/api/player/games/{club.finish(new['id'])}", "Dóra", tokens)
    again = club.at("POST", f"/api/games/{new['id']}/rematch", "Dóra").json()["id"]
    assert club.view()["games"] == []
    club.at("DELETE", f"/api/games/{again}", "Dóra")


def test_past_games_come_a_page_at_a_time(club, monkeypatch):
    monkeypatch.setattr("citow.server.http.clubs.tables.GAMES_A_PAGE", 1)
    first, second = (club.finish(club.game()) for _ in range(2))
    [latest] = club.ask("GET", "/games").json()
    [earlier] = club.ask("GET", f"/games?before={latest['ended_at']}").json()
    assert (latest["game_id"], earlier["game_id"]) == (second, first)


def test_no_page_of_a_club_reads_a_whole_table_of_the_database(club, tables):
    club.season()
    game, asked = club.finish(club.game(counts=True)), {}
    club.game()

    @event.listens_for(tables.store.database.engine, "after_cursor_execute")
    def note(_connection, _cursor, statement, parameters, *_):
        if "club" in statement:
            asked[statement] = parameters

    for tab in ("tables", "season", "past", "members", "settings"):
        club.part(tab)
    for path in ("/parts/clubs", f"/games/{game}"):
        club.at("GET", path, "Dóra")
    assert len(asked) > 8
    event.remove(tables.store.database.engine, "after_cursor_execute", note)
    with tables.store.database.read() as connection:
        for statement, parameters in asked.items():
            plan = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
            assert not [step.detail for step in plan if step.detail.startswith("SCAN")], statement
