import pytest
from playwright.sync_api import expect

from citow import Game
from citow.content.ids import GODS
from citow.engine.constants import NOWHERE
from tests.browser.games import first_turn, game_where, humans, moves_made, positions, solo
from tests.browser.visitor import ASKED, AT_REST
from tests.games import view_of
from tests.servers import bearer

TWO_CLICKS_OR_NO_THING = ("summon", "play", "pass", "done")
# A pace so slow that only skipping ends a frame.
FOR_EVER = "localStorage['citow.preference.pace'] = 1000"


def test_picking_a_follower_lights_its_regions_with_their_cost(sit, server):
    table = humans(server.tables, first_turn())
    khorne = sit(table, "khorne")
    khorne.press(khorne.button("Bloodletter"))
    expect(khorne["[data-region].legal [data-cost]"]).to_have_text(["2"] * 9)

    khorne.point_at(khorne["[data-region=kislev]"])
    expect(khorne["[data-region=kislev] [data-figure='khorne warrior']"]).to_be_visible()
    expect(khorne["#prompt"]).to_contain_text("Waiting for")
    expect(khorne[".legal"]).to_have_count(0)
    assert moves_made(server.tables, table, "khorne") == ["summon warrior kislev"]


def test_a_move_is_made_and_cancelled_by_keyboard_alone(sit, server):
    table = humans(server.tables, first_turn())
    khorne = sit(table, "khorne")
    expect(khorne["#prompt"]).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter", "Escape"):
        khorne.page.keyboard.press(key)
    expect(khorne["[data-reserve=cultist]"]).to_be_focused()
    for key in ("Enter", "Tab", "Enter"):
        khorne.page.keyboard.press(key)
    expect(khorne["#log"]).to_contain_text("Khorne summons")
    assert moves_made(server.tables, table, "khorne") == ["summon cultist troll-country"]


def shape(move):
    """The verb and the sorts of thing that a move names."""
    named = (move.god < len(GODS), move.region != NOWHERE, move.token >= 0, move.figure, move.card)
    return (move.verb, *map(bool, named))


def test_every_other_sort_of_answer_is_given_by_clicking_the_thing_itself(sit, server):
    examples = {}
    for cards in ("base", "morrslieb"):
        for game in positions(GODS, range(12), cards=cards, old_world="mixed"):
            for move in game.legal_moves():
                if move.verb not in TWO_CLICKS_OR_NO_THING and shape(move) not in examples:
                    examples[shape(move)] = game.copy(), move.text
    assert {verb for verb, *_ in examples} >= {"kill", "remove", "choose", "upgrade", "discard"}

    player = None
    for game, move in examples.values():
        table, god = humans(server.tables, game), game.to_move
        if player:
            player.page.goto(f"{server.url}/games/{table.id}#seat={table.tokens[god]}")
        player = (player or sit(table, god)).settled()
        button = player[f"{ASKED} [data-move='{move}']"]
        expect(button).to_be_visible()
        before = player.version
        player.point_at(player[button.get_attribute("data-target")].first)
        player.wait_past(before)
        assert moves_made(server.tables, table, god) == [move]


@pytest.mark.parametrize("locale", ["en", "hu"])
def test_five_gods_the_map_the_prompt_and_a_big_hand_fit_a_laptop(sit, server, locale):
    game = game_where(lambda view: view.prompt.kind == "turn" and len(set(view.hand)) > 5, GODS)
    player = sit(humans(server.tables, game), game.to_move, locale=locale)
    player.press(player["#tray .legal"].first)
    expect(player[".standing"]).to_have_count(5)
    for thing in player[f".standing, .board, {ASKED} .button, .held-card, .follower"].all():
        expect(thing).to_be_in_viewport(ratio=0.99)
    assert player[".board"].bounding_box()["width"] >= 880
    assert player.page.evaluate("document.documentElement.scrollHeight") == 768


def test_a_reconstructed_card_explains_itself_in_either_language(sit, server):
    game = game_where(lambda view: "bloodbath" in view.hand, cards="morrslieb")
    khorne = sit(humans(server.tables, game), "khorne")
    khorne.press(khorne.button("Read Bloodbath"))
    expect(khorne["#sheet"]).to_contain_text("Reconstructed (grade D)")
    khorne.close_sheet()

    khorne.press(khorne.button("Settings"))
    khorne.press(khorne.button("Magyar"))
    title = view_of(game, None).state.rules.cards["bloodbath"].title["hu"]
    expect(khorne["#tray [data-card=bloodbath] .face-title"]).to_have_text(f"{title}Bloodbath")
    expect(khorne[".progress"]).to_contain_text("forduló")


def test_bot_moves_are_played_out_and_can_be_skipped(sit, server):
    khorne = sit(solo(server.tables, first_turn()), "khorne")
    khorne.page.evaluate(FOR_EVER)
    khorne.press(khorne.button("Bloodsworn"))
    khorne.point_at(khorne["[data-region=empire]"])
    expect(khorne["#caption"]).to_contain_text("Nurgle")
    expect(khorne["#log li"].last).to_contain_text("Nurgle")

    khorne.press(khorne.button("Skip"))
    expect(khorne[ASKED]).to_be_visible()
    expect(khorne["#stage"]).to_be_empty()


