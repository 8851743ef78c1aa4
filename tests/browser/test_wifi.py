from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.conftest import find_chromium
from tests.browser.visitor import PHONE
from tests.wifi import WIFI, NetworkedServer


@pytest.fixture(scope="module")
def browser(playwright):
    """Chromium trusts every loopback address, but not a name for one."""
    flags = ["--disable-gpu", f"--host-resolver-rules=MAP wifi.test {WIFI.ip}"]
    with playwright.chromium.launch(executable_path=find_chromium(), args=flags) as chromium:
        yield chromium


def test_the_host_lets_a_phone_in_and_it_takes_a_seat_over_plain_http(visit, tmp_path):
    with closing(NetworkedServer(tmp_path)) as server:
        server.start()
        audit = Audit()
        host = visit(f"{server.url}/new?friends=true")
        host.press(host.button("Begin the game"))
        host.press("#only-here button")
        host.wait_for("#phones form")
        audit(host, "offer", "#phones")
        host.press(host.button("Let phones in"))
        host.wait_for(".qr-code svg")
        audit(host, "code", "#phones")
        assert audit.findings == []
        invitation = host[".phone-link input"].input_value()
        assert invitation.startswith(f"{server.url_at(WIFI)}/join/")
        host.press("#phones [data-close]")
        expect(host["[data-link=invitation] input"]).to_have_value(invitation)
        expect(host["#only-here"]).to_be_hidden()
        links = [field.input_value() for field in host["[data-link]:visible input"].all()]
        assert [link.startswith(server.url_at(WIFI)) for link in links] == [True] * 4

        friend = visit(invitation.replace(WIFI.ip, "wifi.test"), device=PHONE)
        assert not friend.page.evaluate("isSecureContext")
        friend["[name=player]"].fill("Anna")
        friend.press(friend["button[name=god]:enabled"].first)
        friend.settled().press(friend["[data-sheet=seats]:visible"].first)
        friend.press("[data-link=spectator] [data-copy]")
        expect(friend["#notice"]).to_have_text("Link copied.")
        friend.press("[data-link=spectator] [data-phones]")
        watching = f"http://wifi.test:{server.port}/games/{host.game_id}"
        expect(friend[".phone-link input"]).to_have_value(watching)
        friend.page.close()
        # Chromium says that it ignores this header over plain HTTP.
        friend.errors[:] = [error for error in friend.errors if "Opener-Policy" not in error]

        host.press("[data-link=host] [data-phones]")
        host.press("#close-wifi")
        expect(host["#only-here"]).to_be_visible()
        host.page.close()
