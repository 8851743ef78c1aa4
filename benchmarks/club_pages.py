"""How long a club's pages take with 100 games and 20 players stored, and with 10,000 and 1,000.

python benchmarks/club_pages.py

The club's running season has 100 games in both. In the larger database, half of the other games
are in its earlier season, and half in 49 other clubs.
"""

import random
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date, timedelta

import httpx
from load import GODS, serving

from citow.content import builtin
from citow.server.clubs import membership, seasons
from citow.server.clubs.model import Season
from citow.server.model import Outcome, new_id
from citow.server.store.database import open_database
from citow.server.tables.service import Tables

MEMBERS = 20
SEASON_GAMES = 100
REQUESTS = 40
PAGES = ("tables", "season", "past", "members", "settings")


def add_club(tables: Tables, games_by_season: list[int]) -> tuple[str, str, str]:
    """Returns its id, its organiser's key, and a game of its last season, which is running."""
    players = [tables.players.add(f"Player {number}") for number in range(MEMBERS)]
    (founder, key), store = players[0], tables.clubs
    club_id, invitation = membership.found(store, founder, "Club")
    for player, _ in players:
        membership.join(store, club_id, player, invitation)
    model = tables.store.packed(tables.reader(tables.create(dict.fromkeys(GODS, "human")).id).table)
    for age, count in reversed(list(enumerate(reversed(games_by_season)))):
        day = date.today() - timedelta(days=age)
        season = Season(new_id(), "Season", day, day, len(GODS), None)
        seasons.put(store, store.club(club_id).visited_by(founder.id), season)
        with tables.store.changing(model.table.id) as change:
            for _ in range(count):
                table = replace(model.table, id=new_id(), club=club_id, season=season.id)
                table = replace(table, result=Outcome("dial", (GODS[0],)), updated_at=time.time())
                for god, (player, _key) in zip(GODS, random.sample(players, 4), strict=True):
                    table = table.with_player(god, player.id)
                rows = [row | {"game_id": table.id} for row in model.rows]
                change.add_game(replace(model, table=table, rows=rows))
                change.record_result(table, {god: random.randrange(50) for god in GODS})
    return club_id, key, table.id


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        servers = []
        for earlier, others in ((0, 0), (5000, 49)):
            url = f"sqlite:///{folder}/{others}.db"
            with closing(open_database(url)) as database:
                tables = Tables(database, builtin())
                for _ in range(others):
                    add_club(tables, [SEASON_GAMES])
                club_id, key, game_id = add_club(tables, [earlier, SEASON_GAMES])
            address, _ = stack.enter_context(serving(url))
            headers = {"Authorization": f"Bearer {key}"}
            client = httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False)
            paths = {page: f"/parts/clubs/{club_id}/{page}" for page in PAGES}
            servers.append((stack.enter_context(client), paths | {"game": f"/api/games/{game_id}"}))

        for page in (*PAGES, "game"):
            # By turns, so that whatever else the machine does weighs on both alike.
            times: list[list[float]] = [[], []]
            for _ in range(REQUESTS):
                for taken, (client, paths) in zip(times, servers, strict=True):
                    started = time.perf_counter()
                    client.get(paths[page]).raise_for_status()
                    taken.append(time.perf_counter() - started)
            small, large = (statistics.median(taken) * 1000 for taken in times)
            print(f"{page:<9} {small:5.1f} ms with 100 games, {large:5.1f} ms with 10,000")


if __name__ == "__main__":
    main()
