"""How long opening a game takes with 100 games stored, and with 10,000.

python benchmarks/load_stored_games.py
"""

import random
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import httpx
from load import GODS, serving

from citow.content import builtin
from citow.server.model import new_game_id
from citow.server.store import PackedGame
from citow.server.store.database import open_database
from citow.server.tables.service import Tables

SIZES = (100, 10_000)
VERSIONS = 3
# No game is opened twice, so that none comes from the server's memory.
OPENINGS = 100


def fill(url: str, count: int) -> tuple[list[str], str]:
    """Stores copies of one short game. Returns their ids, and a token that opens them all."""
    with closing(open_database(url)) as database:
        tables = Tables(database, builtin())
        new = tables.create(dict.fromkeys(GODS, "human"))
        table, store = tables.reader(new.id).table, tables.store
        while table.version < VERSIONS:
            mover = tables.reader(new.id, new.tokens[str(table.to_move)])
            table = tables.play_for(table, str(tables.view(mover).moves[0]))
        entries = store.entries(table, 1, VERSIONS)
        history = [(entry, store.state(new.id, entry.version)) for entry in entries]
        ids = [new_game_id() for _ in range(count - 1)]
        with store.changing(new.id) as change:
            for game_id in ids:
                change.add_game(PackedGame.of(replace(table, id=game_id), tables.content, history))
    return [new.id, *ids], new.tokens[GODS[0]]


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        servers = {}
        for size in SIZES:
            database = f"sqlite:///{folder}/{size}.db"
            ids, token = fill(database, size)
            url, _ = stack.enter_context(serving(database))
            seat = {"Authorization": f"Bearer {token}"}
            client = httpx.Client(base_url=url, headers=seat, timeout=60, trust_env=False)
            servers[size] = stack.enter_context(client), random.sample(ids, OPENINGS)

        # By turns, so that whatever else the machine does weighs on both alike.
        times: dict[int, list[float]] = {size: [] for size in SIZES}
        for opening in range(OPENINGS):
            for size, (client, ids) in servers.items():
                started = time.perf_counter()
                client.get(f"/api/games/{ids[opening]}").raise_for_status()
                times[size].append(time.perf_counter() - started)
    for size, taken in times.items():
        print(f"{size:>6} games stored: median {statistics.median(taken) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
