"""The table, its replay and its hints. The pages come empty: only scripts hold the seat's token."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from citow.analysis.hints import Hint, in_words
from citow.engine.view import View
from citow.learn.differences import set_name
from citow.server.errors import Unavailable
from citow.server.http.dependencies import (
    CurrentMeter,
    CurrentReader,
    CurrentSpeaker,
    CurrentTables,
    Seated,
    language_of,
    plain_route,
    reader_of,
)
from citow.server.jobs.bot_turns import BotTurns
from citow.server.pages.board import render_blank_board
from citow.server.pages.rendering import respond
from citow.server.pages.replay import replay_update, stops
from citow.server.pages.table.forecast import Offered, gains
from citow.server.pages.table.update import Shown, Update, live_update
from citow.text import Speaker

router = APIRouter()


def _update(request: Request, shown: Shown) -> Update:
    return live_update(request.app.state.tables, reader_of(request), language_of(request), shown)


plain_routes = [
    plain_route("/parts/games/{game_id}/update", Shown, _update),
    plain_route("/parts/games/{game_id}/{version}/gains", Offered, gains),
]


@router.get("/games/{game_id}")
def table_page(
    game_id: str, tables: CurrentTables, speaker: CurrentSpeaker, meter: CurrentMeter
) -> Response:
    table = tables.reader(game_id).table
    if table.at_table:
        return RedirectResponse(f"/companion/{table.id}")
    board, chat_length = render_blank_board(speaker), meter.limits.chat_length
    name = set_name(tables.content_at(table), speaker)
    return respond(
        "table/table", speaker, table=table, set_name=name, board=board, chat_length=chat_length
    )


@router.get("/games/{game_id}/replay")
def replay_page(game_id: str, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    reader = tables.reader(game_id)
    board, found = render_blank_board(speaker), list(stops(tables.history(reader)))
    name = set_name(tables.content_at(reader.table), speaker)
    return respond(
        "replay/replay", speaker, table=reader.table, set_name=name, board=board, stops=found
    )


@router.get("/parts/games/{game_id}/{version}/replay")
def replay_stop(
    tables: CurrentTables,
    reader: CurrentReader,
    speaker: CurrentSpeaker,
    version: int,
    events: Annotated[int | None, Query(ge=0)] = None,
    animate: bool = False,
) -> Update:
    return replay_update(tables, reader, speaker.language, version, events, animate)


@router.get("/parts/games/{game_id}/{version}/hint")
async def hint(
    request: Request, player: Seated, tables: CurrentTables, speaker: CurrentSpeaker, version: int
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