def test_undo_takes_a_move_back_while_the_bots_replies_are_played_out(sit, server):
    table = solo(server.tables, first_turn())
    khorne = sit(table, "khorne")
    khorne.page.evaluate(FOR_EVER)
    khorne.press(khorne["#tray .held-card.legal"].first)
    khorne.point_at(khorne["[data-region=empire]"])
    expect(khorne["#caption"]).to_contain_text("Nurgle")

    # The bots may get another move in first.
    with khorne.expecting_failed_requests():
        khorne.press(khorne.button("Undo"))
        expect(khorne[ASKED]).to_be_visible()
    assert server.tables.standing_moves(server.tables.reader(table.id).table) == []
    played = khorne["#log .undone [data-card]"].first
    expect(played).to_have_css("text-decoration-line", "line-through")


def test_going_back_past_dice_or_cards_marks_the_game_as_practice(sit, server):
    khorne = sit(solo(server.tables, first_turn()), "khorne")
    khorne.press(khorne.button("Pass"))
    khorne.press(khorne.button("Pass anyway"))
    expect(khorne[".progress"]).to_contain_text("Round 2")
    assert khorne.is_asked_again()
    khorne.press(khorne.button("Undo"))
    expect(khorne[".progress"]).to_contain_text("Practice")
    expect(khorne[".progress"]).to_contain_text("Round 1")
    expect(khorne["#log .undone"].first).to_contain_text("Khorne passes")
    assert "marked “Practice” for good" in khorne.questions[0]
    khorne.press(khorne[".progress"].get_by_role("button", name="Practice"))
    expect(khorne["#sheet"]).to_contain_text("taken back after dice or cards were seen")


def test_a_move_that_cannot_be_sent_says_so_and_can_be_made_again(sit, server):
    table = humans(server.tables, first_turn())
    khorne = sit(table, "khorne")
    with khorne.expecting_failed_requests():
        khorne.page.route("**/moves", lambda request: request.abort(), times=1)
        khorne.press(khorne.button("Pass"))
        khorne.press(khorne.button("Pass anyway"))
        expect(khorne["#notice"]).to_contain_text("cannot be reached")
    khorne.settled().press(khorne.button("Pass"))
    khorne.press(khorne.button("Pass anyway"))
    expect(khorne["#log"]).to_contain_text("Khorne passes")


def test_a_second_seat_at_the_screen_takes_the_first_ones_draws_out_of_the_log(sit, server):
    table = humans(server.tables, Game.new(GODS, seed=1))
    screen = sit(table, "khorne")
    expect(screen["#log"]).to_contain_text("New in Khorne’s hand")
    screen.page.goto(f"{server.url}/games/{table.id}#seat={table.tokens['nurgle']}")
    expect(screen["#log"]).not_to_contain_text("New in")
    expect(screen["#log"]).to_contain_text("Khorne draws")


def share_a_screen(sit, server, table, other="nurgle"):
    screen = sit(table, "khorne")
    screen.page.goto(f"{server.url}/games/{table.id}#seat={table.tokens[other]}")
    return screen


def test_a_curtain_falls_between_the_hands_of_players_at_one_screen(sit, server):
    table = humans(server.tables, first_turn(), names={"nurgle": "Bea"})
    screen = share_a_screen(sit, server, table)
    screen.press(screen.button("Show Khorne’s hand"))
    expect(screen["#tray .face.god-khorne"].first).to_be_visible()

    screen.press_twice(screen.button("Pass"), once_shown=f"{ASKED} [data-move=pass]")
    assert moves_made(server.tables, table, "khorne") == []
    screen.press(screen.button("Pass anyway"))
    expect(screen["#tray"]).to_contain_text("Pass the screen to Bea, who plays Nurgle")
    expect(screen[".face, .answers"]).to_have_count(0)
    screen.press(screen.button("Undo Khorne’s move"))
    expect(screen["#tray"]).to_contain_text("Pass the screen to Khorne")


def test_a_hand_and_its_open_card_are_covered_while_the_moves_are_played_out(sit, server):
    table = humans(server.tables, first_turn())
    screen = share_a_screen(sit, server, table)
    screen.press(screen.button("Show Khorne’s hand"))
    screen.press(screen["#tray .read"].first)
    expect(screen["#sheet .face"]).to_be_visible()
    screen.page.evaluate(FOR_EVER)
    version = server.tables.reader(table.id).table.version
    server.client.post(
        f"/api/games/{table.id}/moves",
        json={"version": version, "move": "pass"},
        headers=bearer(table.tokens["khorne"]),
    )
    expect(screen["#caption"]).to_contain_text("Khorne passes")
    expect(screen["#tray"]).to_contain_text("The curtain hides every hand")
    expect(screen[".face"]).to_have_count(0)
    expect(screen["#sheet"]).to_be_hidden()

    screen.press(screen.button("Show Nurgle’s hand"))
    expect(screen["#tray .face.god-nurgle"].first).to_be_visible()


def test_a_double_click_on_the_curtain_discards_no_card(sit, server):
    game = game_where(lambda view: any(move.verb == "discard" for move in view.moves))
    table = humans(server.tables, game)
    screen = share_a_screen(sit, server, table, other=game.to_move)
    screen.press_twice(".curtain .primary", once_shown=f"{AT_REST} .held-card.legal")
    before = screen.settled().version
    assert moves_made(server.tables, table, game.to_move) == []
    # The pointer rests on a card, so a click that is meant does discard it.
    screen.page.mouse.down()
    screen.page.mouse.up()
    screen.wait_past(before)
    assert moves_made(server.tables, table, game.to_move)[0].startswith("discard")
