"""The routes of a club's seasons, with their rounds and standings."""

from dataclasses import asdict
from datetime import date
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from citow.server.clock import Clock
from citow.server.clubs import seasons
from citow.server.clubs.model import Season
from citow.server.clubs.spreadsheet import GOD_COLUMNS, standings_csv
from citow.server.http.bodies import Body
from citow.server.http.clubs.common import (
    ADDS,
    CLUB,
    Chairs,
    CurrentVisit,
    Json,
    Named,
    Organiser,
    game_json,
)
from citow.server.http.dependencies import CurrentMeter, CurrentSpeaker, CurrentTables
from citow.server.model import new_id

SEASON = CLUB + "/seasons/{season_id}"

router = APIRouter()


class NewSeason(Named):
    first_day: date
    last_day: date
    largest_table: Chairs = 4
    clock: Clock | None = None


class Round(Body):
    number: int = Field(description="Of the next round, so that a repeated request seats no other")


class ResultChange(Body):
    is_excluded: bool


@router.post(f"{CLUB}/seasons", status_code=201, dependencies=ADDS)
def add_season(body: NewSeason, visit: Organiser, tables: CurrentTables) -> Json:
    """For organisers. A club's seasons cannot overlap."""
    season = _season(new_id(), body)
    seasons.put(tables.clubs, visit, season)
    return {"id": season.id}


@router.get(SEASON)
def view_season(season_id: str, visit: CurrentVisit, tables: CurrentTables) -> Json:
    """Its games, and the standings by player and by god."""
    season = visit.club.season(season_id)
    played = tables.clubs.games_of(season)
    standings = seasons.standings_after(played)
    names = {member.id: member.name for member in visit.club.members.values()}
    return asdict(season) | {
        "players": [asdict(row) | {"name": names.get(row.who, "")} for row in standings.members],
        "gods": [
            {name: getattr(row, name) for name in ("who", "place", *GOD_COLUMNS)}
            for row in standings.gods
        ],
        "games": [game_json(game) for game in played],
    }


@router.get(f"{SEASON}/standings.csv", response_class=Response)
def standings_file(
    season_id: str,
    visit: CurrentVisit,
    tables: CurrentTables,
    speaker: CurrentSpeaker,
    by: Literal["player", "god"] = "player",
    separator: Literal[",", ";"] | None = None,
) -> Response:
    """The separator is by default the one that Excel expects in the reader's language."""
    standings = seasons.standings_after(tables.clubs.games_of(visit.club.season(season_id)))
    usual = ";" if speaker.language == "hu" else ","
    file = standings_csv(visit.club, standings, by, speaker, separator or usual)
    download = {"Content-Disposition": f'attachment; filename="standings-by-{by}.csv"'}
    return Response(file, headers=download, media_type="text/csv")


@router.put(SEASON, status_code=204)
def change_season(season_id: str, body: NewSeason, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers. Games that have begun stay in it."""
    seasons.put(tables.clubs, visit, _season(visit.club.season(season_id).id, body))


@router.delete(SEASON, status_code=204)
def delete_season(season_id: str, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers, while it has no games."""
    seasons.drop(tables.clubs, visit, season_id)


@router.post(f"{SEASON}/rounds", status_code=201, dependencies=ADDS)
def seat_round(
    season_id: str,
    body: Round,
    visit: Organiser,
    request: Request,
    tables: CurrentTables,
    meter: CurrentMeter,
) -> Json:
    """For organisers: seats the members, and begins the round's games."""
    plan = seasons.plan_round(tables.clubs, visit, season_id, body.number)
    for _ in plan:
        meter.count(request, "games_per_hour")
    return {"games": seasons.begin_round(tables, visit, season_id, body.number, plan)}


@router.patch(CLUB + "/results/{result_id}", status_code=204)
def change_result(
    result_id: str, body: ResultChange, visit: Organiser, tables: CurrentTables
) -> None:
    """For organisers: takes a finished game, by its `id`, out of the standings, or puts it back."""
    seasons.set_excluded(tables.clubs, visit, result_id, body.is_excluded)


def _season(season_id: str, body: NewSeason) -> Season:
    return Season(
        season_id, body.name, body.first_day, body.last_day, body.largest_table, body.clock
    )
