"""The table as a teacher: forecasts, previews, reasons, and every answer by keyboard."""

from playwright.sync_api import expect

from citow.content.ids import GODS
from tests.browser.games import first_turn, game_where, humans, moves_made
from tests.browser.visitor import ASKED, PHONE


def poor_khorne():
    """With one figure, in Norsca, and too little power for a Bloodthirster."""
    game = first_turn()
    for move in ["summon warrior norsca", "pass", "pass", *["summon cultist norsca"] * 3]:
        game.play(move)
    return game


def test_the_map_forecasts_the_round_and_pointing_previews_a_move(sit, server):
    table = humans(server.tables, poor_khorne())
    khorne = sit(table, "khorne")
    norsca = khorne["[data-region=norsca] .b-dominated text"].first
    expect(norsca).to_have_text("4>1")

    khorne["[data-reserve=daemon]"].hover()
    expect(khorne["#tip"]).to_have_text("That costs 3 power, and Khorne has only 2.")
    khorne.press("[data-reserve=cultist]")
    khorne["[data-region=tilea] .b-name"].hover()
    expect(khorne["#tip"]).to_have_text("Khorne has no figure in or next to Tilea.")
    khorne["[data-move='summon cultist norsca']"].hover()
    expect(khorne["#tip"]).to_contain_text("Khorne: domination")
    expect(norsca).to_have_text("5>1")
    khorne[".progress"].hover()
    expect(norsca).to_have_text("4>1")

    khorne.press("#forecast-switch")
    expect(khorne[".b-forecast"]).to_have_count(0)

    khorne.page.keyboard.press("Escape")
    khorne.button("Pass").dblclick()
    expect(khorne[ASKED]).to_contain_text("Your turn")
    khorne.press(khorne.button("Pass"))
    expect(khorne[ASKED]).to_contain_text("Pass with 2 power unspent?")
    assert moves_made(server.tables, table, "khorne") == []


def test_a_held_finger_previews_a_move_and_a_tap_makes_it(sit, server):
    table = humans(server.tables, poor_khorne())
    khorne = sit(table, "khorne", device=PHONE)
    khorne.press("[data-reserve=daemon]")
    expect(khorne["#tip"]).to_contain_text("That costs 3 power")

    khorne.press("[data-reserve=cultist]")
    answer = khorne["[data-move='summon cultist norsca']"]
    box, touch = answer.bounding_box(), khorne.page.context.new_cdp_session(khorne.page)
    finger = {"x": box["x"] + 9, "y": box["y"] + 9}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(khorne["#tip"]).to_contain_text("Khorne: domination")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    khorne.press("[data-move='summon cultist troll-country']")
    expect(khorne["#log"]).to_contain_text("Khorne summons")
    assert moves_made(server.tables, table, "khorne") == ["summon cultist troll-country"]


def test_the_keyboard_reaches_previews_reasons_and_a_regions_sheet(sit, server):
    khorne = sit(humans(server.tables, poor_khorne()), "khorne")
    press, spoken = khorne.page.keyboard.press, khorne["#tip-spoken"]
    expect(khorne["#prompt"]).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Tab", "ArrowRight", "ArrowRight"):
        press(key)
    expect(spoken).to_contain_text("That costs 3 power")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        press(key)
    expect(spoken).to_contain_text("Khorne: domination")

    khorne.button("Tilea: read about").focus()
    expect(spoken).to_contain_text("no figure in or next to Tilea")
    press("Escape")
    khorne.button("Norsca: read about").focus()
    press("Enter")
    expect(khorne["#sheet"]).to_contain_text("Khorne would dominate with 4 against Resistance 1.")


def test_the_hand_stays_in_sight_beside_upgrades_and_no_text_is_cut(sit, server):
    game = game_where(lambda view: view.prompt.kind == "choose-upgrade" and view.hand, GODS)
    player = sit(humans(server.tables, game), game.to_move, locale="hu")
    expect(player["#tray .held-card.legal"]).to_have_count(len(game.legal_moves()))
    expect(player["#tray .chip"].first).to_be_in_viewport()
    cut = "faces => faces.filter((face) => face.scrollHeight > face.clientHeight).length"
    assert player["#tray .face"].evaluate_all(cut) == 0
