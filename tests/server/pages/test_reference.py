"""The reference's pages, as the server sends them."""

import re
from html import unescape

import pytest

from citow.formats.content import load_content
from citow.learn.rulebook import RULE_IDS

PAGES = ("/rules", "/rules/cards", "/rules/gods", "/rules/aid")
SEATS = dict.fromkeys(("khorne", "nurgle", "horned-rat"), "human")


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def new_game(client, **options):
    return client.post("/api/games", json={"seats": SEATS, "options": options}).json()["id"]


@pytest.mark.parametrize("language", ["en", "hu"])
def test_every_link_within_the_reference_has_its_anchor(client, language):
    pages = {
        path: client.get(path, headers={"Accept-Language": language}).text
        for path in (*PAGES, "/parts/rules/search?q=a")
    }
    anchors = {path: re.findall(r' id="([^"]+)"', page) for path, page in pages.items()}
    assert set(RULE_IDS) <= set(anchors["/rules"])
    for path, page in pages.items():
        assert len(anchors[path]) == len(set(anchors[path]))
        for target, anchor in re.findall(r'<a [^>]*href="([^"#]*)#([^"]+)"', page):
            assert anchor in anchors[target or path]


def test_a_games_reference_keeps_the_content_and_options_that_it_began_with(
    client, tables, tmp_path
):
    game = new_game(client, exploding_sixes=False)
    (tmp_path / "mine.toml").write_text("gods.khorne.power = 9")
    tables.content = load_content(tmp_path / "mine.toml")
    of_game, of_server = words(client.get(f"/rules?game={game}")), words(client.get("/rules"))
    assert "Khorne 7" in of_game and "sixes do not explode" in of_game
    assert "Khorne 9" in of_server and "sixes do not explode" not in of_server
    assert "has been corrected" in client.get("/rules/gods").text
    assert "has been corrected" not in client.get(f"/rules/gods?game={game}").text


@pytest.mark.parametrize("page", PAGES)
def test_an_unknown_game_gets_a_page_that_says_so(client, page):
    response = client.get(page, params={"game": "<b>none"})
    assert response.status_code == 404
    assert "cannot be shown" in response.text and "<b>none" not in response.text


def test_the_aid_is_for_the_gods_and_options_in_play(client):
    game = new_game(client, ruiners="round", exploding_sixes=False)
    query = "gods=khorne,nurgle&gods=horned-rat&ruiners=round&exploding_sixes=false"
    aid = words(client.get(f"/parts/rules/aid?{query}"))
    assert aid in words(client.get(f"/rules/aid?game={game}"))
    usual = words(client.get("/parts/rules/aid"))
    for particular in ("Deal 8", "2 Skaven,", "adds no die", "in this round", "Clan Rat"):
        assert particular in aid and particular not in usual
    assert "Slaanesh" in usual and "Slaanesh" not in aid


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("gods=khorne,khorne,nurgle", "Choose at least 3 gods."),
        ("gods=", "Choose at least 3 gods."),
        ("gods=khorne,nurgle,<i>", "There is no god “&lt;i&gt;”."),
        ("cards=new", "The option cards cannot be “new”. Choose from: base and morrslieb."),
    ],
)
def test_an_aid_for_an_impossible_table_says_why_and_keeps_its_form(client, query, reason):
    page = client.get(f"/rules/aid?{query}").text
    assert reason in page
    assert 'id="aid-form"' in page and 'class="paper"' not in page


def test_a_rule_at_the_table_opens_the_rules_that_it_cites(client):
    sheets = f"/parts/games/{new_game(client)}/1/rules"
    assert 'class="cited" data-sheet="rules/B4"' in client.get(f"{sheets}/B3").text
    assert client.get(f"{sheets}/B9").json()["detail"] == "There is no rule B9."
