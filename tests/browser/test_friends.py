import json
import re

from playwright.sync_api import expect

from tests.browser.games import first_turn, humans, play_on
from tests.browser.visitor import ASKED, RESULT
from tests.servers import bearer

MARKUP = "<img src=x onerror=alert(1)>"


def link(visitor, name):
    field = visitor[f"[data-link={name}] input"]
    expect(field).to_be_visible()
    return field.input_value()


def post(server, table, god, path, **body):
    url = f"/api/games/{table.id}/{path}"
    server.client.post(url, json=body, headers=bearer(table.tokens[god])).raise_for_status()


def summon_a_cultist(server, table, god):
    version = server.tables.reader(table.id).table.version
    post(server, table, god, "moves", version=version, move="summon cultist empire")


def test_a_friend_takes_a_seat_and_the_host_looks_after_it(visit, server):
    host = visit(f"{server.url}/new?friends=true")
    host["#player-tzeentch"].select_option("random")
    host["#player-slaanesh"].select_option("")
    host.press(host.button("Begin the game"))

    friend = visit(link(host, "invitation"))
    expect(friend["[value=khorne]"]).to_be_disabled()
    friend.page.get_by_label("Your name").fill(MARKUP)
    friend.press(friend.button("Play as Nurgle"))
    expect(friend["#tray .face.god-nurgle"].first).to_be_visible()
    expect(host[".seat.god-nurgle"]).to_contain_text(MARKUP)
    friend.press(friend.button("Seats"))
    expect(friend[".seat.god-nurgle time"]).to_have_text(re.compile(r"0:\d\d:\d\d"))
    expect(friend["[data-reissue]:visible, [data-link=khorne]:visible"]).to_have_count(0)

    host.press("[data-hand-over=nurgle]")
    expect(friend[".seat.god-nurgle"]).to_contain_text("Normal bot, standing in")
    host.press(host.button("Give back to its player"))
    expect(friend[".seat.god-nurgle"]).to_contain_text(MARKUP)
    friend.close_sheet()
    host.press(host.button("Hand to a bot").last)
    expect(friend["#stand-ins"]).to_contain_text("A bot is playing for you as Nurgle")
    friend.press(friend.button("Take my seat back"))
    expect(friend["#stand-ins"]).to_be_empty()

    with friend.expecting_failed_requests():
        host.press("[data-reissue=nurgle]")
        expect(friend["#tray"]).to_contain_text("You are watching")
    friend.page.goto(link(host, "nurgle"))
    expect(friend["#tray .face.god-nurgle"].first).to_be_visible()
    assert "#" not in friend.page.url
    expect(friend["#log .line-act"]).to_have_count(6)
    assert friend.questions == []


def test_a_seated_friend_moves_to_another_seat_and_the_host_renames_and_frees_it(visit, server):
    seats = {"khorne": "human", "nurgle": "open", "tzeentch": "open", "slaanesh": "open"}
    table = server.tables.create(seats)
    invitation = f"{server.url}/join/{table.id}#{table.invitation}"
    friend = visit(invitation)
    friend.page.get_by_label("Your name").fill("Bea")
    friend.press(friend.button("Play as Nurgle"))
    friend.settled().page.goto(invitation)
    server.client.post(
        f"/api/games/{table.id}/seats/slaanesh/claim",
        json={"name": "Cili"},
        headers=bearer(table.invitation),
    )
    expect(friend["[value=slaanesh]"]).to_be_disabled()
    friend.press(friend.button("Play as Tzeentch"))
    expect(friend["#tray .face.god-tzeentch"].first).to_be_visible()
    assert "You already have a seat: Nurgle" in friend.questions[0]
    assert server.tables.reader(table.id).table.seats["nurgle"].is_open

    host = visit(f"{server.url}/games/{table.id}#host={table.host}").settled()
    host.press(host.button("Seats").first)
    host.press(".seat.god-tzeentch summary")
    host["[data-rename=tzeentch] input"].fill("Beáta")
    host.type_keys("Enter")
    expect(friend["#log"]).to_contain_text("Tzeentch’s player is now called Beáta")
    with friend.expecting_failed_requests():
        host.press("[data-free=tzeentch]")
        expect(friend["#tray"]).to_contain_text("You are watching")


def test_somebody_elses_link_asks_first_and_its_seat_can_be_left(sit, server):
    table = humans(server.tables, first_turn(), names={"nurgle": "Bea"})
    host = sit(table, "khorne")
    friends_link = f"{server.url}/games/{table.id}#seat={table.tokens['nurgle']}"
    for host.agrees, curtains in ((False, 0), (True, 1)):
        host.page.goto(friends_link)
        expect(host.page).not_to_have_url(re.compile("#"))
        expect(host[".curtain"]).to_have_count(curtains)
    assert ["Nurgle (Bea)" in question for question in host.questions] == [True, True]

    host.press(host.button("Seats"))
    host.press("[data-leave=nurgle]")
    expect(host["#tray .face.god-khorne"].first).to_be_visible()
    assert server.tables.reader(table.id, table.tokens["nurgle"]).god == "nurgle"

    # A redraw keeps the link that is being copied.
    host.press("[data-link=khorne] input")
    host.type_keys("Control+A")
    server.client.put(
        f"/api/games/{table.id}/seats/nurgle/name",
        json={"name": "Cili"},
        headers=bearer(table.host),
    )
    expect(host[".seat.god-nurgle"]).to_contain_text("Cili")
    assert host.page.evaluate("getSelection().toString()") == link(host, "khorne")


