"""Real server processes, and a way to play on them."""

import json
import multiprocessing
import os
import random
import socket
import time
from contextlib import contextmanager
from functools import cached_property

import httpx

from citow import cli
from citow.content import builtin
from citow.server.store.database import open_database
from citow.server.tables.service import Tables

PATIENCE = 60
THREE = ("khorne", "nurgle", "tzeentch")
HUMANS = dict.fromkeys(THREE, "human")
SOLO = {"khorne": "human", "nurgle": "random", "tzeentch": "random"}

# Servers are forked from one process that has already done most of a start.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["tests.warm_server"])


def eventually(condition):
    """The first true value of `condition()`. The deadline is only there to end a failing test."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def serve(arguments, log):
    with log.open("ab") as file:
        for output in (1, 2):
            os.dup2(file.fileno(), output)
    cli.app(arguments)


class Server:
    """`citow serve` on a port and a database that outlast its restarts."""

    def __init__(self, folder, flags=(), database=None):
        self.folder = folder
        self.flags = list(flags)
        self.database = database or f"sqlite:///{folder / 'games.db'}"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "server.log"
        self.client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        self.process = None

    @cached_property
    def tables(self):
        """The service on the same database, for preparing and inspecting games."""
        return Tables(open_database(self.database), builtin())

    def start(self, run=serve):
        arguments = ["serve", "--no-browser", "--port", self.port, "--database", self.database]
        arguments = [str(each) for each in arguments + self.flags]
        self.process = PROCESSES.Process(target=run, args=(arguments, self.log))
        self.process.start()
        eventually(self._is_up)
        return self

    def stop(self):
        self.process.terminate()
        eventually(lambda: not self.process.is_alive())

    def kill(self):
        self.process.kill()
        self.process.join()

    def close(self):
        self.client.close()
        self.kill()
        if "tables" in vars(self):
            self.tables.store.database.close()

    def _is_up(self):
        assert self.process.is_alive(), self.log.read_text()
        try:
            return self.client.get("/healthz").is_success
        except httpx.TransportError:
            return False


class Match:
    """One game, played through the API. `who` is a god, "host", "invitation" or None."""

    def __init__(self, client, seats=HUMANS, **body):
        answer = client.post("/api/games", json={"seats": seats, **body})
        assert answer.status_code == 201, answer.text
        new = answer.json()
        self.client = client
        self.id = new["id"]
        self.tokens = new["tokens"] | {"host": new["host"], "invitation": new["invitation"]}
        self.random = random.Random(0)

    def request(self, method, path="", who=None, headers=None, **more):
        headers = bearer(self.tokens.get(who, who)) | (headers or {})
        return self.client.request(method, f"/api/games/{self.id}{path}", headers=headers, **more)

    def post(self, path, who=None, **body):
        return self.request("POST", path, who, json=body)

    def get(self, path, who=None, **query):
        return self.request("GET", path, who, params=query).raise_for_status().json()

    def view(self, who=None, **query):
        return self.get("", who, **query)

    def turn(self):
        """The view of the next human to move, or the last view, once the bots are through."""

        def ready():
            view = self.view()
            if view["result"]:
                return view
            view = self.view(view["to_move"]) if view["to_move"] in self.tokens else view
            return view["moves"] and view

        return eventually(ready)

    def move(self, view, move=None):
        move = move or self.random.choice(view["moves"])
        return self.post("/moves", view["god"], version=view["version"], move=move)

    def step(self):
        return self.move(self.turn()).raise_for_status().json()

    def finish(self):
        while not (view := self.turn())["result"]:
            self.move(view).raise_for_status()
        return view

    @contextmanager
    def stream(self, headers=None, **query):
        """An iterator of (event, id, data)."""
        path = f"/api/games/{self.id}/stream"
        with self.client.stream("GET", path, params=query, headers=headers) as answer:
            yield _messages(answer.raise_for_status().iter_lines())


def _messages(lines):
    fields = {}
    deadline = time.monotonic() + PATIENCE
    for line in lines:
        # Pings keep the connection from ever timing out.
        assert time.monotonic() < deadline, "no message came"
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield fields["event"], fields.get("id"), json.loads(fields.pop("data"))
            deadline = time.monotonic() + PATIENCE
