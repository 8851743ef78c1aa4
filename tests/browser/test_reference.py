"""Looking things up, and printing the player aid."""

import re

import pytest
from playwright.sync_api import expect

from citow.content import builtin
from tests.browser.games import first_turn, humans
from tests.browser.visitor import PHONE

FIRST_FOUND = "#results li:first-child > a"
WORDIEST_OPTIONS = (
    "cards=morrslieb&old_world=realm-of-chaos&ruiners=round&exploding_sixes=false"
    "&starting_warpstones=2"
)


def test_a_search_finds_names_in_either_language_and_survives_going_back(visit, server):
    reader = visit(f"{server.url}/rules/gods", device=PHONE)
    field = reader.page.get_by_role("searchbox")
    for typed, first in [
        ("KAOSZKO", "Warpstone"),
        ("vérőrület", "Blood Frenzy"),
        ("blood gods call", "The Blood God's Call"),
        ("<img>(.*", None),
        ("b4", "B4 What hits"),
    ]:
        field.fill(typed)
        expect(reader[FIRST_FOUND]).to_have_text([first] if first else [])
        expect(reader["#leaf"]).to_be_hidden()

    reader.press(FIRST_FOUND)
    expect(reader["#B4"]).to_be_in_viewport(ratio=1)
    reader.page.go_back()
    expect(field).to_have_value("b4")
    expect(reader[FIRST_FOUND]).to_have_text("B4 What hits")
    field.fill("")
    expect(reader["#khorne"]).to_be_visible()


def test_the_gallery_filters_by_god_and_set_and_clips_no_card(visit, server):
    reader = visit(f"{server.url}/rules/cards?god=nurgle", device=PHONE, locale="hu")
    cards = reader[".card-wall > li:visible"]
    content = builtin()
    sets = [card.set for card in content.cards.values() if card.god == "nurgle"]
    sets += [
        name
        for name, cards_of_set in content.upgrades.items()
        for one in cards_of_set.values()
        if one.god == "nurgle"
    ]
    assert 0 < sets.count("morrslieb") < len(sets)
    expect(cards).to_have_count(len(sets))
    reader.press("[name=set][value=morrslieb]")
    expect(cards).to_have_count(sets.count("morrslieb"))
    assert reader.page.url.endswith("?god=nurgle&set=morrslieb")

    reader.press("[name=set][value='']")
    reader.press("[name=god][value='']")
    expect(cards).to_have_count(len(content.every_card))
    clipped = """faces => faces
        .filter(face => face.scrollHeight > face.clientHeight + 1)
        .map(face => face.closest("li").id)"""
    assert reader[".face"].evaluate_all(clipped) == []


@pytest.mark.parametrize("locale", ["en-GB", "hu"])
def test_the_player_aid_follows_its_form_and_the_largest_prints_on_two_pages(visit, server, locale):
    reader = visit(f"{server.url}/rules/aid?gods=khorne,nurgle&{WORDIEST_OPTIONS}", locale=locale)
    expect(reader["#print"]).to_be_disabled()
    for god in ("tzeentch", "slaanesh", "horned-rat"):
        reader.press(f"[name=gods][value={god}]")
    expect(reader[".aid-god"]).to_have_count(5)
    expect(reader["#print"]).to_be_enabled()
    assert reader.page.url.endswith(f"horned-rat&{WORDIEST_OPTIONS}")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", reader.page.pdf(format=paper))) == 2


def test_a_log_line_opens_its_rule_at_the_table_and_is_no_tab_stop(visit, server):
    table = humans(server.tables, first_turn())
    reader = visit(f"{server.url}/games/{table.id}").settled()
    reader.press("#log .line-power .why >> nth=-1")
    expect(reader["#sheet-title"]).to_have_text("D2 · Power returns")
    reader.close_sheet()

    assert reader["#log button:not([tabindex='-1'])"].count() == 0
    reader["#log"].press("ArrowLeft")
    expect(reader["#log button"].last).to_be_focused()
