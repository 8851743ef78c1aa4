from playwright.sync_api import expect

from citow.learn.guided_round import LESSONS
from tests.browser.games import first_turn, humans, moves_made, solo
from tests.browser.visitor import AT_REST, PHONE


def lesson(learner, name):
    return learner[f'{AT_REST} [data-lesson="{name}"]']


def follow_the_pointer(learner, task):
    for _ in range(2 if task.move.startswith(("summon", "play", "pass")) else 1):
        things = learner[".board .pointed, #tray .pointed"]
        learner.point_at((things if things.count() else learner["#prompt .pointed:visible"]).first)


def stray(learner):
    """None of this may lose the learner's place."""
    learner.press('#tray [data-reserve="daemon"]')
    expect(learner["#notice"]).to_contain_text("Ezt hagyjuk későbbre")
    learner.press("[data-undo]")
    expect(lesson(learner, "summon")).to_be_visible()
    follow_the_pointer(learner, next(one for one in LESSONS if one.id == "summon"))
    expect(lesson(learner, "adjacent")).to_be_visible()
    learner.press("#open-menu")
    learner.press("[data-language=en]")
    expect(lesson(learner, "adjacent")).to_contain_text("Spread to a neighbour")


def test_the_guided_round_is_played_on_a_phone_by_following_the_pointer(visit, server):
    learner = visit(f"{server.url}/learn", device=PHONE, locale="hu")
    learner.press("#begin")
    for one in LESSONS:
        expect(lesson(learner, one.id)).to_be_visible()
        if one.id == "adjacent":
            stray(learner)
        if one.id == "loss":
            learner.page.reload()
            expect(lesson(learner, one.id)).to_be_visible()
        expect(learner[".pointed:visible"].last).to_be_attached()
        if one.move:
            follow_the_pointer(learner, one)
        else:
            learner.press("#guide .primary")

    expect(learner["#guide"]).to_be_hidden()
    expect(learner[".progress"]).to_contain_text("Round 2")
    assert not server.tables.reader(learner.game_id).table.guided


def test_a_hint_is_shown_on_the_table_and_played_with_one_click(sit, server):
    table = solo(server.tables, first_turn())
    player = sit(table, "khorne")
    player.press("#ask-hint")
    expect(player[".hinted"]).to_have_count(3)
    second = player[".hinted:not(:has([data-show=pass]))"].nth(1)
    move = second.locator("[data-show]").get_attribute("data-show")
    player.press(second.locator("[data-show]"))
    expect(player["[data-region].pointed"]).to_have_attribute("data-region", move.split()[-1])

    player.press(second.locator("[data-move]"))
    expect(player["#table"]).not_to_have_attribute("data-version", "1")
    expect(player["#hint"]).to_be_hidden()
    assert moves_made(server.tables, table, "khorne") == [move]


def test_the_hosts_link_carries_the_key_to_another_browser(visit, server):
    table = humans(server.tables, first_turn())
    address = f"{server.url}/games/{table.id}"
    link = f"{address}#host={table.host}&invitation={table.invitation}"
    host = visit(link).settled()
    expect(host.page).to_have_url(address)
    expect(host["#ask-hint"]).to_have_count(0)
    host.press(host.button("Seats"))
    expect(host["[data-link=host] input"]).to_have_value(link)
    host.press("[data-hand-over=nurgle]")
    expect(host.button("Give back to its player")).to_be_visible()
