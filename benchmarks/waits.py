"""Count how often a game of five waits for somebody, with and without orders given ahead.

Run from the repository's root: python -m benchmarks.waits [--games N] [--habit NAME]...

The `normal` bot plays each person, on the server's own service. docs/orders.md has the assumptions.
"""

import argparse
import statistics
from collections import Counter
from contextlib import closing
from typing import NamedTuple

from citow import Game
from citow.bots import Bot, make_bot
from citow.content import builtin
from citow.content.ids import GODS
from citow.game import state_of
from citow.server.model import Reader
from citow.server.orders import MOST_TURNS
from citow.server.store.database import open_database
from citow.server.tables.orders import upgrades_left
from citow.server.tables.service import Tables


class Habit(NamedTuple):
    turns: int = 0  # how many a player leaves in the queue
    unless_touched: bool = False
    has_standing_orders: bool = False


HABITS = {
    "none": Habit(),
    "one": Habit(1),
    "three-careful": Habit(3, unless_touched=True),
    "three-careful-standing": Habit(3, unless_touched=True, has_standing_orders=True),
    "round-standing": Habit(MOST_TURNS, has_standing_orders=True),
}
HITS = ("cultist", "warrior", "daemon", "peasant")


def leave_orders(tables: Tables, reader: Reader, bot: Bot, habit: Habit) -> None:
    """At the end of a visit. What is left of an earlier plan is thought through again."""
    book = tables.orders
    for turn in book.of(reader).turns:
        book.unqueue(reader, turn.number)
    if habit.has_standing_orders and not book.of(reader).hits:
        book.set_standing(reader, HITS, list(upgrades_left(tables.view(reader))))
    while (plan := book.plan(reader, orders := book.of(reader))).view.moves:
        if len(orders.turns) >= habit.turns and not plan.is_mid_turn:
            break
        book.queue(reader, reader.table.version, bot.choose(plan.view).text, habit.unless_touched)


def play(tables: Tables, seed: int, habit: Habit, counts: Counter[str]) -> int:
    """Returns the game's waits."""
    game_id = tables.create(dict.fromkeys(GODS, "human"), game=state_of(Game.new(GODS, seed))).id
    bots = {god: make_bot("normal", seed) for god in GODS}
    waits, present, live = 0, None, set()
    while not (table := tables.reader(game_id).table).result:
        reader = Reader(table, table.to_move)
        if reader.god != present:
            waits, present = waits + 1, reader.god
            counts["waits for a turn"] += tables.view(reader).prompt.kind == "turn"
        for cancelled in tables.orders.of(reader).cancelled:
            counts[f"cancelled: {cancelled.reason}"] += 1
        if tables.orders.of(reader).cancelled:
            tables.orders.dismiss(reader)
        live.add(table.version + 1)
        tables.play_for(table, bots[present].choose(tables.view(reader)).text)
        after = tables.reader(game_id).table
        if after.to_move not in (present, None) and habit != Habit():
            leave_orders(tables, Reader(after, present), bots[present], habit)
    compare_with_live(tables, Reader(table), live, counts)
    return waits


def compare_with_live(tables: Tables, end: Reader, live: set[int], counts: Counter[str]) -> None:
    """The bot breaks ties by lot, so it is also compared with itself."""
    first, second = (make_bot("normal", seed) for seed in (1, 2))
    for entry in tables.history(end, after=1):
        if entry.version not in live:
            view = tables.view(Reader(end.table, entry.god), entry.version - 1)
            kind = {"kill": "hits", "upgrade": "upgrades"}.get(view.moves[0].verb, "queued moves")
            chosen = first.choose(view).text
            counts[kind] += 1
            counts[f"{kind} that differ"] += chosen != entry.move
            counts[f"{kind} where two live choices differ"] += chosen != second.choose(view).text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="for each habit")
    parser.add_argument("--habit", action="append", choices=HABITS)
    given = parser.parse_args()
    for name in given.habit or HABITS:
        counts: Counter[str] = Counter()
        with closing(open_database("sqlite://")) as database:
            tables = Tables(database, builtin())
            waits = [play(tables, seed, HABITS[name], counts) for seed in range(given.games)]
        error = statistics.stdev(waits) / len(waits) ** 0.5 if len(waits) > 1 else 0
        print(f"{name}: {statistics.mean(waits):.1f} ± {error:.1f} waits a game")
        for what, count in sorted(counts.items()):
            print(f"  {count / given.games:6.1f} {what}", flush=True)


if __name__ == "__main__":
    main()
