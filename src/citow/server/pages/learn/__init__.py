"""The way into the guided round, and out of it."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from citow.learn import guided_round
from citow.server.errors import NotFound
from citow.server.http.dependencies import CurrentMeter, CurrentSpeaker, CurrentTables, Player
from citow.server.pages.lobby import MOST_GAMES_LISTED
from citow.server.pages.rendering import respond

router = APIRouter()


@router.get("/learn")
def learn(speaker: CurrentSpeaker) -> Response:
    return respond("learn/learn", speaker, god=guided_round.LEARNER, most_games=MOST_GAMES_LISTED)


@router.post("/parts/guided-games", status_code=201)
def begin(request: Request, tables: CurrentTables, meter: CurrentMeter) -> dict[str, Any]:
    meter.count_game(request)
    game = guided_round.opening()
    return asdict(tables.create(guided_round.SEATS, game=game, guided=True, practice=True))


@router.get("/parts/guided-games")
def unfinished(
    tables: CurrentTables, game: Annotated[list[str], Query(max_length=MOST_GAMES_LISTED)]
) -> list[str]:
    """Those of these games that still have their guide."""
    found = []
    for game_id in game:
        try:
            table = tables.reader(game_id).table
        except NotFound:
            continue
        if table.guided and not table.result:
            found.append(game_id)
    return found


@router.delete("/parts/games/{game_id}/guide", status_code=204)
def leave(player: Player, tables: CurrentTables) -> None:
    tables.leave_guide(player)
