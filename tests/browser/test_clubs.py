from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def test_a_club_is_founded_joined_and_seated_and_only_its_members_can_watch(visit, server):
    anna = visit(f"{server.url}/clubs").page
    anna.get_by_label("The club’s name").fill("Káosz Kör")
    anna.get_by_label("Your name").fill("Anna")
    anna.get_by_role("button", name="Create the club").click()
    link = anna.locator("#invitation input")
    expect(link).not_to_have_value("")

    guest = visit(f"{server.url}/clubs", device=PHONE, locale="hu")
    bela = guest.page
    bela.goto(link.input_value())
    bela.get_by_label("A neved").fill("Béla")
    bela.get_by_role("button", name="Belépek").tap()
    bela.get_by_role("button", name="Asztal nyitása").tap()
    bela.get_by_role("button", name="Megnyitom").tap()
    expect(bela.locator(".chair.mine")).to_have_text("Béla")

    anna.get_by_role("link", name="Season").click()
    anna.get_by_role("button", name="New season").click()
    anna.get_by_label("The season’s name").fill("Tél")
    anna.keyboard.press("Enter")
    anna.get_by_role("button", name="Seat round 1").click()
    anna.locator("[data-my-game]").get_by_role("link").click()
    expect(anna.locator("#table")).to_contain_text("Béla")
    assert server.client.get(anna.url).status_code == 404

    # As on a device that has never opened the club's page.
    bela.context.clear_cookies()
    with guest.expecting_failed_requests():
        bela.goto(anna.url)
        expect(bela.locator("#table")).to_contain_text("Anna")