def test_moves_chat_and_turn_alerts_reach_the_others_at_once(sit, visit, server):
    table = humans(server.tables, first_turn(), names={"khorne": "Anna"})
    khorne, nurgle = sit(table, "khorne"), sit(table, "nurgle")
    watcher = visit(f"{server.url}/games/{table.id}").settled()
    expect(khorne.page).to_have_title(re.compile("Your turn"))
    expect(nurgle.page).not_to_have_title(re.compile("Your turn"))

    khorne.press(khorne.button("Pass"))
    khorne.press(khorne.button("Pass anyway"))
    expect(nurgle.page).to_have_title(re.compile("Your turn"))
    expect(watcher["#log"]).to_contain_text("Khorne passes")
    expect(watcher[".face, .answers"]).to_have_count(0)

    khorne.press(khorne.button("Undo"))
    expect(nurgle["#log .undone"]).to_contain_text("Khorne passes")
    expect(khorne[ASKED]).to_be_visible()
    expect(khorne[".progress"]).not_to_contain_text("Practice")

    khorne.press(khorne.button("Chat"))
    khorne.page.get_by_label("Say something").fill(MARKUP)
    khorne.press(khorne.button("Send"))
    expect(nurgle["#table.has-unread"]).to_be_visible()
    nurgle.press(nurgle.button("Chat"))
    expect(nurgle["#chat-lines li"]).to_have_text([f"Anna {MARKUP}"])


def test_the_bell_rings_on_ones_turn_unless_muted(sit, server):
    table = humans(server.tables, first_turn())
    khorne = sit(table, "khorne")
    khorne.page.evaluate(
        "window.tones = 0; OscillatorNode.prototype.start = () => tones++;"
        "OscillatorNode.prototype.stop = () => {}; 0"
    )

    def tones_after_a_round_of_the_table():
        khorne.press(khorne.button("Bloodsworn").first)
        khorne.point_at(khorne["[data-region=empire]"])
        expect(khorne["#prompt"]).to_contain_text("Waiting for")
        for god in ("nurgle", "tzeentch"):
            summon_a_cultist(server, table, god)
        expect(khorne[ASKED]).to_be_visible()
        return khorne.page.evaluate("tones")

    rung = tones_after_a_round_of_the_table()
    assert rung > 0
    khorne.press(khorne.button("Settings"))
    khorne.page.get_by_label("Ring a bell").uncheck()
    khorne.close_sheet()
    assert tones_after_a_round_of_the_table() == rung


def test_a_dropped_stream_resumes_with_nothing_missed_or_doubled(visit, start_server):
    server = start_server()
    table = humans(server.tables, first_turn())
    khorne = visit(f"{server.url}/games/{table.id}#seat={table.tokens['khorne']}")
    khorne.move()
    post(server, table, "nurgle", "chat", text="before")
    expect(khorne["#chat-lines li"]).to_have_count(1)

    with khorne.expecting_failed_requests():
        server.kill()
        expect(khorne["#reconnecting"]).to_be_visible()
        last = play_on(server.tables, table, until=lambda standing: standing.round == 2)
        server.tables.say(server.tables.reader(table.id, table.tokens["nurgle"]), "meanwhile")
        server.start()
        expect(khorne["#table"]).to_have_attribute("data-version", str(last.version))
    expect(khorne["#chat-lines span"]).to_have_text(["before", "meanwhile"])
    written_bit_by_bit = khorne["#log li"].all_text_contents()
    khorne.page.reload()
    assert khorne.settled()["#log li"].all_text_contents() == written_bit_by_bit


def test_home_puts_awaiting_games_first_and_a_return_shows_what_was_missed(sit, server):
    awaiting, other = humans(server.tables, first_turn()), humans(server.tables, first_turn())
    humans(server.tables, first_turn())  # somebody else's
    player = sit(awaiting, "khorne")
    player.move()
    player.page.goto(f"{server.url}/games/{other.id}#seat={other.tokens['tzeentch']}")
    player.settled()
    play_on(server.tables, awaiting, until=lambda standing: standing.to_move == "khorne")
    play_on(server.tables, other, until=lambda standing: standing.version == 2)

    player.page.goto(server.url)
    expect(player[".game b"]).to_have_text(["Your turn as Khorne", re.compile("Waiting for")])
    player.press(player[".game a"].first)
    expect(player["dialog[open]"]).to_contain_text("Since your last move")
    expect(player["dialog[open] .log"]).to_contain_text("Tzeentch")
    expect(player["dialog[open] .line-round"]).to_have_count(0)


