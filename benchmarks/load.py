"""Many tables at once on a server of its own, on loopback. Linux only, for the server's figures.

    python benchmarks/load.py [--tables 200] [--seconds 60] [--analysis] [--test] [--fetch view]

Each table has four human seats, starts at a random point of a random game and moves every five
seconds. Each seat asks for what the table's scripts do, with Chromium's headers. A move has
arrived when the last seat has the update of its page.
"""

import argparse
import asyncio
import html
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

import aiohttp
import psutil

from citow import Game
from citow.content import builtin
from citow.content.ids import REGIONS
from citow.game import state_of
from citow.server.jobs.workers import NICEST
from citow.server.model import NewTable, Reader
from citow.server.store.database import open_database
from citow.server.store.trials import MOST_GAMES
from citow.server.tables.service import Tables

GODS = ("khorne", "nurgle", "tzeentch", "slaanesh")
HUMANS = dict.fromkeys(GODS, "human")
PACE = 5.0
TEST_POLL = 2.0
TEST_SPELL = 3.1  # no divisor of the pace, so that each table moves in both kinds of spell
CHROMIUM = {
    "Connection": "keep-alive",
    "sec-ch-ua-platform": '"Linux"',
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Safari/537.36",
    "sec-ch-ua": '"Chromium";v="140", "Not=A?Brand";v="24", "Google Chrome";v="140"',
    "sec-ch-ua-mobile": "?0",
    "Accept": "*/*",
    "Sec-Fetch-Site": "same-origin",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Dest": "empty",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9",
}
MOVE = re.compile(r'data-move="([^"]*)"')
MOVE_TO_A_REGION = re.compile(r'data-move="([^"]*)"\s*data-target="\[data-region=[^ "]*\]"')


