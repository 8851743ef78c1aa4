"""A club's games: open tables, real tables, and what an organiser may do about a game.

They have no host and no invitation, so nobody can take over a seat or give one away.
"""

import random
import time
from collections.abc import Mapping
from dataclasses import replace

from citow.content import Content
from citow.content.ids import BASE_GODS, THE_RAT
from citow.engine.set_up import FEWEST_GODS, set_up_at_table, table_rules
from citow.engine.state import State
from citow.server.clock import DAY, Clock
from citow.server.clubs.membership import editing, organising
from citow.server.clubs.model import Club, OpenTable, Season, Visit
from citow.server.clubs.rotation import Seating, gods_of
from citow.server.errors import Conflict, Forbidden, Invalid, NotFound
from citow.server.model import Reader, Table, new_id
from citow.server.store import Transaction
from citow.server.store.clubs import Edit
from citow.server.store.removal import delete_game
from citow.server.store.schema import games
from citow.server.tables import clocks, real_tables, seating
from citow.server.tables.seating import HUMAN
from citow.server.tables.service import Tables
from citow.server.tables.starting import add_game, new_game, new_table

MOST_OPEN_TABLES = 20
FEWEST_MEMBERS_TO_COUNT = 2


def open_table(tables: Tables, visit: Visit, table: OpenTable, god: str | None) -> None:
    """Its opener takes the first chair. Members could farm points at tables of their own."""
    with editing(tables.clubs, visit) as (edit, now):
        if table.counts:
            now.require_organiser()
        if len(now.club.open_tables) >= MOST_OPEN_TABLES:
            raise Conflict("too-many-open-tables", limit=MOST_OPEN_TABLES)
        edit.put(_joined(table, now, god))


def set_counting(tables: Tables, visit: Visit, table_id: str, counts: bool) -> None:
    """Only an open table, so that it is decided before anything of the result is known."""
    with organising(tables.clubs, visit) as edit:
        edit.put(replace(edit.club.open_table(table_id), counts=counts))


def take_chair(tables: Tables, visit: Visit, table_id: str, god: str | None) -> str | None:
    """The last chair begins the game, whose id is then returned."""
    content = tables.content_of(visit.club.set_id)
    with editing(tables.clubs, visit) as (edit, now):
        table = _joined(now.club.open_table(table_id), now, god)
        if len(table.takers) < table.chairs:
            edit.put(table)
            return None
        begun = _begin_open(tables, edit, table, content)
    tables.announce(None, begun)
    return begun.id


def leave_chair(tables: Tables, visit: Visit, table_id: str) -> None:
    with editing(tables.clubs, visit) as (edit, now):
        table = now.club.open_table(table_id)
        if takers := {one: god for one, god in table.takers.items() if one != now.me.id}:
            edit.put(replace(table, takers=takers))
        else:
            edit.drop(table)


def begin_with_bots(tables: Tables, visit: Visit, table_id: str) -> str:
    content = tables.content_of(visit.club.set_id)
    with editing(tables.clubs, visit) as (edit, now):
        begun = _begin_open(tables, edit, _in_charge_of(now, table_id), content)
    tables.announce(None, begun)
    return begun.id


def close_table(tables: Tables, visit: Visit, table_id: str) -> None:
    with editing(tables.clubs, visit) as (edit, now):
        edit.drop(_in_charge_of(now, table_id))


def begin_real(
    tables: Tables, visit: Visit, name: str, chairs: Mapping[str, str], counts: bool
) -> str:
    """Each god has a member's id, "human" for a guest, or a bot level."""
    content = tables.content_of(visit.club.set_id)
    with editing(tables.clubs, visit) as (edit, now):
        club = now.club
        lineup = {god: who for god, who in chairs.items() if who in club.members}
        seats = {god: HUMAN if god in lineup else who for god, who in chairs.items()}
        if len(seats) < FEWEST_GODS:
            raise Invalid("too-few-gods")
        if len(set(lineup.values())) < len(lineup):
            raise Invalid("member-twice")
        if counts:
            now.require_organiser()  # nothing but their word shows that it was played
            if not _season_for(club, lineup):
                raise Conflict("cannot-count")
        bots = real_tables.bots_among(seats)
        game = set_up_at_table(table_rules(seats, club.options, content), bots)
        season = club.running_season if counts else None
        table = replace(
            _table(club, game, seats, lineup, season, name), host_player=now.me.player_id
        )
        _add(tables, edit, table, game)
    tables.announce(None, table)
    return table.id


