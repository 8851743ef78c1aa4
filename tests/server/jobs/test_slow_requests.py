import asyncio
import json
import os
import threading

import pytest
from fastapi.testclient import TestClient

from citow.server.app import create_app
from citow.server.jobs import slow_requests
from citow.server.jobs.slow_requests import NICENESS, SlowRequests
from tests.server.sitting import Sitting, refused
from tests.servers import PATIENCE, THREE, eventually

KISLEV = {"khorne": {"warrior": 1}, "nurgle": {"cultist": 1}}
BATTLE = json.dumps({"gods": list(THREE), "phases": ["battle"], "kislev": KISLEV})


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def test_a_worker_of_low_priority_answers_as_this_process_would(tables, client):
    game = Sitting(tables).finish().id
    slow = SlowRequests(tables.store, workers=1)
    export = client.get(f"/api/games/{game}/export").content
    asked = [
        ("GET", f"/games/{game}/review", {}),
        ("GET", f"/api/games/{game}/export", {}),
        ("GET", f"/rules/cards?game={game}", {}),
        ("GET", "/parts/rules/search?q=ruin", {}),
        ("POST", "/parts/referee", {"json": {"position": BATTLE, "focus": {"pane": "odds"}}}),
        ("POST", "/api/imports", {"json": {"format": 7}}),
    ]
    with TestClient(create_app(tables, slow=slow)) as served:
        for method, path, body in asked:
            here, there = (one.request(method, path, **body) for one in (client, served))
            assert (there.status_code, there.text) == (here.status_code, here.text)
            assert there.status_code == (422 if "imports" in path else 200)
        copy = served.post("/api/imports", content=export).json()["id"]
        assert client.get(f"/api/games/{copy}/export").content == export
        assert asyncio.run(slow.run(os.nice, 0)) == min(19, os.nice(0) + NICENESS)
        with refused("busy"):
            asyncio.run(slow.run(os._exit, 1))
        assert asyncio.run(slow.run(abs, -1)) == 1


def test_a_full_queue_refuses_slow_requests_and_no_others(tables, monkeypatch):
    monkeypatch.setattr(slow_requests, "MOST_WAITING", 1)
    slow, begun, let_go = SlowRequests(tables.store), threading.Event(), threading.Event()
    hold = slow.run(lambda: begun.set() or let_go.wait(PATIENCE))
    with TestClient(create_app(tables, slow=slow)) as client:
        client.get("/rules/gods").raise_for_status()
        threading.Thread(target=asyncio.run, args=(hold,)).start()
        assert begun.wait(PATIENCE)
        answer = client.post("/parts/referee", json={})
        assert (answer.status_code, answer.json()["code"]) == (503, "busy")
        page = client.get("/rules/cards")
        assert page.status_code == 503 and "too busy" in page.text
        for path in (f"/api/games/{Sitting(tables).id}", "/rules/gods"):
            assert client.get(path).status_code == 200
        let_go.set()
        eventually(lambda: client.post("/parts/referee", json={}).status_code == 200)
