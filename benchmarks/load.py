"""Many tables at once on a server of its own, on loopback. Linux only, for the memory figure.

    python benchmarks/load.py [--tables 200] [--seconds 60] [--fetch view]

Each table has four human seats, each with its stream open, and moves every five seconds. A move
has arrived when the last seat has its message and whatever --fetch has it ask for next.
"""

import argparse
import asyncio
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import aiohttp

GODS = ("khorne", "nurgle", "tzeentch", "slaanesh")
PACE = 5.0
FETCH = {
    "nothing": [],
    "view": ["/api/games/{id}"],
    "page": [
        "/parts/games/{id}/scene?after={previous}&beats=true",
        "/parts/games/{id}/{version}/marks",
    ],
}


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


class Table:
    def __init__(self, session: aiohttp.ClientSession, game: Any, fetch: list[str]) -> None:
        self.session, self.fetch = session, fetch
        self.id, self.tokens = game["id"], game["tokens"]
        self.path = f"/api/games/{self.id}"
        self.arrivals: asyncio.Queue[Any] = asyncio.Queue()

    def as_seat(self, god: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.tokens[god]}"}

    async def watch(self, god: str) -> None:
        async with self.session.get(f"{self.path}/stream") as stream:
            async for line in stream.content:
                if line.startswith(b"data:"):
                    entry = json.loads(line[5:])
                    version = entry["version"]
                    for route in self.fetch:
                        path = route.format(id=self.id, version=version, previous=version - 1)
                        async with self.session.get(path, headers=self.as_seat(god)) as answer:
                            await answer.read()
                    self.arrivals.put_nowait(entry)

    async def arrival(self) -> Any:
        async with asyncio.timeout(30):
            return [await self.arrivals.get() for _ in GODS][-1]

    async def play(self, entry: Any, until: float, delays: list[float]) -> None:
        due = time.perf_counter() + random.uniform(0, PACE)
        while (god := entry["to_move"]) and max(due, time.perf_counter()) < until:
            await asyncio.sleep(due - time.perf_counter())
            async with self.session.get(self.path, headers=self.as_seat(god)) as answer:
                view = await answer.json()
            body = {"version": view["version"], "move": random.choice(view["moves"])}
            sent = time.perf_counter()
            moves = f"{self.path}/moves"
            async with self.session.post(moves, json=body, headers=self.as_seat(god)) as answer:
                await answer.read()
            entry = await self.arrival()
            delays.append(time.perf_counter() - sent)
            due += PACE


async def measure(url: str, count: int, seconds: float, fetch: list[str]) -> None:
    async with aiohttp.ClientSession(
        url,
        # Shorter than the server's, so that no request is sent down a closing connection.
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=2),
        timeout=aiohttp.ClientTimeout(sock_read=60),
        raise_for_status=True,
    ) as session:
        tables, watchers, starts = [], [], []
        for _ in range(count):
            body = {"seats": dict.fromkeys(GODS, "human")}
            async with session.post("/api/games", json=body) as answer:
                tables.append(Table(session, await answer.json(), fetch))
            watchers += [asyncio.create_task(tables[-1].watch(god)) for god in GODS]
            starts.append(await tables[-1].arrival())

        delays: list[float] = []
        until = time.perf_counter() + seconds
        games = (
            each.play(start, until, delays) for each, start in zip(tables, starts, strict=True)
        )
        failures = await asyncio.gather(*games, return_exceptions=True)
        errors = Counter(type(failure).__name__ for failure in failures if failure)
        errors.update("stream ended" for watcher in watchers if not watcher.cancel())

    cuts = [cut * 1000 for cut in statistics.quantiles(delays, n=100, method="inclusive")]
    print(f"{len(delays)} moves at {count} tables; errors: {dict(errors) or 'none'}")
    print(f"to all seats: median {cuts[49]:.0f} ms, 95% {cuts[94]:.0f} ms, 99% {cuts[98]:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--fetch", choices=FETCH, default="nothing")
    parser.add_argument("--database", help="by default, SQLite in a temporary folder")
    given = parser.parse_args()
    print(f"{os.cpu_count()} cores; load average before the run {os.getloadavg()[0]:.1f}")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(given.database or f"sqlite:///{folder}/games.db") as (url, pid),
    ):
        asyncio.run(measure(url, given.tables, given.seconds, FETCH[given.fetch]))
        [peak] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15]))
    cpu = ticks / os.sysconf("SC_CLK_TCK")
    print(f"server: peak memory {int(peak) / 1024:.0f} MB, {cpu:.0f} s of CPU in all")


if __name__ == "__main__":
    main()
