"""Somebody who joined a club from two browsers, and then adds one to the other."""

import pytest

on_both = pytest.mark.parametrize("client", ["sqlite", "postgres"], indirect=True)


def add_device(club, of, to, expect=None):
    code = club.at("POST", "/api/player/device-links", to).json()["code"]
    return club.at("POST", "/api/devices", of, {"code": code}, expect)


def organisers(club, who):
    return [member["name"] for member in club.view(who)["members"] if member["is_organiser"]]


@on_both
def test_two_members_become_one_with_the_results_chairs_and_office_of_both(club):
    season = club.season()
    club.finish(club.game("Anna", "Béla", "Csaba", counts=True))
    club.finish(club.game("Dóra", "Béla", "Csaba", counts=True))
    running = club.game("Dóra", "Béla", "Csaba", counts=True)
    club.ask("POST", "/tables", "Dóra", {"god": "nurgle"})
    add_device(club, of="Anna", to="Dóra")
    club.finish(running)
    assert club.standings(season, "Dóra") == [("Dóra", 36), ("Béla", 18), ("Csaba", 0)]
    assert organisers(club, "Dóra") == ["Dóra"]
    view = club.view("Dóra")
    assert [table["takers"] for table in view["open_tables"]] == [{view["me"]: "nurgle"}]


def test_a_member_stays_one_when_added_to_a_player_who_had_left(club):
    club.ask("DELETE", f"/members/{club.members['Dóra']}", "Dóra")
    add_device(club, of="Béla", to="Dóra")
    assert [member["name"] for member in club.view("Dóra")["members"]] == ["Anna", "Dóra", "Csaba"]


def test_rivals_in_a_running_game_cannot_become_one_until_a_seat_has_resigned(club):
    season, game = club.season(), club.game(counts=True)
    add_device(club, of="Béla", to="Anna", expect="rivals")
    assert club.at("GET", f"/api/games/{game}", "Béla").json()["god"] == "nurgle"
    assert len(club.at("GET", "/api/player", "Anna").json()["devices"]) == 1
    club.at("POST", f"/api/games/{game}/resign", "Béla")
    add_device(club, of="Béla", to="Anna")
    club.finish(game)
    assert club.standings(season) == [("Anna", 12), ("Csaba", 6)]
