"""Many tabs, slow links, dead connections and proxies."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.games import first_turn, humans, play_on, solo
from tests.browser.proxies import NGINX, Relay, nginx
from tests.browser.visitor import ASKED, LAPTOP, Visitor
from tests.servers import bearer, eventually


def link(url, table, god="khorne"):
    return f"{url}/games/{table.id}#seat={table.tokens[god]}"


def say(server, table, god, text):
    path, headers = f"/api/games/{table.id}/chat", bearer(table.tokens[god])
    server.client.post(path, json={"text": text}, headers=headers).raise_for_status()


def test_seven_tables_in_one_browser_all_play_and_hear_the_news(visit, server):
    tables = [humans(server.tables, first_turn()) for _ in range(7)]
    tabs = [visit(link(server.url, tables[0])).settled()]
    for table in tables[1:]:
        tabs.append(Visitor(tabs[0].page.context.new_page(), by_touch=False))
        with tabs[-1].page.expect_response("**/stream?*"):
            tabs[-1].page.goto(link(server.url, table))

    tabs[0].move()
    for table in tables:
        say(server, table, "nurgle", "Anyone there?")
    for tab in tabs:
        expect(tab["#chat-lines span"]).to_have_text(["Anyone there?"])
        expect(tab["#reconnecting"]).to_be_hidden()
        assert tab.errors == []


def test_a_connection_that_hangs_without_closing_is_noticed_and_replaced(visit, server):
    table = humans(server.tables, first_turn())
    with closing(Relay(server)) as relay:
        nurgle = visit(f"{relay.url}/new")
        nurgle.page.clock.install()
        say(server, table, "khorne", "before")
        nurgle.page.goto(link(relay.url, table, "nurgle"))
        expect(nurgle["#chat-lines li"]).to_have_count(1)

        relay.hang()
        say(server, table, "khorne", "meanwhile")
        play_on(server.tables, table, until=lambda standing: standing.to_move == "nurgle")

        def after_a_while(selector):
            nurgle.page.clock.fast_forward(4000)
            nurgle.page.wait_for_timeout(100)
            return nurgle[selector].count()

        with nurgle.expecting_failed_requests():
            eventually(lambda: after_a_while("#reconnecting:not([hidden])"))
            eventually(lambda: after_a_while(ASKED))
        expect(nurgle["#chat-lines span"]).to_have_text(["before", "meanwhile"])
        nurgle.move()
        expect(nurgle["#reconnecting"]).to_be_hidden()


@pytest.mark.skipif(not NGINX, reason="install nginx")
def test_a_game_is_played_through_nginx_set_up_as_the_manual_says(visit, server, tmp_path):
    table = solo(server.tables, first_turn())
    with nginx(server, tmp_path) as url:
        khorne = visit(link(url, table), device=LAPTOP | {"ignore_https_errors": True})
        for _ in range(2):
            khorne.move()  # and the bots' replies come by the stream
        say(server, table, "khorne", "through")
        expect(khorne["#chat-lines span"]).to_have_text(["through"])
        [cookie] = khorne.page.context.cookies()
        assert cookie["secure"]
        khorne.page.close()
    log = (tmp_path / "access.log").read_text()
    assert '/moves HTTP/2.0" 204' in log
    assert table.tokens["khorne"] not in log


def test_chat_keeps_what_is_typed_during_a_send_and_what_is_unread_over_a_reload(sit, server):
    table = humans(server.tables, first_turn())
    say(server, table, "nurgle", "Hello")
    khorne = sit(table, "khorne")
    khorne.wait_for("#table.has-unread")
    khorne.page.reload()
    khorne.wait_for("#table.has-unread")
    khorne.press(khorne.button("Chat"))

    field, held = khorne.page.get_by_label("Say something"), []
    khorne.page.route("**/chat", lambda request: held.append(request), times=1)
    field.press_sequentially("one\ntwo\nthr")
    eventually(lambda: khorne.page.evaluate("true") and held)[0].continue_()
    expect(khorne["#chat-lines span"]).to_have_text(["Hello", "one", "two"])
    expect(field).to_have_value("thr")

    with khorne.expecting_failed_requests():
        field.fill("a\tb")
        field.press("Enter")
        expect(khorne["#notice"]).to_contain_text("A message cannot hold tabs")
    expect(field).to_have_value("a\tb")

    khorne.page.reload()
    expect(khorne["#chat-lines li"]).to_have_count(3)
    expect(khorne["#table.has-unread"]).to_have_count(0)
