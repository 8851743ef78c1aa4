"""What the clubs' routes share: who is visiting, and the forms of some values."""

from typing import Annotated, Any

from fastapi import Depends
from pydantic import Field, StringConstraints

from citow.content.ids import GODS
from citow.engine.set_up import FEWEST_GODS
from citow.server.clubs.model import ClubGame, Visit
from citow.server.clubs.standings import placings
from citow.server.http.bodies import Body
from citow.server.http.dependencies import CurrentPlayer, CurrentTables, metered
from citow.server.model import Name

Json = dict[str, Any]
CLUB = "/api/clubs/{club_id}"
ADDS = [metered("additions_per_hour")]


def _visit(club_id: str, player: CurrentPlayer, tables: CurrentTables) -> Visit:
    return tables.clubs.club(club_id).visited_by(player.id)


CurrentVisit = Annotated[Visit, Depends(_visit)]


def _organiser(visit: CurrentVisit) -> Visit:
    visit.require_organiser()
    return visit


Organiser = Annotated[Visit, Depends(_organiser)]
Chairs = Annotated[int, Field(ge=FEWEST_GODS, le=len(GODS))]


class Named(Body):
    name: Annotated[Name, StringConstraints(min_length=1)]


def game_json(game: ClubGame) -> Json:
    scores = [
        one.score._asdict() | {"place": one.place, "points": one.points}
        for one in placings(game.scores or [])
    ]
    return vars(game) | {"scores": scores}
