"""What other people's browsers and machines need of the server."""

import mimetypes

import pytest

from citow.server.pages import MEDIA_TYPES
from citow.server.pages.rendering import ROOT
from tests.servers import Match


def test_files_have_their_own_types_whatever_the_system_calls_them(client, monkeypatch):
    mimetypes.init()
    for suffix in MEDIA_TYPES:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("table.js")[0] == "text/plain"
    for path, kind in {
        "/static/table/table.js": "text/javascript",
        "/sw.js": "text/javascript",
        "/static/base.css": "text/css",
        "/static/art/sprites.svg": "image/svg+xml",
    }.items():
        assert client.get(path).headers["Content-Type"].startswith(kind)
    assert {file.suffix for file in ROOT.glob("*/static/**/*.*")} == set(MEDIA_TYPES)


@pytest.mark.parametrize("path", ["/", "/healthz", "/new", "/api/games/{id}", "/games/unknown"])
def test_head_answers_as_get_does_without_the_body(server, path):
    path = path.format(id=Match(server.client).id)
    head, get = server.client.head(path), server.client.get(path)
    assert (head.status_code, head.content) == (get.status_code, b"")
    assert head.headers["Content-Type"] == get.headers["Content-Type"]


def test_head_opens_no_stream(server):
    assert Match(server.client).request("HEAD", "/stream").status_code in (404, 405)


def test_the_site_can_be_put_on_a_home_screen_in_the_chosen_language(client):
    assert client.put("/parts/language/de").status_code == 422
    client.put("/parts/language/hu").raise_for_status()
    assert 'rel="manifest" href="/manifest.webmanifest"' in client.get("/new").text
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["short_name"], manifest["display"]) == ("Káosz", "standalone")
    assert {client.get(icon["src"]).content[:4] for icon in manifest["icons"]} == {b"\x89PNG"}


def test_the_copy_of_the_keys_goes_to_no_script_no_other_site_and_no_other_port(client):
    keys, site = {"keys": "ab/khorne=c-d&host=e_f|12/nurgle=g"}, "https://testserver"
    cookie = client.put(f"{site}/parts/keys", json=keys).headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "Secure", "SameSite=strict", "Path=/parts/keys"} < set(cookie)
    assert client.post(f"{site}/parts/keys").json() == keys
    assert client.post(f"{site}:8443/parts/keys").json() == {"keys": ""}
    elsewhere = {"Sec-Fetch-Site": "same-site"}
    assert client.post(f"{site}/parts/keys", headers=elsewhere).status_code == 403
    for bad in ("a; Path=/", "a" * 4000):
        assert client.put(f"{site}/parts/keys", json={"keys": bad}).status_code == 422
