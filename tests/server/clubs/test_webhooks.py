import json
import queue
import re
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests  # noqa: F401 (loaded while sockets still work)

from citow.server.clubs.model import Webhook
from citow.server.jobs.webhooks import Webhooks
from tests.server.clubs.meeting import Meeting
from tests.server.sitting import refused
from tests.servers import PATIENCE

SECRET = "/api/webhooks/1/s3cret"
DAILY = {"seconds_a_move": 86400}


class Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.heard.put((self.path, body))
        self.send_response(self.server.refusals.pop() if self.server.refusals else 204)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(client, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Chat) as server:
        server.heard, server.refusals = queue.Queue(), []
        server.host = f"127.0.0.1:{server.server_port}"
        monkeypatch.setattr(client.app.state.webhooks, "hosts", [server.host])
        server.hook = {"address": f"http://{server.host}{SECRET}"}
        server.next = lambda: server.heard.get(timeout=PATIENCE)[1]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_discord_hears_of_a_turn_a_deadline_and_the_result(club, chat, tables):
    club.ask("PUT", "/webhook", json=chat.hook | {"language": "hu"})
    game = club.game(name="Péntek", clock=DAILY)
    table, turn = club.table(game), chat.next()
    mover = f"{table.seats[table.to_move].name} ({table.to_move.title()})"
    assert turn["content"] == (
        f"Péntek: {mover} következik (1. forduló). Határidő: <t:{table.deadline:.0f}:f>. "
        f"http://testserver/games/{game}"
    )
    assert turn["allowed_mentions"] == {"parse": []}
    for warn in tables.warners:
        warn(table)
    assert "hamarosan lejár" in chat.next()["content"]
    club.ask("PUT", "/webhook", json={"news": ["results"]})
    club.finish(game)
    assert "Anna (Khorne) has won!" in chat.next()["content"]


def test_a_slow_chat_holds_up_no_other_club(club, chat, client, tables, monkeypatch):
    other, answers = Meeting(client, tables), threading.Event()
    club.ask("PUT", "/webhook", json=chat.hook | {"format": "slack"})
    other.ask("PUT", "/webhook", json=chat.hook)
    send = Webhooks._send

    def slow_slack(webhooks, webhook, text):
        if webhook.format == "slack":
            answers.wait(PATIENCE)
        send(webhooks, webhook, text)

    monkeypatch.setattr(Webhooks, "_send", slow_slack)
    slow = [club.game(), club.game()]
    quick = other.game()
    assert chat.next()["content"].endswith(quick)
    answers.set()
    assert [chat.next()["text"].rpartition("/")[2] for _ in slow] == slow


def test_a_live_game_reports_only_its_result_and_other_games_nothing(club, chat, tables):
    club.ask("PUT", "/webhook", json=chat.hook | {"format": "slack"})
    tables.create(dict.fromkeys(["khorne", "nurgle", "tzeentch"], "human"))
    club.finish(club.game(clock={"seconds_a_move": 600}))
    assert "has won" in chat.next()["text"]


@pytest.mark.parametrize(("format", "field"), [("discord", "content"), ("slack", "text")])
def test_a_name_can_mention_nobody_and_link_to_nothing(client, tables, chat, format, field):
    club = Meeting(client, tables, ["Anna"])
    club.ask("PUT", "/webhook", json=chat.hook | {"format": format})
    for name in ("@everyone <@1> <!channel> #a", "[x](https://a.example) <http://b|c>"):
        club.ask("PUT", "", json={"name": name})
        club.ask("POST", "/webhook/test")
        assert not re.search(r"[@#]\w|<[@!h]|://|\.example", chat.next()[field])


def test_a_redirect_is_not_followed_and_the_address_is_never_shown(club, chat, caplog):
    club.ask("PUT", "/webhook", json=chat.hook)
    chat.refusals = [307]
    refusal = club.ask("POST", "/webhook/test", expect="webhook-refused").text
    assert [path for path, _ in chat.heard.queue] == [SECRET]
    assert "307" in refusal
    assert "s3cret" not in refusal + str(club.view()) + club.part("settings") + caplog.text


def test_a_message_that_came_too_fast_is_sent_again(club, chat):
    club.ask("PUT", "/webhook", json=chat.hook)
    chat.refusals = [429]
    club.ask("POST", "/webhook/test")
    assert chat.next() == chat.next()


def test_a_chat_that_hangs_up_is_reported_without_its_address(club, chat, caplog, monkeypatch):
    club.ask("PUT", "/webhook", json=chat.hook)
    monkeypatch.setattr(Chat, "do_POST", lambda _: None)
    refusal = club.ask("POST", "/webhook/test", expect="webhook-unreachable").text
    assert "s3cret" not in refusal + caplog.text


@pytest.mark.parametrize(
    "address",
    [
        "https://other.example/hook",
        "http://chat.example/hook",
        "https://chat.example:8443/hook",
        "https://chat.example.other.example/hook",
        "https://chat.example@other.example/hook",
        "https://chat.example\\@other.example/hook",
        "https://other.example/chat.example/",
        "https://chat.example/hook\r\nHost: other.example",
        "chat.example/hook",
    ],
)
def test_any_other_address_is_refused_without_a_connection(address, monkeypatch):
    for call in ("getaddrinfo", "socket"):
        monkeypatch.setattr(socket, call, lambda *_: pytest.fail("it tried to connect"))
    webhooks = Webhooks(None, ["chat.example"])
    webhooks.check("https://Chat.example/hook")
    with refused("webhook-host"):
        webhooks.test(Webhook(address, "discord", "en", [], ""), "Club")


def test_by_default_no_host_is_allowed(club):
    club.ask("PUT", "/webhook", json={"address": "https://chat.example/"}, expect="no-webhooks")
