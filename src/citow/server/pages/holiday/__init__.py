"""The page on which a player gives notice of a holiday."""

import time

from fastapi import APIRouter, Response

from citow.server.http.dependencies import CurrentHolidays, CurrentPlayer, CurrentSpeaker, metered
from citow.server.pages.rendering import respond
from citow.server.tables.holidays import DAYS_A_YEAR

router = APIRouter(dependencies=[metered()])


@router.get("/holiday")
def holiday_page(speaker: CurrentSpeaker) -> Response:
    return respond("holiday/holiday", speaker)


@router.get("/parts/holiday")
def notice(player: CurrentPlayer, holidays: CurrentHolidays, speaker: CurrentSpeaker) -> Response:
    return respond(
        "holiday/notice",
        speaker,
        holiday=holidays.coming(player.id),
        days_left=holidays.days_left(player),
        limit=DAYS_A_YEAR,
        now=time.time(),
    )
