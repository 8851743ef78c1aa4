"""What runs in the bots' worker processes. It imports no database or web code, to stay small."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from citow.analysis.hints import Hint, hints_for
from citow.analysis.simulation import Plan, Record, play_game
from citow.bots import Bot
from citow.content import Content
from citow.engine.save import load
from citow.engine.view import View

# Of each level, so that a crowd of cheap bots cannot push out those that have more to remember.
MOST_BOTS_KEPT = 24

BotMaker = Callable[[str], Bot]


class BotSeat(NamedTuple):
    game_id: str
    god: str
    level: str


# A bot remembers forecasts and cards, so a seat keeps its own from move to move, as in the lab.
# It has seen only that seat's views. By level, and the longest unused first.
_bots: defaultdict[str, dict[BotSeat, Bot]] = defaultdict(dict)


def choose_move(make: BotMaker, seat: BotSeat, state: dict[str, Any], content_json: str) -> str:
    kept = _bots[seat.level]
    bot = kept.pop(seat, None) or make(seat.level)
    move = bot.choose(View.of(load(state, Content.from_json(content_json)), seat.god))
    kept[seat] = bot
    if len(kept) > MOST_BOTS_KEPT:
        del kept[next(iter(kept))]
    return str(move)


def drop_bots(game_id: str) -> None:
    for kept in _bots.values():
        for seat in [seat for seat in kept if seat.game_id == game_id]:
            del kept[seat]


def suggest_moves(
    god: str, state: dict[str, Any], content_json: str, iterations: int | None = None
) -> list[Hint]:
    game = load(state, Content.from_json(content_json))
    return hints_for(View.of(game, god), iterations)


def play_bot_game(
    seats: Iterable[tuple[str, str]],
    seed: int,
    options: Iterable[tuple[str, Any]],
    content_json: str,
    number: int,
) -> Record:
    """Its arguments are hashable, so that the server can keep its answers."""
    plan = Plan(dict(seats), seed, dict(options), Content.from_json(content_json))
    return play_game(plan, number)
