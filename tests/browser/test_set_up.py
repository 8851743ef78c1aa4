from playwright.sync_api import expect


def test_the_home_page_shows_every_way_in_on_a_laptop(visit, server):
    visitor = visit(server.url, locale="hu")
    tiles = visitor[".ways"].bounding_box()
    assert tiles["y"] + tiles["height"] <= visitor.page.viewport_size["height"]


def test_the_level_on_the_home_page_is_remembered_and_seated(visit, server):
    host = visit(server.url)
    host.page.get_by_label("The bots’ level").select_option(label="Easy bot (level 2/5)")
    host.page.goto(f"{server.url}/new")
    expect(host["#player-nurgle"]).to_have_value("easy")
    host.page.goto(server.url)
    host.press(host["[data-play-as=nurgle]"])
    host.page.wait_for_url("**/games/*")
    seats = server.tables.reader(host.game_id).table.seats
    assert [seat.bot for seat in seats.values()] == ["easy", None, "easy", "easy"]


def test_gods_are_dealt_to_the_seats_and_the_options_are_kept(visit, server):
    host = visit(f"{server.url}/new")
    host.press(host.page.get_by_label("Deal the gods at random"))
    host["#player-slaanesh"].select_option("")
    hints = host.page.get_by_label("Players may ask the hard bot for hints")
    expect(hints).to_be_checked()
    host["#player-nurgle"].select_option("human")
    expect(hints).not_to_be_checked()
    hints.check()
    host["#player-tzeentch"].select_option("random")
    host[".name"].first.fill("Anna")
    for option in ("With the official errata", "Only hit", "Two, and one empty region"):
        host.press(host.page.get_by_label(option))
    host.press(host.button("Begin the game"))

    expect(host[".curtain"]).to_be_visible()
    table = server.tables.reader(host.game_id).table
    seats = sorted((seat.name, seat.bot or "") for seat in table.seats.values())
    assert seats == [("", ""), ("", "random"), ("Anna", "")]
    assert "horned-rat" not in table.seats
    assert table.hints
    chosen = {"ruiners": "round", "exploding_sixes": False, "starting_warpstones": 2}
    assert table.options == {"cards": "base", "old_world": "standard", **chosen}


def test_the_form_counts_reconstructions_and_refuses_two_seats(visit, server):
    host = visit(f"{server.url}/new")
    expect(host["#reconstructions"]).to_contain_text("of 72 titles")
    host["#player-horned-rat"].select_option("normal")
    expect(host["#reconstructions"]).to_contain_text("of 85 titles")
    expect(host["#reconstructions"]).to_contain_text("dial rewards are reconstructed")

    for god in ("tzeentch", "slaanesh", "horned-rat"):
        host[f"#player-{god}"].select_option("")
    expect(host["#too-few"]).to_be_visible()
    expect(host.button("Begin the game")).to_be_disabled()
