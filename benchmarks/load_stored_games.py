"""How long each page takes with 100 games and 10 players stored, and with 10,000 and 1,000.

    python benchmarks/load_stored_games.py [--database URL URL]

Every ten players are a club with a season and a hundred games, of which 80 have ended. So a player
has as much to see on either server, and only what the others have stored differs.
"""

import argparse
import random
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from datetime import date, timedelta

import httpx
from load import GODS, HUMANS, serving

from citow.content import builtin
from citow.server.clubs.model import Club, Member, Season
from citow.server.model import Outcome, Player, Reader, new_id
from citow.server.store import PackedGame, Transaction
from citow.server.store.clubs import record_result
from citow.server.store.database import open_database
from citow.server.tables.service import Tables

CLUBS = (1, 100)
MEMBERS, GAMES, RUNNING = 10, 100, 20
VERSIONS = 3
REQUESTS = 100
PAGES = (
    "/",
    "/parts/games",
    "/api/player/games",
    "/me",
    "/parts/devices",
    "/api/player/data",
    "/games/{game}",
    "/parts/games/{game}/update",
    "/api/games/{game}",
    "/games/{game}/replay",
    "/join/{game}",
    "/parts/clubs",
    "/clubs/{club}",
    "/parts/clubs/{club}/tables",
    "/parts/clubs/{club}/season",
    "/parts/clubs/{club}/past",
    "/parts/clubs/{club}/members",
    "/api/clubs/{club}/seasons/{season}/standings.csv",
)


@dataclass(frozen=True)
class Visit:
    """A running game, and the key of one of its players."""

    key: str
    game: str
    club: str
    season: str


def short_game() -> PackedGame:
    with closing(open_database("sqlite://")) as database:
        tables = Tables(database, builtin())
        table = tables.reader(tables.create(HUMANS).id).table
        while table.version < VERSIONS:
            table = tables.play_for(table, tables.view(Reader(table, table.to_move)).moves[0].text)
        return tables.store.packed(table)


def add_club(tables: Tables, game: PackedGame) -> list[Visit]:
    keys = dict(tables.players.add(f"Player {number}") for number in range(MEMBERS))
    founder, *others = (Member(new_id(), player.id, time.time()) for player in keys)
    club, today = Club(new_id(), "Club"), date.today()
    season = Season(new_id(), "Season", today, today + timedelta(weeks=13), len(GODS), None)
    tables.clubs.add(club, founder)
    visits, chance = [], random.Random(1)
    with tables.clubs.editing(club.id) as edit:
        for part in (*others, season):
            edit.put(part)
        for number in range(GAMES):
            seated: list[Player] = chance.sample(list(keys), len(GODS))
            table = replace(game.table, id=new_id(), club=club.id, season=season.id)
            for god, player in zip(GODS, seated, strict=True):
                table = table.with_seat(god, player=player.id, name=player.name)
            if number < RUNNING:
                visits.append(Visit(keys[seated[0]], table.id, club.id, season.id))
            else:  # only lists read these, so the result need not fit the moves
                table = replace(table, to_move=None, result=Outcome("dial", GODS[:1]))
            rows = [row | {"game_id": table.id} for row in game.rows]
            change = Transaction(tables.store.database, edit.connection, table.id)
            change.add_game(replace(game, table=table, rows=rows))
            if table.result:
                record_result(edit.connection, table, {god: chance.randrange(50) for god in GODS})
    return visits


def fill(url: str, clubs: int, game: PackedGame) -> list[Visit]:
    """The visits are to one club, so that both servers have as much of them in memory."""
    with closing(open_database(url)) as database:
        tables = Tables(database, builtin())
        return [add_club(tables, game) for _ in range(clubs)][clubs // 2]


def milliseconds(client: httpx.Client, page: str, visit: Visit) -> float:
    started = time.perf_counter()
    answer = client.get(
        page.format(**vars(visit)), headers={"Authorization": f"Bearer {visit.key}"}
    )
    answer.raise_for_status()
    return (time.perf_counter() - started) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", nargs=2, metavar="URL", help="two empty ones; else SQLite")
    given, game = parser.parse_args().database, short_game()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        databases = given or [f"sqlite:///{folder}/{clubs}.db" for clubs in CLUBS]
        servers = []
        for clubs, database in zip(CLUBS, databases, strict=True):
            visits = fill(database, clubs, game)
            url, _ = stack.enter_context(serving(database))
            client = stack.enter_context(httpx.Client(base_url=url, timeout=60, trust_env=False))
            servers.append((client, visits))

        print(f"{'Median, in ms':<50}" + "".join(f"{GAMES * clubs:>8}" for clubs in CLUBS))
        for page in PAGES:
            # By turns, so that whatever else the machine does weighs on both alike.
            turns = [
                [milliseconds(client, page, visits[n % RUNNING]) for client, visits in servers]
                for n in range(REQUESTS)
            ]
            medians = (statistics.median(times) for times in zip(*turns, strict=True))
            print(f"{page:<50}" + "".join(f"{median:>8.1f}" for median in medians), flush=True)


if __name__ == "__main__":
    main()
