from playwright.sync_api import expect

from tests.browser.games import first_turn, humans
from tests.browser.visitor import PHONE
from tests.servers import eventually


def test_seats_outlast_the_erasing_of_all_that_scripts_have_stored(sit, server):
    kept, forgotten = (humans(server.tables, first_turn()) for _ in range(2))
    player = sit(forgotten, "nurgle")
    page = player.page
    page.goto(f"{server.url}/games/{kept.id}#seat={kept.tokens['khorne']}")
    player.settled()
    page.goto(server.url)
    player.press(f'[data-game="{forgotten.id}"] .tool')
    player.press(f'[data-game="{forgotten.id}"] [data-ending=leave]')
    key = page.evaluate("localStorage['citow.key']")

    def is_copied():
        copy = "".join(cookie["value"] for cookie in page.context.cookies())
        return kept.id in copy and key in copy and forgotten.id not in copy

    eventually(is_copied)
    page.goto(f"{server.url}/healthz")
    page.evaluate("localStorage.clear()")
    page.goto(f"{server.url}/games/{kept.id}", wait_until="commit")
    expect(player["#tray .face.god-khorne"].first).to_be_visible()
    page.goto(server.url)
    expect(player[".game b"]).to_have_text(["Your turn as Khorne"])
    assert page.evaluate("localStorage['citow.key']") == key


def test_on_a_home_screen_a_link_can_be_pasted(visit, server):
    table = humans(server.tables, first_turn())
    player = visit(f"{server.url}/new", device=PHONE)
    expect(player.button("Open a link")).to_be_hidden()
    player.page.add_init_script("navigator.standalone = true")
    player.page.reload()

    def paste(link):
        player.page.evaluate("link => { window.prompt = () => link; }", link)
        player.press(player.button("Open a link"))

    paste("not a link")
    expect(player["#notice"]).to_contain_text("not a link to this site")
    paste(f"{server.url}/games/{table.id}#seat={table.tokens['khorne']}")
    expect(player["#tray .face.god-khorne"].first).to_be_attached()
