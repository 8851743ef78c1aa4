"""A player's games, in the order in which they want attention."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from citow.server.model import Player, Table
from citow.server.store.schema import games
from citow.server.tables.holding import has_company
from citow.server.tables.seating import roles_opened
from citow.server.tables.service import Tables

MOST_RUNNING = 200
MOST_FINISHED = 30


class MyGame(NamedTuple):
    table: Table
    roles: Sequence[str]

    @property
    def gods(self) -> list[str]:
        return [role for role in self.roles if role in self.table.seats]

    @property
    def is_my_turn(self) -> bool:
        return not self.table.paused and any(self.table.awaits(god) for god in self.gods)

    @property
    def has_resigned(self) -> bool:
        return bool(self.gods) and all(self.table.seats[god].resigned for god in self.gods)

    @property
    def can_take_back(self) -> bool:
        """Whether a bot keeps a seat until the player comes for it."""
        seats = [self.table.seats[god] for god in self.gods]
        return not self.table.result and any(s.has_stand_in and not s.resigned for s in seats)

    @property
    def is_pressing(self) -> bool:
        """Whether the player keeps a friend or a clock waiting."""
        table = self.table
        return self.is_my_turn and bool(table.deadline or has_company(table, str(table.to_move)))


def games_of(tables: Tables, player: Player, finished: int = MOST_FINISHED) -> list[MyGame]:
    """Those that are running, and so many of the latest others."""
    found = tables.store.tables_of(player.id, games.c.result.is_(None), most=MOST_RUNNING)
    if finished:
        found += tables.store.tables_of(player.id, games.c.result.is_not(None), most=finished)
    return in_order(MyGame(table, roles_opened(table, player.id)) for table in found)


def in_order(listed: Iterable[MyGame]) -> list[MyGame]:
    return sorted(listed, key=_place)


def _place(game: MyGame) -> tuple[float, ...]:
    """My turn first: by the deadline, then where friends have waited longest, then against bots."""
    table = game.table
    if game.is_pressing:
        return (0, table.deadline or math.inf, table.updated_at)
    wants_me = game.is_my_turn or game.can_take_back
    return (1 if wants_me else 3 if table.result else 2, -table.updated_at)
