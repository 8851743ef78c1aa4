"""Every page and dialog passes axe-core, holds still, and can be used without eyes or a mouse."""

import pytest
from playwright.sync_api import expect

from citow import Game
from citow.bots import make_bot
from citow.server.model import Reader
from tests.browser import real_table
from tests.browser.audit import Audit
from tests.browser.games import THREE, first_turn, game_where, humans, solo
from tests.browser.visitor import ASKED, AT_REST, PHONE, RESULT
from tests.games import view_of
from tests.servers import bearer

SHEETS = (
    *("gods/khorne", "regions/kislev", "cards/blood-frenzy", "rules/B3"),
    *("old-world", "ruination", "forecast", "recap", "seats"),
)
OPEN_SHEET = "path => import('/static/table/sheets.js').then((it) => it.openSheet(path))"


@pytest.fixture
def audit():
    audit = Audit()
    yield audit
    assert not audit.findings, "\n".join(audit.findings)


@pytest.fixture(scope="module")
def finished(server):
    """From round 4 on. It is played well, since a game that nobody can win has no turning point."""
    game, bot = Game.new(THREE, seed=3), make_bot("normal", seed=3)
    while (view := view_of(game, game.to_move)).state.round < 4:
        game.play(bot.choose(view))
    table = humans(server.tables, game)
    standing = server.tables.reader(table.id).table
    while not standing.result:
        view = server.tables.view(Reader(standing, standing.to_move))
        standing = server.tables.play_for(standing, str(bot.choose(view)))
    return table


def test_the_audit_finds_a_nameless_button_and_motion(visit, server):
    visitor, audit = visit(f"{server.url}/learn"), Audit()
    visitor["#begin"].evaluate("it => (it.textContent = '', it.animate({ opacity: 0.9 }, 1e6))")
    audit(visitor, "spoilt", "main")
    assert [finding.split()[1] for finding in audit.findings] == ["button-name", "motion"]


def test_the_pages_around_the_table_pass(visit, server, audit):
    waiting = server.tables.create({"khorne": "human", "nurgle": "open", "tzeentch": "open"})
    visitor = visit(f"{server.url}/join/{waiting.id}#{waiting.invitation}")
    audit(visitor, "join")
    for path in (
        "/",
        "/me",
        "/me/new-device",
        "/new",
        "/companion",
        "/learn",
        "/rules",
        "/rules/cards?god=khorne&set=morrslieb",
        "/rules/gods",
        "/rules/aid",
    ):
        visitor.page.goto(server.url + path)
        audit(visitor, path)
    with visitor.expecting_failed_requests():
        visitor.page.goto(f"{server.url}/games/none")
        audit(visitor, "missing")


def test_each_pane_of_the_referee_passes(visit, server, audit):
    visitor = visit(f"{server.url}/referee")
    expect(visitor["#referee[aria-busy=false] #pane"]).to_be_visible()
    audit(visitor, "referee")
    for pane in ("gods", "game", "result", "odds"):
        visitor.press(f"[data-tab={pane}]")
        expect(visitor[f"#referee[aria-busy=false] [data-pane={pane}]"]).to_be_visible()
        audit(visitor, f"referee, {pane}", "#pane")


def test_the_companion_passes_on_a_phone(visit, server, audit):
    phone = visit(real_table.begin(server, real_table.FOUR_PEOPLE, seed=1), device=PHONE)
    for shown, button in (
        (".step-tokens", '[data-move="auto"]'),
        (".step-cards", '[data-move="skip"]'),
        (".step-question", '[data-move="done"]'),
        (".step-turn", ".set-board"),
        (".pages", "[data-cancel]"),
    ):
        phone.wait_for(f"{real_table.AT_REST} {shown}")
        # The regions' pages are all alike.
        audit(phone, shown, ".page" if shown == ".pages" else "#companion")
        phone[button].dispatch_event("click")


def test_each_view_of_the_workshop_passes(visit, server, audit):
    visitor = visit(f"{server.url}/workshop")
    for view in ("", "deck=sheets", "item=teleport&mode=edit", "item=house/rules&mode=edit"):
        visitor.page.goto(f"{server.url}/workshop?{view}")
        visitor.wait_for("#workshop[aria-busy=false] #landing")
        audit(visitor, f"workshop, {view}", "main")


def test_the_table_its_sheets_and_its_menu_pass(sit, server, audit):
    game = game_where(
        lambda view: view.state.round == 3 and (view.prompt.kind, view.god) == ("turn", 0)
    )
    player = sit(solo(server.tables, game), "khorne")
    player.press("#tray .legal >> nth=0")
    audit(player, "table")
    player.press("#ask-hint")
    expect(player[".hinted"].first).to_be_visible()
    audit(player, "hint", "#hint")
    player.press("[data-tab=chat]")
    audit(player, "chat", ".chat")
    for sheet in SHEETS:
        player.page.evaluate(OPEN_SHEET, sheet)
        audit(player, sheet)
    player.close_sheet()
    player.press("#open-menu")
    player.press("#menu summary")
    audit(player, "menu")


