from playwright.sync_api import expect

from tests.browser.games import first_turn, humans
from tests.servers import eventually


def test_seats_outlast_the_erasing_of_all_that_scripts_have_stored(sit, server):
    kept, forgotten = (humans(server.tables, first_turn()) for _ in range(2))
    player = sit(forgotten, "nurgle")
    page = player.page
    page.goto(f"{server.url}/games/{kept.id}#seat={kept.tokens['khorne']}")
    player.settled()
    page.goto(server.url)
    player.press(f'[data-forget="{forgotten.id}"]')

    def is_copied():
        copy = "".join(cookie["value"] for cookie in page.context.cookies())
        return kept.id in copy and forgotten.id not in copy

    eventually(is_copied)
    page.goto(f"{server.url}/healthz")
    page.evaluate("localStorage.clear()")
    page.goto(f"{server.url}/games/{kept.id}", wait_until="commit")
    expect(player["#tray .face.god-khorne"].first).to_be_visible()
    page.goto(server.url)
    expect(player[".game b"]).to_have_text(["Your turn as Khorne"])
