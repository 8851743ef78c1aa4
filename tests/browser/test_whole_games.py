from playwright.sync_api import expect

from tests.browser.visitor import ASKED, PHONE, RESULT

PASS = f"{ASKED} [data-next=pass]"
TAKE_WHAT_WAS_HEARD = (
    "voice => [...voice.children].map((line) => (line.remove(), line.textContent))"
)


def decisions(player):
    """For each decision of the game, whether to pass. One turn a round keeps these tests short."""
    rounds_played = set()
    while player.is_asked_again():
        is_turn, this_round = player[PASS].count(), player[".progress b"].text_content()
        yield is_turn and this_round in rounds_played
        if is_turn:
            rounds_played.add(this_round)


def move_by_keyboard(player, passes):
    before = player.version
    if passes:
        player.enter(PASS)
        player.tab_to("[data-move=pass]")
    elif in_tray := player["#tray .legal"].count():
        for _ in range(player.random.randrange(in_tray)):
            player.tab_to("#tray .legal")
            player.type_keys("Tab")
        player.enter("#tray .legal")
    else:
        player.tab_to(f"{ASKED} .choices button")
    # Each further step of an answer brings the focus to its own buttons.
    while player[".choices [data-next]:focus"].count():
        player.type_keys("Enter")
    if player[f"{ASKED} [data-move]:focus"].count():
        player.type_keys("Enter")
    player.wait_past(before)


def test_a_whole_game_is_played_by_keyboard_alone_and_every_event_is_announced(visit, server):
    player = visit(server.url)
    player.enter("a[href='/new']")
    player.page.wait_for_url("**/new")
    for god, typed in (("nurgle", "Ra"), ("tzeentch", "Ra"), ("slaanesh", "Not")):
        player.tab_to(f"#player-{god}")
        player.type_keys(*typed)
    player.enter("#begin")

    heard = []
    for passes in decisions(player):
        assert player[".dock:focus-within"].count()
        question = " ".join(player[f"{ASKED} .question p"].text_content().split())
        heard += player["body > .announcer"].evaluate(TAKE_WHAT_WAS_HEARD)
        assert heard.pop() == question
        move_by_keyboard(player, passes)
    assert heard + player.heard() == player["#log > li"].all_text_contents()

    result = server.client.get(f"/api/games/{player.game_id}").json()["result"]
    expect(player[f"{RESULT} .victor"]).to_have_count(len(result["winners"]) or 1)
    for winner in result["winners"]:
        expect(player[f"{RESULT} h2"]).to_contain_text(winner, ignore_case=True)
    player.enter("dialog a[href$='/review']")
    expect(player["h1"]).to_have_text("How the game went")


def test_a_game_begun_with_one_click_survives_a_restart(visit, start_server):
    server = start_server("--bot-workers", 1)
    player = visit(server.url)
    player.press(player.button("Play as Nurgle"))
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
    player.move()


def test_a_whole_five_god_game_is_played_by_touch_on_a_phone_in_hungarian(visit, server):
    player = visit(f"{server.url}/new", device=PHONE, locale="hu-HU")
    for god in ("khorne", "nurgle", "tzeentch", "slaanesh"):
        player[f"#player-{god}"].select_option("random")
    player["#player-horned-rat"].select_option("human")
    for option in ("Morrslieb", "A Káosz Birodalma"):
        player.press(player.page.get_by_label(option))
    player.press(player.button("Kezdődjék a játék"))

    for passes in decisions(player):
        for part in ("#prompt", "#tray"):
            box = player[part].bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= 845 and box["width"] <= 390
        if passes:
            before = player.version
            player.press(PASS)
            player.press(f"{ASKED} [data-move=pass]")
            player.wait_past(before)
        else:
            player.move()

    options = server.client.get(f"/api/games/{player.game_id}").json()["options"]
    assert (options["cards"], options["old_world"]) == ("morrslieb", "realm-of-chaos")
    expect(player.button("Visszavágó")).to_be_visible()
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390
