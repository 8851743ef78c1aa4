"""The API's routes for resigning, pausing and holidays."""

from fastapi import APIRouter
from pydantic import Field

from citow.server.http.api import GAME, Json
from citow.server.http.bodies import Body
from citow.server.http.dependencies import (
    CurrentHolidays,
    CurrentPlayer,
    CurrentTables,
    Seated,
    TokenHolder,
    metered,
)
from citow.server.http.players import PLAYER

HOLIDAY = f"{PLAYER}/holiday"

router = APIRouter(dependencies=[metered()])


class Notice(Body):
    days: int = Field(ge=1, strict=True)
    starts: float | None = Field(None, allow_inf_nan=False, description="By default, now")


@router.post(f"{GAME}/resign", status_code=204)
def resign(reader: Seated, tables: CurrentTables) -> None:
    """Leaves the seat to a bot until the game ends."""
    tables.seats.resign(reader)


@router.put(f"{GAME}/pause", status_code=204)
def pause(reader: TokenHolder, tables: CurrentTables) -> None:
    """With a seat's token or the host's: stops the clock."""
    tables.seats.set_paused(reader, True)


@router.delete(f"{GAME}/pause", status_code=204)
def resume(reader: TokenHolder, tables: CurrentTables) -> None:
    """With a seat's token or the host's: lets the clock run on."""
    tables.seats.set_paused(reader, False)


@router.get(HOLIDAY)
def holiday(player: CurrentPlayer, holidays: CurrentHolidays) -> Json:
    """The player's present or coming holiday, and the days that they have left."""
    coming = holidays.coming(player.id)
    return {"holiday": coming and coming._asdict(), "days_left": holidays.days_left(player)}


@router.post(HOLIDAY)
def give_notice(body: Notice, player: CurrentPlayer, holidays: CurrentHolidays) -> Json:
    """Stops the player's clock for those days, in every game that is played by the day."""
    holidays.give_notice(player, body.days, body.starts)
    return holiday(player, holidays)


@router.delete(HOLIDAY)
def end_holiday(player: CurrentPlayer, holidays: CurrentHolidays) -> Json:
    """Ends the holiday now, or calls off one that has not begun."""
    holidays.end(player)
    return holiday(player, holidays)
