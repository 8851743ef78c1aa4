"""The table and its replay. Both pages come empty: only their scripts hold the seat's token."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from citow.content.ids import GodId
from citow.tables.errors import TableError
from citow.web.dependencies import CurrentMeter, CurrentReader, CurrentSpeaker, CurrentTables
from citow.web.pages.rendering import apologise, respond
from citow.web.pages.replay import replay_frame, stops
from citow.web.pages.scene import Frame, Scene, Shown, live_scene

router = APIRouter()


@router.get("/games/{game_id}")
def table_page(
    game_id: str, tables: CurrentTables, speaker: CurrentSpeaker, meter: CurrentMeter
) -> Response:
    try:
        table = tables.reader(game_id).table
    except TableError as error:
        return apologise(error, speaker)
    return respond("pages/table", speaker, table=table, chat_length=meter.limits.chat_length)


@router.get("/parts/games/{game_id}/scene")
def scene(
    tables: CurrentTables,
    reader: CurrentReader,
    speaker: CurrentSpeaker,
    held: Annotated[list[GodId], Query(default_factory=list)],
    after: Annotated[int, Query(ge=0)] = 0,
    events: Annotated[int | None, Query(ge=0)] = None,
    lesson: int = 0,
    beats: bool = False,
) -> Scene:
    shown = Shown(after, events, lesson)
    return live_scene(tables, reader, speaker.language, shown, beats, list(held))


@router.get("/games/{game_id}/replay")
def replay_page(game_id: str, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    try:
        reader = tables.reader(game_id)
    except TableError as error:
        return apologise(error, speaker)
    return respond(
        "pages/replay", speaker, table=reader.table, stops=list(stops(tables.history(reader)))
    )


@router.get("/parts/games/{game_id}/{version}/frame")
def frame(
    tables: CurrentTables,
    reader: CurrentReader,
    speaker: CurrentSpeaker,
    version: int,
    events: Annotated[int | None, Query(ge=0)] = None,
    beats: bool = False,
) -> Frame:
    return replay_frame(tables, reader, speaker.language, version, events, beats)
