"""The table, its replay and its hints. The pages come empty: only scripts hold the seat's token."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from citow.analysis.hints import Hint, in_words
from citow.content.ids import GodId
from citow.engine.view import View
from citow.server.errors import TableError, Unavailable
from citow.server.http.dependencies import (
    CurrentMeter,
    CurrentReader,
    CurrentSpeaker,
    CurrentTables,
    Player,
)
from citow.server.jobs.bot_turns import BotTurns
from citow.server.pages.rendering import apologise, respond
from citow.server.pages.replay import replay_frame, stops
from citow.server.pages.table.scene import Frame, Scene, Shown, live_scene
from citow.text import Speaker

router = APIRouter()


@router.get("/games/{game_id}")
def table_page(
    game_id: str, tables: CurrentTables, speaker: CurrentSpeaker, meter: CurrentMeter
) -> Response:
    try:
        table = tables.reader(game_id).table
    except TableError as error:
        return apologise(error, speaker)
    return respond("table/table", speaker, table=table, chat_length=meter.limits.chat_length)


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
        "replay/replay", speaker, table=reader.table, stops=list(stops(tables.history(reader)))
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


@router.get("/parts/games/{game_id}/{version}/hint")
async def hint(
    request: Request, player: Player, tables: CurrentTables, speaker: CurrentSpeaker, version: int
) -> Response:
    bots: BotTurns | None = request.app.state.bots
    if bots is None:
        raise Unavailable("no-bots")
    # Others may be waiting for the same answer, so a request that ends must not cancel it.
    hints = await asyncio.shield(asyncio.wrap_future(bots.hints.ask(player, version)))
    return _worded(hints, await run_in_threadpool(tables.view, player), speaker.language)


def _worded(hints: list[Hint], view: View, language: str) -> Response:
    speaker = Speaker(language, view.state.rules)
    moves = {move.text: move for move in view.moves}
    worded = [
        {
            "move": hint.move,
            "label": speaker.move(moves[hint.move], view.prompt),
            "reasons": [in_words(reason, speaker) for reason in hint.reasons],
        }
        for hint in hints
    ]
    return respond("table/hint", speaker, hints=worded)
