from playwright.sync_api import expect

from tests.browser.games import first_turn, humans
from tests.browser.visitor import PHONE


def test_a_phone_is_added_goes_from_game_to_game_and_is_shut_out(sit, visit, server):
    theirs, mine = (humans(server.tables, first_turn()) for _ in range(2))
    laptop = sit(theirs, "nurgle")
    laptop.page.goto(f"{server.url}/games/{mine.id}#seat={mine.tokens['khorne']}")
    laptop.settled().page.goto(f"{server.url}/me")
    laptop.wait_for(".device")
    with laptop.page.expect_response("**/device-links") as link:
        laptop.press("#add-device")

    phone = visit(f"{server.url}/me/new-device#{link.value.json()['code']}", device=PHONE)
    phone.press("#new-device button")
    expect(phone[".game b"]).to_have_text(["Your turn as Khorne", "Waiting for Khorne"])
    phone.press(f'[data-game="{theirs.id}"] > a')
    phone.press("[data-next-game]")
    expect(phone["#tray .face.god-khorne"].first).to_be_attached()

    laptop.page.reload()
    laptop.press(laptop.button("Shut out"))
    expect(laptop[".device"]).to_have_count(1)
    with phone.expecting_failed_requests():
        phone.page.goto(server.url)
        expect(phone["#notice"]).to_contain_text("has been shut out")
    expect(phone[".game"]).to_have_count(0)
