"""What a phone shows can be read without zooming."""

import pytest
from playwright.sync_api import expect

from citow.content.ids import GODS
from tests.browser.games import first_turn, game_where, humans, play_on
from tests.browser.visitor import PHONE, RESULT

LEAST_PX = 11
# Text in a drawing is as large as the drawing is scaled.
SMALL_TEXT = """(least) => {
    const found = new Set();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const { data, parentElement: element } = texts.currentNode;
        const isShown = element.checkVisibility({ visibilityProperty: true });
        if (!data.trim() || !isShown || element.getBoundingClientRect().width <= 1) continue;
        const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
        const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
        const place = element.closest("[class]").getAttribute("class");
        if (size < least - 0.01) found.add(`${size.toFixed(1)} px in ${place}`);
    }
    return [...found];
}"""


def small_text(visitor):
    return visitor.page.evaluate(SMALL_TEXT, LEAST_PX)


@pytest.mark.parametrize("locale", ["en", "hu"])
def test_no_text_at_the_table_is_too_small(sit, server, locale):
    game = game_where(lambda view: view.state.round == 3 and view.prompt.kind == "turn", GODS)
    player = sit(humans(server.tables, game), game.to_move, device=PHONE, locale=locale)
    assert small_text(player) == []
    for thing, brings_up in (
        ("#tray .legal", "[data-region].legal"),
        ("[data-tab=world]", ".world .pile"),
        (".standing", "#sheet .gallery"),
    ):
        player.press(player[thing].first)
        player.wait_for(brings_up)
        assert small_text(player) == [], thing


def test_the_end_screen_says_where_the_points_came_from(sit, server):
    table = humans(server.tables, first_turn())
    play_on(server.tables, table)
    player = sit(table, "khorne", device=PHONE)
    player.wait_for(RESULT)
    expect(player[".sources:visible"]).to_have_count(3)
    totals = player[".ledger td:last-child:not([colspan])"].all_inner_texts()
    sources = [row.locator("b").all_inner_texts() for row in player[".sources"].all()]
    assert [sum(map(int, points)) for points in sources] == list(map(int, totals))
    assert small_text(player) == []
