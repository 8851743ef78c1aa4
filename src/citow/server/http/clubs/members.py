"""The routes of a club and its members."""

from dataclasses import asdict

from fastapi import APIRouter
from pydantic import Field

from citow.engine.options import Options
from citow.server.clubs import membership
from citow.server.http.bodies import Body, Word
from citow.server.http.clubs.common import (
    ADDS,
    CLUB,
    CurrentVisit,
    Json,
    Named,
    Organiser,
    game_json,
)
from citow.server.http.dependencies import CurrentPlayer, CurrentTables
from citow.server.model import hashed

MEMBER = CLUB + "/members/{member_id}"

router = APIRouter()


class Settings(Named):
    set: Word | None = Field(None, description="A stored set's id")
    options: Options = Options()


class Invitation(Body):
    invitation: Word


class MemberChange(Body):
    is_organiser: bool | None = None
    is_away: bool | None = None


@router.post("/api/clubs", status_code=201, dependencies=ADDS)
def found_club(body: Named, player: CurrentPlayer, tables: CurrentTables) -> Json:
    """Founds a club, with the player as its organiser. The invitation is shown only this once."""
    club_id, invitation = membership.found(tables.clubs, player, body.name)
    return {"id": club_id, **_invitation_json(invitation)}


@router.get("/api/clubs")
def my_clubs(player: CurrentPlayer, tables: CurrentTables) -> list[Json]:
    """The player's clubs."""
    return [{"id": id, "name": name} for id, name in tables.clubs.names_of(player.id).items()]


@router.get(CLUB)
def view_club(visit: CurrentVisit, tables: CurrentTables) -> Json:
    """Its settings, members, seasons, open tables and running games."""
    club, organisers = visit.club, visit.club.organisers
    return {
        "id": club.id,
        "name": club.name,
        "set": club.set_id,
        "options": club.options,
        "me": visit.me.id,
        "members": [
            {"id": m.id, "name": m.name, "is_organiser": m in organisers, "is_away": m.is_away}
            for m in club.current_members
        ],
        "seasons": [asdict(season) for season in club.seasons.values()],
        "open_tables": [asdict(table) for table in club.open_tables.values()],
        "games": [game_json(game) for game in tables.clubs.running_games(club)],
    }


@router.put(CLUB, status_code=204)
def change_club(body: Settings, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers: its name, and the set and options of its new games."""
    tables.content_of(body.set)
    options = body.options.model_dump()
    membership.change_settings(
        tables.clubs, visit, name=body.name, set_id=body.set, options=options
    )


@router.post(f"{CLUB}/invitation")
def renew_invitation(visit: Organiser, tables: CurrentTables) -> Json:
    """For organisers: a new invitation. The old one stops working."""
    return _invitation_json(membership.renew_invitation(tables.clubs, visit))


@router.post(f"{CLUB}/members", status_code=204, dependencies=ADDS)
def join_club(club_id: str, body: Invitation, player: CurrentPlayer, tables: CurrentTables) -> None:
    """Joins with the invitation."""
    membership.join(tables.clubs, club_id, player, body.invitation)


@router.patch(MEMBER, status_code=204)
def change_member(
    member_id: str, body: MemberChange, visit: CurrentVisit, tables: CurrentTables
) -> None:
    """For organisers. Members may say of themselves that they sit out the coming rounds."""
    if body.is_organiser is not None:
        membership.set_organiser(tables.clubs, visit, member_id, body.is_organiser)
    if body.is_away is not None:
        membership.set_away(tables.clubs, visit, member_id, body.is_away)


@router.delete(MEMBER, status_code=204)
def remove_member(member_id: str, visit: CurrentVisit, tables: CurrentTables) -> None:
    """Leaves. An organiser may remove another member, which also ends the invitation."""
    membership.remove(tables.clubs, visit, member_id)


def _invitation_json(invitation: str) -> Json:
    """By the `mark`, a page can tell whether the invitation that it has kept is the latest."""
    return {"invitation": invitation, "mark": hashed(invitation)[:8]}