def begin(
    tables: Tables,
    edit: Edit,
    lineup: Seating,
    content: Content,
    *,
    name: str,
    chairs: int,
    bot: str,
    clock: Clock | None,
    season: Season | None,
) -> Table:
    """Bots fill the empty chairs. The caller announces the table once it is stored."""
    free = [
        god for god in [*random.sample(BASE_GODS, len(BASE_GODS)), THE_RAT] if god not in lineup
    ]
    seats = dict.fromkeys(lineup, HUMAN) | dict.fromkeys(free[: max(0, chairs - len(lineup))], bot)
    game = new_game(seats, edit.club.options, content)
    table = _table(edit.club, game, seats, lineup, season, name, clock)
    _add(tables, edit, table, game)
    return table


def may_delete(visit: Visit, table: Table) -> bool:
    """An organiser who is losing a season's game cannot call it off. A result stays on record."""
    is_at_stake = table.season and not table.result and table.round > 1
    is_seated = any(seat.player == visit.me.player_id for seat in table.seats.values())
    return visit.is_organiser and not (is_at_stake and is_seated)


def delete(tables: Tables, visit: Visit, game_id: str) -> None:
    table = _organised(tables, visit, game_id)
    if not may_delete(visit, table):
        raise Conflict("own-season-game")
    if not delete_game(tables.store.database, table.id, games.c.version == table.version):
        raise Conflict("stale")


def hand_to_bot(tables: Tables, visit: Visit, game_id: str) -> None:
    """For a table that waits for somebody who is gone. They can take the seat back."""
    table = _organised(tables, visit, game_id)
    if not (table.to_move and may_hand_over(tables, table)):
        raise Conflict("not-stalled")
    tables.seats.hand_over(Reader(table, is_host=True), table.to_move, clocks.STAND_IN)


def may_hand_over(tables: Tables, table: Table) -> bool:
    """Not at once, nor by pausing a clock, or an organiser could make a rival forfeit."""
    if table.clock or table.at_table or not table.awaits(table.to_move):
        return False
    # Renaming, or moving and undoing, does not end the wait.
    return time.time() - tables.versions.last_entry(table, "start", "move").at > DAY


def _organised(tables: Tables, visit: Visit, game_id: str) -> Table:
    visit.require_organiser()
    table = tables.reader(game_id).table
    if table.club != visit.club.id:
        raise NotFound("no-game")
    return table


def _joined(table: OpenTable, visit: Visit, god: str | None) -> OpenTable:
    if table.by_lot != (god is None):
        raise Invalid("gods-by-lot" if table.by_lot else "choose-a-god")
    if god and any(god == taken for one, taken in table.takers.items() if one != visit.me.id):
        raise Conflict("seat-taken")
    return replace(table, takers=table.takers | {visit.me.id: god})


def _in_charge_of(visit: Visit, table_id: str) -> OpenTable:
    table = visit.club.open_table(table_id)
    if not visit.is_in_charge_of(table):
        raise Forbidden("not-in-charge")
    return table


def _begin_open(tables: Tables, edit: Edit, table: OpenTable, content: Content) -> Table:
    lots = random.sample(gods_of(table.chairs), table.chairs)
    lineup = {god or lots.pop(): member for member, god in table.takers.items()}
    edit.drop(table)
    return begin(
        tables,
        edit,
        lineup,
        content,
        name=table.name,
        chairs=table.chairs,
        bot=table.bot,
        clock=table.clock,
        season=_season_for(edit.club, lineup) if table.counts else None,
    )


def _season_for(club: Club, lineup: Seating) -> Season | None:
    return club.running_season if len(lineup) >= FEWEST_MEMBERS_TO_COUNT else None


def _table(
    club: Club,
    game: State,
    seats: Mapping[str, str],
    lineup: Seating,
    season: Season | None,
    name: str,
    clock: Clock | None = None,
) -> Table:
    seated, _unused_tokens = seating.seat_players(seats, {})
    table = replace(new_table(new_id(), game, seated, clock), name=name)
    for god, member_id in lineup.items():
        member = club.member(member_id)
        table = table.with_seat(god, name=member.name, player=member.player_id)
    return replace(table, club=club.id, season=season.id if season else None)


def _add(tables: Tables, edit: Edit, table: Table, game: State) -> None:
    add_game(Transaction(tables.store.database, edit.connection, table.id), table, game)
