"""The way into the guided round, and out of it."""

from fastapi import APIRouter, Request, Response

from citow.learn import guided_round
from citow.server.http.dependencies import (
    CurrentMeter,
    CurrentSpeaker,
    CurrentTables,
    KnownPlayer,
    Seated,
)
from citow.server.model import NewTable
from citow.server.pages.lobby import MOST_GAMES_LISTED, ListedGames, known_tables
from citow.server.pages.rendering import respond
from citow.server.tables.holding import held_by

router = APIRouter()


@router.get("/learn")
def learn(speaker: CurrentSpeaker) -> Response:
    return respond("learn/learn", speaker, god=guided_round.LEARNER, most_games=MOST_GAMES_LISTED)


@router.post("/parts/guided-games", status_code=201)
def begin(
    request: Request, tables: CurrentTables, meter: CurrentMeter, host: KnownPlayer
) -> NewTable:
    meter.count(request, "games_per_hour")
    game = guided_round.opening()
    players = held_by(host, guided_round.SEATS)
    return tables.create(guided_round.SEATS, game=game, guided=True, practice=True, players=players)


@router.get("/parts/guided-games")
def unfinished(tables: CurrentTables, game: ListedGames) -> list[str]:
    """Those of these games that still have their guide."""
    return [table.id for table in known_tables(tables, game) if table.guided and not table.result]


@router.delete("/parts/games/{game_id}/guide", status_code=204)
def leave(player: Seated, tables: CurrentTables) -> None:
    tables.leave_guide(player)
