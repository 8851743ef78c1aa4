from playwright.sync_api import expect

from tests.browser.visitor import PHONE, RESULT


def test_a_whole_game_is_played_by_clicking_and_survives_a_restart(visit, start_server):
    server = start_server()
    player = visit(server.url)
    player.press(player.button("Play as Nurgle"))
    for _ in range(3):
        player.move()
    assert player.is_asked_again()
    version, log = player.version, player["#log"].inner_text()

    with player.expecting_failed_requests():
        server.kill()
        expect(player["#reconnecting"]).to_be_visible()
        server.start()
        expect(player["#reconnecting"]).to_be_hidden()
    player.page.goto(server.url)
    player.press(player.page.get_by_role("link", name="Your turn as Nurgle"))
    assert (player.settled().version, player["#log"].inner_text()) == (version, log)

    while player.is_asked_again():
        player.move()
    result = server.client.get(f"/api/games/{player.game_id}").json()["result"]
    expect(player[f"{RESULT} .victor"]).to_have_count(len(result["winners"]) or 1)
    for winner in result["winners"]:
        expect(player[f"{RESULT} h2"]).to_contain_text(winner, ignore_case=True)


def test_a_whole_five_god_game_is_played_by_touch_on_a_phone_in_hungarian(visit, server):
    player = visit(f"{server.url}/new", device=PHONE, locale="hu-HU")
    player["#player-khorne"].select_option("normal")
    player["#player-horned-rat"].select_option("human")
    for option in ("Morrslieb", "A Káosz Birodalma"):
        player.press(player.page.get_by_label(option))
    player.press(player.button("Kezdődjék a játék"))

    while player.is_asked_again():
        for part in ("#prompt", "#tray"):
            expect(player[part]).to_be_in_viewport(ratio=0.99)
        player.move()

    options = server.client.get(f"/api/games/{player.game_id}").json()["options"]
    assert (options["cards"], options["old_world"]) == ("morrslieb", "realm-of-chaos")
    expect(player.button("Visszavágó")).to_be_visible()
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390
