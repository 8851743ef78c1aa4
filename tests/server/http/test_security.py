import re

import pytest

from citow.content.ids import GODS
from tests.servers import HUMANS, Match

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.mark.parametrize("path", ["/", "/healthz", "/api/games/none", "/static/none", "/sw.js"])
def test_every_answer_carries_the_strict_policy_and_sends_no_referrer(server, path):
    headers = server.client.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"


def test_a_view_is_never_cached(server):
    answer = Match(server.client).request("GET", who="khorne")
    assert answer.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://other.invalid"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "{url}"}, 201),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://proxy.invalid"}, 201),
    ],
)
def test_posts_from_other_sites_are_refused(server, headers, status):
    headers = {name: value.format(url=server.url) for name, value in headers.items()}
    answer = server.client.post("/api/games", json={"seats": HUMANS}, headers=headers)
    assert answer.status_code == status


def test_tokens_reach_neither_the_database_nor_the_log(start_server):
    server = start_server()
    match = Match(server.client, HUMANS | {"slaanesh": "open"})
    claimed = match.post("/seats/slaanesh/claim", "invitation", name="Bea")
    match.tokens["slaanesh"] = claimed.json()["token"]
    match.step()
    reissued = match.post("/seats/khorne/link", "host").json()["token"]
    assert match.request("GET", who="khorne").status_code == 403
    server.kill()

    tokens = [*match.tokens.values(), reissued]
    written = b"".join(path.read_bytes() for path in server.folder.iterdir())
    assert match.id.encode() in written
    assert [token for token in tokens if token.encode() in written] == []
    assert len(set(tokens)) == 7
    assert min(map(len, tokens)) >= 32


def test_names_and_chat_stay_text(server):
    match = Match(server.client, HUMANS | {"nurgle": "open"}, names={"khorne": MARKUP})
    match.post("/seats/nurgle/claim", "invitation", name=MARKUP)
    line = "'); DROP TABLE chat; -- {god} %s " + MARKUP
    match.post("/chat", "khorne", text=line)
    with match.stream(after=2) as stream:
        assert next(stream)[2]["text"] == line

    parts = f"/parts/games/{match.id}"
    pages = [server.client.get(path).text for path in (f"/join/{match.id}", f"{parts}/2/seats")]
    update = server.client.get(f"{parts}/update").json()
    for page in (*pages, update["log"], "".join(update["parts"].values())):
        assert "&lt;img" in page
        assert "<img src=x" not in page


def test_a_table_is_compressed_but_no_answer_with_a_token_is(server):
    new = server.client.post("/api/games", json={"seats": dict.fromkeys(GODS, "human")})
    assert "gzip" in new.request.headers["Accept-Encoding"]
    assert "Content-Encoding" not in new.headers
    drawn = server.client.get(f"/parts/games/{new.json()['id']}/update")
    assert drawn.headers["Content-Encoding"] == "gzip"


def test_a_drawing_is_kept_only_under_the_address_of_its_version(server):
    page = server.client.get(f"/games/{Match(server.client).id}").text
    address = re.search(r'href="(/static/art/sprites.svg\?v=\w+)#', page)[1]
    assert "immutable" in server.client.get(address).headers["Cache-Control"]
    for other in (f"{address}0", "/static/art/sprites.svg", "/static/table/table.js"):
        assert server.client.get(other).raise_for_status().headers["Cache-Control"] == "no-cache"
