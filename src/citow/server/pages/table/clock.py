"""The clock on the table, and its sheet."""

import time

from fastapi import APIRouter, Response

from citow.server.http.dependencies import CurrentReader, CurrentSpeaker, metered
from citow.server.model import Table
from citow.server.pages.rendering import render, respond
from citow.text import Speaker

router = APIRouter(prefix="/parts/games/{game_id}/{version}", dependencies=[metered()])


def clock_part(table: Table, speaker: Speaker) -> str:
    return render("table/clock", speaker, table=table) if table.clock and not table.result else ""


@router.get("/clock")
def clock_sheet(reader: CurrentReader, speaker: CurrentSpeaker) -> Response:
    return respond("table/sheets/clock", speaker, table=reader.table, now=time.time())