def test_the_guided_round_passes_on_a_phone_in_hungarian(visit, server, audit):
    learner = visit(f"{server.url}/learn", device=PHONE, locale="hu")
    learner.press("#begin")
    expect(learner[f"{AT_REST} [data-lesson]"]).to_be_visible()
    audit(learner, "guide")


def test_a_finished_game_is_reviewed_replayed_and_played_on_by_keyboard(sit, finished, audit):
    player = sit(finished, "nurgle")
    expect(player[RESULT]).to_be_visible()
    audit(player, "result")
    player.enter("dialog a[href$='/review']")
    player.page.wait_for_url("**/review")
    player.enter("#vp summary")
    expect(player.page.get_by_role("table", name="Victory points")).to_be_visible()
    audit(player, "review")

    # Judging a whole game takes too long here.
    player.page.route("**/costliest-moves/nurgle", lambda route: route.fulfill(body="Judged"))
    player.enter("[data-costliest][value=nurgle]")
    expect(player["#costliest"]).to_have_text("Judged")
    player.page.reload()
    expect(player["#costliest"]).to_have_text("Judged")

    told = player[".turns h3 + p"].first.inner_text()
    player.enter(".turns a")
    caption = player.settled()["#caption"].inner_text()
    assert caption and told.endswith(caption)
    assert player.heard() == [caption]
    audit(player, "replay")

    player.enter("#position")
    player.type_keys("Home", "PageDown")
    expect(player["#position"]).to_have_attribute("aria-valuetext", "Round 5, Old World")
    player.settled().page.reload()
    expect(player[".progress b"]).to_have_text("Round 5")
    player.enter("[data-play-on]")
    expect(player["#play-on-form"]).to_be_visible()
    audit(player, "play on")
    player.tab_to("[name=god]")
    player.type_keys("ArrowRight", "Tab", "ArrowLeft", "Enter")
    expect(player[f"{ASKED}.god-tzeentch"]).to_be_visible()
    expect(player[".progress"]).to_contain_text("Practice")
    expect(player[".standing.god-nurgle"]).to_contain_text("Easy bot")


def test_skipped_moves_and_an_undo_are_announced_once_each_and_then_the_question(sit, server):
    khorne = sit(solo(server.tables, first_turn()), "khorne")
    [*_, question] = khorne.heard()
    assert question.startswith("Your turn") and "Pass" not in question
    before, written = len(khorne.heard()), khorne["#log > li"].count()

    # So slow that only skipping can bring the turn back.
    khorne.page.evaluate("localStorage['citow.preference.pace'] = 1000")
    khorne.enter("[data-reserve=cultist]")
    khorne.type_keys("Enter")
    expect(khorne["#caption"]).to_contain_text("Nurgle")
    khorne.type_keys("Escape")
    expect(khorne[ASKED]).to_be_visible()
    expect(khorne["#prompt"]).to_be_focused()
    *events, asked = khorne.heard()[before:]
    assert events == khorne["#log > li"].all_text_contents()[written:]
    assert asked == " ".join(khorne[f"{ASKED} .question p"].text_content().split())

    before = len(khorne.heard())
    khorne.press("[data-undo]")
    expect(khorne[f"{AT_REST} .line-act"]).to_be_visible()
    assert khorne.heard()[before:] == ["Khorne takes back a move.", question]


def test_a_closed_sheet_returns_the_focus_to_its_opener_though_that_was_redrawn(sit, server):
    table = humans(server.tables, first_turn())
    nurgle, plaque = sit(table, "nurgle"), ".standing.god-khorne"
    nurgle.enter(plaque)
    expect(nurgle["dialog[open] [data-close]"]).to_be_focused()
    khorne, version = bearer(table.tokens["khorne"]), server.tables.store.table(table.id).version
    move = {"version": version, "move": "pass"}
    server.client.post(f"/api/games/{table.id}/moves", json=move, headers=khorne).raise_for_status()
    expect(nurgle["dialog[open] .announcer"]).to_contain_text("Khorne passes.")
    nurgle.settled().type_keys("Escape")
    expect(nurgle[plaque]).to_be_focused()

    nurgle.enter("#open-menu")
    aid = nurgle.page.get_by_role("link", name="Player aid")
    expect(aid).to_have_attribute("href", f"/rules/aid?game={table.id}")
    nurgle.type_keys("Escape")
    expect(nurgle["#open-menu"]).to_be_focused()
