from tests.server.clubs.meeting import Meeting


def names(club, who="Anna", having="name"):
    return [member["name"] for member in club.view(who)["members"] if member[having]]


def test_only_the_latest_invitation_lets_a_player_in(club):
    old = {"invitation": club.invitation}
    new = {"invitation": club.ask("POST", "/invitation").json()["invitation"]}
    club.ask("POST", "/members", "Otto", old, "no-club")
    club.at("POST", f"/parts/clubs/{club.id}/invitation", None, old, "no-club")
    assert "Káosz Kör" in club.at("POST", f"/parts/clubs/{club.id}/invitation", None, new).text
    for _ in range(2):
        club.ask("POST", "/members", "Otto", new)
    assert names(club) == ["Anna", "Béla", "Csaba", "Dóra", "Otto"]
    assert club.at("GET", "/api/clubs", "Otto").json() == [{"id": club.id, "name": "Káosz Kör"}]


def test_a_player_needs_a_name_to_join(club, tables):
    club.keys["nameless"] = tables.players.add("")[1]
    club.ask("POST", "/members", "nameless", {"invitation": club.invitation}, "no-name")


def test_a_removed_member_loses_their_chair_and_cannot_come_back_with_the_old_link(club):
    club.ask("POST", "/tables", "Béla", {})
    club.ask("DELETE", f"/members/{club.members['Béla']}", "Csaba", expect="not-organiser")
    club.ask("DELETE", f"/members/{club.members['Béla']}")
    club.ask("GET", "", "Béla", expect="no-club")
    club.ask("POST", "/members", "Béla", {"invitation": club.invitation}, "no-club")
    assert club.view()["open_tables"] == []


def test_a_club_always_has_an_organiser(club):
    anna, dora = (f"/members/{club.members[name]}" for name in ("Anna", "Dóra"))
    club.ask("PATCH", anna, json={"is_organiser": False}, expect="last-organiser")
    club.ask("PATCH", dora, "Dóra", {"is_organiser": True}, "not-organiser")
    club.ask("DELETE", anna)
    assert names(club, "Béla", "is_organiser") == ["Béla"]
    club.ask("POST", "/members", "Anna", {"invitation": club.invitation})
    club.ask("PATCH", dora, "Béla", {"is_organiser": True})
    assert names(club, "Béla", "is_organiser") == ["Béla", "Dóra"]


def test_a_club_ends_with_its_last_member_and_its_games_stay_private(client, tables):
    club = Meeting(client, tables, ["Anna"])
    club.season()
    game = club.game("Anna")
    club.ask("DELETE", f"/members/{club.members['Anna']}")
    club.ask("POST", "/members", "Otto", {"invitation": club.invitation}, "no-club")
    club.at("GET", f"/api/games/{game}", "Anna")
    club.at("GET", f"/api/games/{game}", "Otto", expect="no-game")


def test_names_stay_text_on_every_tab_in_both_languages(client, tables):
    markup = "<img src=x>"
    club = Meeting(client, tables, ["Anna", markup, "Csaba"])
    club.ask("PUT", "", json={"name": markup})
    season = club.season(name=markup)
    club.ask("POST", f"/seasons/{season}/rounds", json={"number": 1})
    club.finish(club.game(name=markup, counts=True))
    club.ask("POST", "/tables", markup, {"name": markup})
    for language in ("en", "hu"):
        client.cookies["language"] = language
        for tab in ("tables", "season", "past", "members", "settings"):
            assert "&lt;img src=x&gt;" in (html := club.part(tab))
            assert markup not in html
