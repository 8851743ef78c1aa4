import asyncio
import socket
from contextlib import closing

import httpx
import ifaddr
import pytest
import segno
import uvicorn
from starlette.requests import Request

from citow.server import network
from citow.server.errors import Conflict
from citow.server.http.security import is_own_browser
from citow.server.wifi import WifiServer
from tests.servers import PATIENCE, Match
from tests.wifi import CABLE, WIFI, NetworkedServer

SWITCH = "/parts/phones/wifi"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with closing(NetworkedServer(tmp_path_factory.mktemp("wifi"))) as server:
        yield server.start()


@pytest.fixture
def host(running):
    yield running
    running.client.delete(SWITCH).raise_for_status()


def phone(server, address=WIFI):
    return httpx.Client(base_url=server.url_at(address), timeout=PATIENCE, trust_env=False)


def is_open(server, address=WIFI):
    with socket.socket() as probe:
        return probe.connect_ex((address.ip, server.port)) == 0


def choose(server, address=WIFI, **options):
    return server.client.put(SWITCH, json={"ip": address.ip}, **options)


def dialog(client, path="/"):
    origin = str(client.base_url).rstrip("/")
    return client.post("/parts/phones", json={"origin": origin, "path": path})


@pytest.mark.parametrize(
    "adapters",
    [
        {"wlp3s0": "10.0.0.7", "enp2s0": "192.168.1.4", "eth1": "8.1.1.1", "docker0": "172.17.0.1"},
        {"en0": "172.20.10.2", "bridge100": "192.168.64.1", "utun4": "10.8.0.2"},
        {
            "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7",
            "Realtek PCIe GbE Family Controller": "192.168.0.9",
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "WireGuard Tunnel": "10.2.0.2",
        },
        {},
    ],
)
def test_the_likeliest_address_comes_first_and_useless_ones_are_left_out(adapters, monkeypatch):
    useless = {"lo": "127.0.0.1", "wlan1": "169.254.3.3", "wlan2": ("fe80::1", 0, 2)}
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in reversed((adapters | useless).items())
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    assert [address.adapter for address in network.addresses()] == list(adapters)


def test_it_opens_one_address_at_a_time_and_shows_its_code(host):
    assert not is_open(host)
    assert "segno" not in dialog(host.client).text
    for address, other in ((WIFI, CABLE), (WIFI, CABLE), (CABLE, WIFI)):
        assert choose(host, address).status_code == 204
        assert is_open(host, address) and not is_open(host, other)
        code = segno.make_qr(f"{host.url_at(address)}/join/a#b")
        assert code.svg_inline(omitsize=True, light="#fff") in dialog(host.client, "/join/a#b").text


def test_closing_ends_the_phones_streams_and_spares_the_hosts(host):
    choose(host)
    match = Match(host.client)
    path = f"/api/games/{match.id}/stream"
    with phone(host) as client, client.stream("GET", path) as theirs, match.stream():
        host.client.delete(SWITCH)
        with pytest.raises(httpx.TransportError):
            theirs.read()
        match.step()
    assert not is_open(host)
    assert "Traceback" not in host.log.read_text()


def test_a_phone_gets_codes_but_neither_the_switch_nor_the_other_addresses(host):
    choose(host)
    assert "data-phones" in host.client.get("/").text
    with phone(host) as client:
        assert "data-phones" not in client.get("/").text
        shown = dialog(client, '/"><b>').text
        assert f'value="{host.url_at(WIFI)}/&#34;&gt;&lt;b&gt;"' in shown
        assert CABLE.ip not in shown and "close-wifi" not in shown
        assert client.delete(SWITCH).status_code == 403
        assert dialog(client, "/" + "a" * 300).status_code == 422
    assert is_open(host)


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Host": "citow.test"},
        {"Forwarded": "for=127.0.0.1"},
        {"Via": "1.1 proxy"},
        {"X-Real-IP": "127.0.0.1"},
        {"Host": "other.test", "Origin": "http://other.test", "Sec-Fetch-Site": "same-origin"},
        {"Host": "localhost.other.test"},
        {"Origin": "https://citow.test", "Sec-Fetch-Site": "same-origin"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_neither_a_proxy_nor_another_site_can_open_it(host, headers):
    assert choose(host, headers=headers).status_code == 403
    assert not is_open(host)


@pytest.mark.parametrize(
    ("client", "version", "is_own"),
    [("::1", "1.1", True), ("192.168.1.9", "1.1", False), ("127.0.0.1", "1.0", False)],
)
def test_naming_localhost_is_not_enough(client, version, is_own):
    scope = {"type": "http", "client": (client, 1), "http_version": version}
    assert is_own_browser(Request(scope | {"headers": [(b"host", b"localhost:8642")]})) == is_own


def test_an_address_that_cannot_be_used_is_refused_and_the_open_one_stays(host):
    choose(host)
    assert choose(host, network.Address("127.0.0.9", "")).json()["code"] == "no-such-address"
    with socket.create_server((CABLE.ip, host.port)):
        assert f"{CABLE.ip}:{host.port}" in choose(host, CABLE).json()["detail"]
    assert is_open(host)


def test_the_choice_outlasts_a_restart_on_the_same_network_only(host):
    def restart(*addresses):
        host.stop()
        host.start(addresses)
        return [address for address in (WIFI, CABLE) if is_open(host, address)]

    choose(host)
    assert restart(CABLE) == []
    assert restart(CABLE, WIFI) == [WIFI]
    host.client.delete(SWITCH)
    assert restart(WIFI, CABLE) == []


def test_a_server_on_every_interface_is_open_already_and_stays_so(tmp_path, monkeypatch):
    class Everywhere:
        def getsockname(self):
            return "0.0.0.0", 8642

    server = WifiServer(uvicorn.Config(None, log_config=None), Everywhere(), tmp_path / "wifi")
    assert server.open_address([WIFI, CABLE]) == WIFI.ip
    assert server.open_address([]) is None
    with pytest.raises(Conflict, match="always-open"):
        asyncio.run(server.close())
    monkeypatch.setattr(network, "addresses", lambda: [WIFI, CABLE])
    asyncio.run(server.open(CABLE.ip))
    assert server.open_address([WIFI, CABLE]) == CABLE.ip
    assert list(tmp_path.iterdir()) == []
