"""The hard bot's best moves, for the player who asks."""

import asyncio

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from citow.coach.hints import Hint, in_words
from citow.engine.view import View
from citow.tables.bot_turns import BotTurns
from citow.tables.errors import Unavailable
from citow.text import Speaker
from citow.web.dependencies import CurrentSpeaker, CurrentTables, Player
from citow.web.pages.rendering import respond

router = APIRouter()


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
    return respond("parts/hint", speaker, hints=worded)
