"""The routes of a club's open tables and its games."""

import time
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from citow.content.ids import GodId
from citow.server.clock import Clock
from citow.server.clubs import games
from citow.server.clubs.model import OpenTable
from citow.server.http.bodies import Body, Word
from citow.server.http.clubs.common import (
    ADDS,
    CLUB,
    Chairs,
    CurrentVisit,
    Json,
    Organiser,
    game_json,
)
from citow.server.http.dependencies import CurrentMeter, CurrentTables
from citow.server.model import Name, new_id
from citow.server.tables.clocks import STAND_IN
from citow.server.tables.seating import bot_level

TABLE = CLUB + "/tables/{table_id}"
GAMES_A_PAGE = 20

Before = Annotated[float, Query(description="The `ended_at` of the last game that you have")]

router = APIRouter()


class Chair(Body):
    god: GodId | None = Field(None, description="Unless gods go by lot")


class NewOpenTable(Chair):
    name: Name = ""
    chairs: Chairs = 4
    bot: Word = STAND_IN
    clock: Clock | None = None
    counts: bool = Field(False, description="For the season that runs when it begins")


class TableChange(Body):
    counts: bool


class NewRealTable(Body):
    name: Name = ""
    seats: dict[GodId, Word] = Field(description='A member\'s id, "human" or a bot level')
    counts: bool = False


@router.post(f"{CLUB}/tables", status_code=201, dependencies=ADDS)
def open_table(
    body: NewOpenTable,
    visit: CurrentVisit,
    request: Request,
    tables: CurrentTables,
    meter: CurrentMeter,
) -> Json:
    """Opens a table and takes a chair at it. With no `god`, its gods go by lot.

    Only an organiser's can count.
    """
    meter.count(request, "games_per_hour")
    table = OpenTable(
        new_id(),
        body.name,
        body.chairs,
        by_lot=body.god is None,
        bot=bot_level(body.bot),
        clock=body.clock,
        counts=body.counts,
        opened_at=time.time(),
    )
    games.open_table(tables, visit, table, body.god)
    return {"id": table.id}


@router.patch(TABLE, status_code=204)
def change_table(table_id: str, body: TableChange, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers: whether an open table will count for the season."""
    games.set_counting(tables, visit, table_id, body.counts)


@router.put(f"{TABLE}/chair")
def take_chair(table_id: str, body: Chair, visit: CurrentVisit, tables: CurrentTables) -> Json:
    """Joins an open table, or changes god. `game` is an id if that was the last chair."""
    return {"game": games.take_chair(tables, visit, table_id, body.god)}


@router.delete(f"{TABLE}/chair", status_code=204)
def leave_chair(table_id: str, visit: CurrentVisit, tables: CurrentTables) -> None:
    """Leaves an open table. It closes when nobody is left."""
    games.leave_chair(tables, visit, table_id)


@router.post(f"{TABLE}/game", status_code=201)
def begin_with_bots(table_id: str, visit: CurrentVisit, tables: CurrentTables) -> Json:
    """For its opener or an organiser: begins now, with bots in the empty chairs."""
    return {"game": games.begin_with_bots(tables, visit, table_id)}


@router.delete(TABLE, status_code=204)
def close_table(table_id: str, visit: CurrentVisit, tables: CurrentTables) -> None:
    """For its opener or an organiser."""
    games.close_table(tables, visit, table_id)


@router.post(f"{CLUB}/real-tables", status_code=201)
def begin_real_table(
    body: NewRealTable,
    visit: CurrentVisit,
    request: Request,
    tables: CurrentTables,
    meter: CurrentMeter,
) -> Json:
    """Begins to follow a game that is played with the box. Only an organiser's can count."""
    meter.count(request, "games_per_hour")
    chairs = {str(god): who for god, who in body.seats.items()}
    return {"game": games.begin_real(tables, visit, body.name, chairs, body.counts)}


@router.get(f"{CLUB}/games")
def past_games(visit: CurrentVisit, tables: CurrentTables, before: Before = 1e12) -> list[Json]:
    """Twenty finished games, the latest first."""
    return [game_json(game) for game in tables.clubs.past_games(visit.club, before, GAMES_A_PAGE)]


@router.delete(CLUB + "/games/{game_id}", status_code=204)
def delete_club_game(game_id: str, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers: deletes a game, running or over. A result stays in the club's records."""
    games.delete(tables, visit, game_id)


@router.post(CLUB + "/games/{game_id}/stand-in", status_code=204)
def hand_to_bot(game_id: str, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers: hands to a bot the seat for which a game has waited over a day."""
    games.hand_to_bot(tables, visit, game_id)