def test_a_player_who_was_away_finds_a_seat_in_the_rematch(sit, server):
    table = humans(server.tables, first_turn())
    nurgle = sit(table, "nurgle")
    nurgle.page.goto(f"{server.url}/new")
    play_on(server.tables, table)
    rematch = server.tables.rematch(server.tables.reader(table.id, table.tokens["khorne"]))

    nurgle.page.goto(f"{server.url}/games/{rematch}")
    expect(nurgle["#tray .face.god-nurgle"].first).to_be_visible()
    nurgle.page.goto(server.url)
    expect(nurgle[".game"]).to_have_count(2)


def test_a_new_device_finds_the_rematch_with_each_key_as_it_comes(visit, server):
    table = humans(server.tables, first_turn())
    play_on(server.tables, table)
    rematch = server.tables.rematch(server.tables.reader(table.id, table.tokens["nurgle"]))
    address = f"{server.url}/games/{table.id}"
    device = visit(address)
    watch = device.page.get_by_role("link", name="Watch the rematch")
    expect(watch).to_have_attribute("href", f"/games/{rematch}")

    for key in (f"host={table.host}", f"seat={table.tokens['khorne']}"):
        device.page.goto(f"{server.url}/new")
        device.page.goto(f"{address}#{key}")
        device.wait_for(RESULT)
    device.press(device.button("Join the rematch"))
    expect(device["#table"]).to_have_attribute("data-game", rematch)
    expect(device["#tray .face.god-khorne"].first).to_be_visible()


def test_a_return_to_a_finished_game_shows_the_result_rather_than_the_recap(visit, server):
    table = humans(server.tables, first_turn())
    play_on(server.tables, table)
    last_mover = server.tables.history(server.tables.reader(table.id))[-1].god
    token = next(token for god, token in table.tokens.items() if god != last_mover)
    player = visit(server.url)

    with player.opening_a_table() as asked:
        player.page.goto(f"{server.url}/games/{table.id}#seat={token}")
    expect(player[RESULT]).to_be_visible()
    expect(player["[data-sheet=recap]"]).to_be_attached()
    assert not [url for url in asked if url.endswith("/recap")]


def test_a_finished_game_is_replayed_exported_imported_and_played_again(sit, visit, server):
    table = humans(server.tables, first_turn())
    last = play_on(server.tables, table)
    khorne = sit(table, "khorne")
    with khorne.page.expect_download() as export:
        khorne.press(khorne.page.get_by_role("link", name="Export"))
    khorne.press(khorne.button("Rematch"))
    expect(khorne["#table"]).not_to_have_attribute("data-game", table.id)
    expect(khorne["#tray .face.god-khorne"].first).to_be_visible()

    reader = visit(server.url)
    with reader.expecting_failed_requests():
        damaged = {"name": "game.json", "mimeType": "application/json", "buffer": b"{"}
        reader["#import-file"].set_input_files(damaged)
        expect(reader["#notice"]).to_contain_text("JSON")
    reader["#import-file"].set_input_files(export.value.path())
    for god in table.tokens:
        expect(reader[f".open-hands .chip.god-{god}"].first).to_be_visible()

    reader.press(reader.button("Next move"))
    assert reader.settled().version == 2
    for phase in ("Battle", "Corruption", "End", "Old World"):
        reader.press(reader.button("Next phase"))
        expect(reader[".phases [aria-current]"]).to_have_text(phase)
    reader["#position"].press("End")
    assert reader.settled().version == last.version
    for _ in range(2):
        reader.press(reader.button("Previous round"))
    expect(reader[".progress b"]).to_have_text(f"Round {last.round - 1}")


def test_opting_in_to_push_subscribes_the_device_and_opting_out_ends_that(sit, server):
    table = humans(server.tables, first_turn())
    khorne = sit(table, "khorne")
    # No push service is called: the subscription is made up, and never gets to the server.
    subscription = {"endpoint": "made-up", "keys": {}}
    khorne.page.evaluate(
        """(subscription) => {
            Notification.requestPermission = async () => "granted";
            PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
        }""",
        subscription,
    )
    khorne.page.route("**/push", lambda request: request.fulfill(status=204))
    khorne.press(khorne.button("Settings"))

    sent = []
    for _ in range(2):
        with khorne.page.expect_request("**/push") as asked:
            khorne.press(khorne.page.get_by_label("Notify me"))
        sent.append(asked.value)
    assert [request.method for request in sent] == ["PUT", "DELETE"]
    assert json.loads(sent[0].post_data) == subscription
    assert sent[0].url.endswith("/api/player/push")
    worker = khorne.page.evaluate("navigator.serviceWorker.ready.then((r) => r.scope)")
    assert worker == f"{server.url}/"