@contextmanager
def serving(database: str) -> Iterator[tuple[str, int]]:
    """The address and process id of a new server."""
    command = [sys.executable, "-m", "citow", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen([*command, "--database", database], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().decode().split()[2], server.pid
        finally:
            server.terminate()


def cpu_seconds(pid: int) -> float:
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def game_under_way(tables: Tables, seed: int, moves_left: int) -> NewTable:
    game, chance, positions = Game.new(GODS, seed=seed), random.Random(seed), []
    while game.result is None:
        positions.append(game.copy())
        game.play(chance.choice(game.legal_moves()))
    return tables.create(HUMANS, game=state_of(chance.choice(positions[:-moves_left] or positions)))


def finished_game(tables: Tables) -> str:
    table = tables.reader(tables.create(HUMANS).id).table
    while not table.result:
        moves = tables.view(Reader(table, table.to_move)).moves
        table = tables.play_for(table, random.choice(moves).text)
    return table.id


class Client:
    """Counts the bytes of HTTP in both directions, headers included."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self.session = session
        self.bytes = 0

    async def ask(self, path: str, headers: dict[str, str], body: Any = None, **query: Any) -> Any:
        method, data = ("POST", json.dumps(body)) if body else ("GET", "")
        if body:
            headers = headers | {"Content-Type": "application/json"}
        asking = self.session.request(
            method, path, params=query, headers=headers, data=data or None
        )
        async with asking as answer:
            content = await answer.read()
        lines = [*answer.request_info.headers.items(), *answer.raw_headers]
        self.bytes += len(f"{method} {answer.url.raw_path_qs} HTTP/1.1\r\n\r\n{data}")
        self.bytes += len(f"HTTP/1.1 {answer.status} {answer.reason}\r\n\r\n") + len(content)
        self.bytes += sum(len(name) + len(value) + len(": \r\n") for name, value in lines)
        if answer.headers.get("Content-Encoding") == "gzip":
            content = zlib.decompress(content, wbits=31)
        return json.loads(content) if answer.content_type == "application/json" else content


class Table:
    def __init__(self, client: Client, game: NewTable, fetch: str) -> None:
        self.client, self.fetch = client, fetch
        self.api, self.parts = f"/api/games/{game.id}", f"/parts/games/{game.id}"
        self.seats = {god: {"Authorization": f"Bearer {game.tokens[god]}"} for god in GODS}
        self.prompts: dict[str, str] = {}
        self.arrivals: asyncio.Queue[Any] = asyncio.Queue()

    async def watch(self, god: str) -> None:
        ask, seat, digests = self.client.ask, self.seats[god], ""
        async with self.client.session.get(f"{self.api}/stream") as stream:
            async for line in stream.content:
                # A blank line ends a message, and with it an HTTP chunk.
                self.client.bytes += len(line) + (0 if line.strip() else len("1ff\r\n\r\n"))
                if not line.startswith(b"data:"):
                    continue
                entry = json.loads(line[5:])
                if self.fetch == "page":
                    after = entry["version"] - 1
                    query = {"animate": str(after > 0), "digests": digests, "lesson": 0}
                    update = await ask(f"{self.parts}/update", seat, after=after, held=god, **query)
                    digests = update["digests"]
                    self.prompts[god] = update["parts"].get("prompt") or self.prompts[god]
                elif self.fetch == "view":
                    await ask(self.api, seat)
                self.arrivals.put_nowait(entry)

    async def arrival(self) -> Any:
        async with asyncio.timeout(30):
            return [await self.arrivals.get() for _ in GODS][-1]

    async def pick(self, god: str, version: int) -> str:
        """A page that lights up regions to choose from asks what each would gain."""
        if self.fetch != "page":
            return random.choice((await self.client.ask(self.api, self.seats[god]))["moves"])
        steps = self.prompts[god].split("data-step=")
        move, step = random.choice([(one, step) for step in steps for one in MOVE.findall(step)])
        if lit := [html.unescape(one) for one in MOVE_TO_A_REGION.findall(step)]:
            await self.client.ask(f"{self.parts}/{version}/gains", self.seats[god], move=lit)
        return html.unescape(move)

    async def play(self, entry: Any, until: float, delays: list[float]) -> None:
        due = time.perf_counter() + random.uniform(0, PACE)
        while (god := entry["to_move"]) and max(due, time.perf_counter()) < until:
            await asyncio.sleep(due - time.perf_counter())
            body = {"version": entry["version"], "move": await self.pick(god, entry["version"])}
            headers = self.seats[god] | {"Prefer": "return=minimal"}
            sent = time.perf_counter()
            await self.client.ask(f"{self.api}/moves", headers, body)
            entry = await self.arrival()
            delays.append(time.perf_counter() - sent)
            due += PACE


async def ask_for_reviews(client: Client, games: list[str], answered: Counter[str]) -> None:
    for game in games:
        await client.ask(f"/games/{game}/review", {})
        answered["reviews"] += 1
    raise LookupError("the finished games ran out: raise --finished")


async def ask_for_odds(client: Client, answered: Counter[str]) -> None:
    def army() -> dict[str, int]:
        return {"cultist": random.randint(0, 2), "warrior": 1}

    while True:
        battles = {at: {god: army() for god in GODS[:3]} for at in random.sample(REGIONS, 2)}
        position = json.dumps({"gods": GODS, "phases": ["battle"], **battles})
        await client.ask("/parts/referee", {}, {"position": position, "focus": {"pane": "odds"}})
        answered["odds"] += 1


async def start_test(client: Client) -> str:
    """Of the workshop, and longer than any run. Returns the address of its progress."""
    mine = await client.ask("/api/sets", {}, {"content": 'name = "Mine"\ngods.khorne.power = 8'})
    set_up = {"sets": [mine["id"]], "gods": GODS, "games": MOST_GAMES}
    return f"/parts/trials/{(await client.ask('/parts/trials', {}, set_up))['id']}"


async def watch_test(client: Client, path: str, answered: Counter[str]) -> None:
    while True:
        await asyncio.sleep(TEST_POLL)
        if page := await client.ask(path, {}, played=answered["played"]):
            answered["played"] = int(re.findall(rb'data-played="(\d+)"', page)[0])


async def pause_by_turns(pid: int, delays: list[float], spells: dict[str, list[float]]) -> None:
    """Sorts the moves by whether the test's worker ran, so that other load falls on both alike."""
    server, workers = psutil.Process(pid), []
    while not workers:
        await asyncio.sleep(TEST_SPELL)
        workers = [child for child in server.children() if child.nice() == NICEST]
    [worker] = workers
    try:
        for spell, begin in cycle({"running": worker.resume, "paused": worker.suspend}.items()):
            begin()
            before = len(delays)
            await asyncio.sleep(TEST_SPELL)
            spells.setdefault(spell, []).extend(delays[before:])
    finally:
        worker.resume()


def spread(delays: list[float]) -> str:
    cuts = [cut * 1000 for cut in statistics.quantiles(delays, n=100, method="inclusive")]
    return f"median {cuts[49]:.0f} ms, 95% {cuts[94]:.0f} ms, 99% {cuts[98]:.0f} ms"


async def measure(
    url: str, pid: int, games: list[NewTable], finished: list[str], given: argparse.Namespace
) -> None:
    async with aiohttp.ClientSession(
        url,
        # Shorter than the server's, so that no request is sent down a closing connection.
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=60),
        timeout=aiohttp.ClientTimeout(sock_read=60),
        headers=CHROMIUM,
        auto_decompress=False,
        raise_for_status=True,
    ) as session:
        client, answered = Client(session), Counter[str]()
        tables, endless, starts = [Table(client, game, given.fetch) for game in games], [], []
        for table in tables:
            endless += [asyncio.create_task(table.watch(god)) for god in GODS]
            starts.append(await table.arrival())
        if finished:
            endless.append(
                asyncio.create_task(ask_for_reviews(Client(session), finished, answered))
            )
            endless.append(asyncio.create_task(ask_for_odds(Client(session), answered)))

        delays: list[float] = []
        spells: dict[str, list[float]] = {}
        if given.test:
            test = await start_test(Client(session))
            endless.append(asyncio.create_task(watch_test(Client(session), test, answered)))
            endless.append(asyncio.create_task(pause_by_turns(pid, delays, spells)))
        client.bytes, cpu, until = 0, cpu_seconds(pid), time.perf_counter() + given.seconds
        plays = (one.play(start, until, delays) for one, start in zip(tables, starts, strict=True))
        failures = await asyncio.gather(*plays, return_exceptions=True)
        cpu = cpu_seconds(pid) - cpu
        failures += [task.exception() or "stream ended" for task in endless if not task.cancel()]

    errors, moves = Counter(repr(failure)[:80] for failure in failures if failure), len(delays)
    print(f"{moves} moves at {len(games)} tables; errors: {dict(errors) or 'none'}")
    print(f"to all seats: {spread(delays)}")
    for spell, some in spells.items():
        print(f"{len(some)} moves with the test {spell}: {spread(some)}")
    print(f"on the wire: {client.bytes / moves / len(GODS) / 1000:.1f} kB for a seat and a move")
    [peak] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    print(f"server: {cpu / moves * 1000:.1f} ms of CPU a move, peak {int(peak) / 1024:.0f} MB")
    if finished:
        print(f"meanwhile: {answered['reviews']} reviews and {answered['odds']} tables of odds")
    if given.test:
        print(f"meanwhile: {answered['played']} pairs of games in a test")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--fetch", choices=("page", "view", "nothing"), default="page")
    parser.add_argument("--analysis", action="store_true", help="ask for reviews and odds nonstop")
    parser.add_argument("--test", action="store_true", help="run and pause a test by turns")
    parser.add_argument("--finished", type=int, default=250, help="games to review, once each")
    parser.add_argument("--database", help="by default, SQLite in a temporary folder")
    given = parser.parse_args()
    print(f"{os.cpu_count()} cores; load average before the run {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        address = given.database or f"sqlite:///{folder}/games.db"
        with closing(open_database(address)) as database:
            tables, moves = Tables(database, builtin()), int(given.seconds / PACE) + 1
            games = [game_under_way(tables, seed, moves) for seed in range(given.tables)]
            finished = [finished_game(tables) for _ in range(given.finished * given.analysis)]
        with serving(address) as (url, pid):
            asyncio.run(measure(url, pid, games, finished, given))


if __name__ == "__main__":
    main()
