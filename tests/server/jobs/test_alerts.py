"""Web Push, against a push service of our own on loopback."""

import base64
import json
import re
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from citow.server.clock import Clock
from citow.server.jobs.alerts import PUSH_SERVICES, Alerts, contact_address
from citow.server.jobs.timekeeper import Timekeeper
from citow.server.model import Subscription
from citow.server.tables import devices, holding
from tests.server.sitting import Sitting, refused
from tests.servers import THREE

BROWSER_KEY = ec.generate_private_key(ec.SECP256R1())
BROWSER_SECRET = b"sixteen bytes ok"


class Inbox(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append((self.headers, body))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Inbox) as service:
        service.received, service.status = [], 201
        service.url = f"http://127.0.0.1:{service.server_port}/inbox"
        threading.Thread(target=service.serve_forever, args=(0.01,)).start()
        yield service
        service.shutdown()


@pytest.fixture
def alerts(tables, service):
    return Alerts(tables, services=re.compile(re.escape(service.url) + "(/2)?"))


@pytest.fixture
def sitting(tables, alerts, service):
    """Khorne is to move, and Nurgle has asked for alerts in Hungarian."""
    sitting = Sitting(tables)
    alerts.subscribe(sitting.reader("nurgle"), subscription(service.url))
    return sitting


def subscription(endpoint):
    key = BROWSER_KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    p256dh, auth = (base64.urlsafe_b64encode(each).decode() for each in (key, BROWSER_SECRET))
    return Subscription(endpoint, p256dh, auth, "hu")


def test_a_player_is_alerted_once_when_the_turn_comes(tables, alerts, service, sitting):
    with alerts.running():
        sitting.play("summon")
        tables.seats.reissue(sitting.reader("host"), "khorne")
        sitting.play("summon")
    [(headers, body)] = service.received
    plain = http_ece.decrypt(body, private_key=BROWSER_KEY, auth_secret=BROWSER_SECRET)
    assert json.loads(plain) == {
        "title": "Te jössz",
        "body": "1. forduló: Nurgle lépésére várnak.",
        "url": f"/games/{sitting.id}",
        "tag": sitting.id,
    }
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(f"k={Alerts(tables).public_key}")


def add_devices(tables, alerts, service, sitting, gods):
    """A player of these seats, with a laptop in English and a phone in Hungarian."""
    player, key = tables.players.add("Anna")
    holding.join(tables, sitting.table, player, [sitting.tokens[god] for god in gods])
    laptop = tables.players.device(key)
    code = tables.players.add_link(laptop, expires_at=1e12)
    phone = tables.players.device(devices.add(tables, code, "phone", None))
    alerts.subscribe_device(laptop, replace(subscription(f"{service.url}/2"), language="en"))
    alerts.subscribe_device(phone, subscription(service.url))
    return player


@pytest.mark.parametrize(
    ("gods", "titles"), [(["nurgle"], ["Te jössz", "Your turn"]), (THREE, ["Te jössz"])]
)
def test_a_turn_that_keeps_others_waiting_reaches_each_device_once(
    tables, alerts, service, sitting, gods, titles
):
    # The seat's own subscription, which is the phone's, rings in any case.
    add_devices(tables, alerts, service, sitting, gods)
    with alerts.running():
        sitting.play("summon")
    plain = [
        http_ece.decrypt(body, private_key=BROWSER_KEY, auth_secret=BROWSER_SECRET)
        for _, body in service.received
    ]
    assert sorted(json.loads(message)["title"] for message in plain) == titles


def test_a_devices_expired_subscription_is_dropped(tables, alerts, service, sitting):
    player = add_devices(tables, alerts, service, sitting, ["nurgle"])
    service.status = 410
    with alerts.running():
        sitting.play("summon")
    assert len(service.received) == 2
    assert tables.players.subscriptions(player.id) == {}


def test_no_alert_comes_for_a_turn_that_the_queue_plays(tables, alerts, service, sitting):
    tables.orders.queue(sitting.reader("nurgle"), 1, "summon cultist kislev", False)
    tables.orders.queue(sitting.reader("nurgle"), 1, "summon cultist empire", True)
    with alerts.running():
        for move in ("summon cultist empire", "pass", "pass"):
            sitting.play(move)
    assert (sitting.table.version, sitting.table.to_move) == (5, "nurgle")
    assert len(service.received) == 1  # for the second, which was cancelled


def test_a_player_hears_that_time_is_short_and_that_a_bot_has_the_seat(
    tables, alerts, service, now
):
    sitting = Sitting(tables, clock=Clock(4, time_outs=1))
    alerts.subscribe(sitting.reader("khorne"), subscription(service.url))
    keeper = Timekeeper(tables, lambda table: tables.time_out(table, lambda: "pass"))
    with alerts.running():
        for _ in range(6):
            keeper.tick()
            now.skip(1)
    plain = [
        http_ece.decrypt(body, private_key=BROWSER_KEY, auth_secret=BROWSER_SECRET)
        for _, body in service.received
    ]
    titles = sorted(json.loads(message)["title"] for message in plain)
    assert titles == ["Egy bot ült a helyedre", "Hamarosan lejár az időd"]


def test_a_reissued_link_ends_the_old_holders_alerts(tables, alerts, service, sitting):
    tables.seats.reissue(sitting.reader("host"), "nurgle")
    with alerts.running():
        sitting.play("summon")
    assert service.received == []


def test_alerts_carry_over_to_a_rematch(tables, service, sitting):
    rematch = tables.rematch(sitting.finish().reader("host"))
    assert tables.store.subscription(rematch, "nurgle") == subscription(service.url)


@pytest.mark.parametrize(("status", "is_kept"), [(410, False), (500, True), (307, True)])
def test_only_an_expired_subscription_is_dropped_and_no_redirect_is_followed(
    tables, alerts, service, sitting, caplog, status, is_kept
):
    service.status = status
    with alerts.running():
        sitting.play("summon")
    assert len(service.received) == 1
    assert bool(tables.store.subscription(sitting.id, "nurgle")) == is_kept
    assert "/inbox" not in caplog.text


def test_by_default_no_address_on_this_machine_is_accepted(tables, service):
    sitting = Sitting(tables)
    with refused("unknown-push-service"):
        Alerts(tables).subscribe(sitting.reader("nurgle"), subscription(service.url))
    assert tables.store.subscription(sitting.id, "nurgle") is None


@pytest.mark.parametrize(
    ("address", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://jmt17.google.com/fcm/send/a:b", True),
        ("https://sites.google.com/a", False),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com.invalid/a", False),
        ("https://fcm.googleapis.com@other.invalid/a", False),
        ("https://other.invalid/.push.apple.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: b", False),
    ],
)
def test_only_the_known_push_services_match(address, is_known):
    assert bool(PUSH_SERVICES.fullmatch(address)) == is_known


@pytest.mark.parametrize("typed", ["anna+citow@mail.example.org", "mailto:anna@example.org"])
def test_alerts_are_signed_with_any_contact_that_is_accepted(tables, service, sitting, typed):
    with Alerts(tables, contact_address(typed)).running():
        sitting.play("summon")
    [(headers, _)] = service.received
    claims = json.loads(base64.urlsafe_b64decode(headers["Authorization"].split(".")[1] + "=="))
    assert claims["sub"] == f"mailto:{typed.removeprefix('mailto:')}"
