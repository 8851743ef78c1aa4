"""Making a game and its table: from the set-up, or from a position with new dice."""

import secrets
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from citow.content import Content
from citow.engine import run, spaces
from citow.engine.chance import Chance, ToldChance
from citow.engine.save import save
from citow.engine.set_up import set_up, table_rules
from citow.engine.state import State
from citow.engine.view import View
from citow.server.clock import Clock
from citow.server.model import Entry, Outcome, Seat, Table
from citow.server.store import PackedGame, Transaction
from citow.server.tables import clocks


def new_game(gods: Iterable[str], options: Mapping[str, Any], content: Content) -> State:
    return set_up(table_rules(gods, options, content), Chance.seeded(None))


def dealt_afresh(real: State) -> State:
    """A real table's position as an ordinary game, in which citow deals and knows every card."""
    game = View.of(real, None).sample(secrets.randbits(128))
    rules = real.rules
    spaces.change_rules(game, table_rules(rules.god_ids, rules.options.model_dump(), rules.content))
    renew_dice(game)
    run.advance(game)
    return game


def renew_dice(game: State) -> None:
    """Give the game a new secret key, so that dice seen before an undo do not come again."""
    game.chance = Chance.seeded(None)


def new_table(
    game_id: str, game: State, seats: dict[str, Seat], clock: Clock | None = None
) -> Table:
    now = time.time()
    options = game.rules.options.model_dump()
    table = clocks.with_full_time(
        Table(game_id, 1, game.rules.content.digest, options, seats, now, now, clock=clock)
    )
    return synced(replace(table, at_table=isinstance(game.chance, ToldChance)), game)


def synced(table: Table, game: State) -> Table:
    """The table with the game's turn, round and result copied in, for lists to show."""
    result = game.result
    return replace(
        table,
        to_move=run.to_move(game),
        round=game.round,
        phase=game.phase,
        result=Outcome(result.reason, tuple(result.winners)) if result else None,
    )


def add_game(change: Transaction, table: Table, game: State) -> None:
    start = Entry.of(table, "start", events=tuple(game.events or ()))
    change.add_game(PackedGame.of(table, game.rules.content, [(start, save(game))]))
