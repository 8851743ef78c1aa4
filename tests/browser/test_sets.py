import json

from tests.browser.visitor import PHONE

CHANGES = {
    "name": "<b>Ours</b>",
    "cards": {
        "wager": {
            "new": True,
            "title": {"en": "<i>Wager</i>"},
            "god": "khorne",
            "cost": 0,
            "effect": [{"when": "played", "do": "gain-vp", "may": True, "amount": 2}],
        }
    },
}


def test_a_browsers_set_is_chosen_shown_to_a_friend_and_tried(visit, server):
    host = visit(server.url)
    kept = json.dumps({"changes": CHANGES, "drafts": {}, "checked": []})
    host.page.evaluate("(set) => localStorage.setItem('citow.set.ours', set)", kept)
    host.page.goto(f"{server.url}/new?friends=true")
    host["[name=set]"].select_option(label="<b>Ours</b>")
    query = host["#reconstructions a"].get_attribute("href").removeprefix("/rules/set")
    host.page.goto(f"{server.url}/new{query}&friends=true")  # as the workshop leads there
    host.wait_for("#reconstructions a")
    assert host["[name=set] option"].all_text_contents()[1:] == ["<b>Ours</b>"]
    host.press("#begin")
    host.close_sheet()  # the invitation
    host.press(".set-tag")
    assert host["dialog[open] .face-title"].inner_text() == "<i>Wager</i>"

    friend = visit(f"{server.url}/join/{host.game_id}#invitation", device=PHONE)
    friend.press("#to-differences")
    assert friend["#differences .face-title"].inner_text() == "<i>Wager</i>"
    assert friend.page.url.endswith("#invitation")

    friend.page.goto(f"{server.url}/referee{query}&card=wager")
    friend.press(friend.button("Play <i>Wager</i> in the Empire").first)
    friend.press(friend.button("Gain 2 VP"))
    friend.wait_for(".ref-score")
    friend.page.reload()
    friend.wait_for(".ref-score")
