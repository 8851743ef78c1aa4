from playwright.sync_api import expect

from citow.game import state_of
from citow.server.clock import Clock
from tests.browser.audit import Audit
from tests.browser.games import first_turn
from tests.browser.visitor import PHONE
from tests.servers import HUMANS


def test_a_turn_is_queued_by_touch_under_a_clock_that_ignores_the_phones_own(sit, server):
    tables = server.tables
    table = tables.create(HUMANS, game=state_of(first_turn()), clock=Clock(36 * 3600 + 1800))
    player = sit(table, "nurgle", device=PHONE)
    player.page.clock.set_system_time("2001-01-01")
    player.press("[data-planning=on]")
    player.wait_for("#table[data-plan][aria-busy=false]")
    expect(player["[role=timer]"]).to_contain_text("36")

    player.press("[data-reserve=cultist]")
    player.press('[data-move="summon cultist kislev"]')
    player.wait_for('[data-region=kislev] [data-figure="nurgle cultist"]')
    expect(player[".plan .queue"]).to_contain_text("Summon a cultist to Kislev")
    (audit := Audit())(player, "planning")
    player.press("[data-planning=off]")
    for sheet in ("clock", "orders"):
        player.press(f"#table [data-sheet={sheet}]")
        player.wait_for(f"#sheet[open][data-showing={sheet}]")
        audit(player, sheet)
        player.close_sheet()
    assert audit.findings == []

    waiting = tables.reader(table.id).table
    tables.play_for(waiting, "pass")
    assert tables.standing_moves(tables.reader(table.id).table) == ["pass", "summon cultist kislev"]
