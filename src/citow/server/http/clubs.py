"""The API of clubs, their tables and their seasons. Every route takes a device's key."""

import time
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field, StringConstraints

from citow.content.ids import GODS, GodId
from citow.engine.options import Options
from citow.engine.set_up import FEWEST_GODS
from citow.server.clock import Clock
from citow.server.clubs import games, membership, seasons
from citow.server.clubs.model import ClubGame, News, OpenTable, Season, Visit, Webhook
from citow.server.clubs.spreadsheet import GOD_COLUMNS, standings_csv
from citow.server.clubs.standings import placings
from citow.server.errors import Conflict
from citow.server.http.bodies import Body, Word
from citow.server.http.dependencies import (
    CurrentMeter,
    CurrentPlayer,
    CurrentSpeaker,
    CurrentTables,
    CurrentWebhooks,
    metered,
)
from citow.server.model import Name, hashed, new_id
from citow.server.tables.clocks import STAND_IN
from citow.server.tables.seating import bot_level

Json = dict[str, Any]
CLUB = "/api/clubs/{club_id}"
MEMBER = CLUB + "/members/{member_id}"
TABLE = CLUB + "/tables/{table_id}"
SEASON = CLUB + "/seasons/{season_id}"
GAMES_A_PAGE = 20

router = APIRouter(dependencies=[metered()], tags=["clubs"])
_ADDS = [metered("additions_per_hour")]


def _visit(club_id: str, player: CurrentPlayer, tables: CurrentTables) -> Visit:
    return tables.clubs.club(club_id).visited_by(player.id)


CurrentVisit = Annotated[Visit, Depends(_visit)]


def _organiser(visit: CurrentVisit) -> Visit:
    visit.require_organiser()
    return visit


Organiser = Annotated[Visit, Depends(_organiser)]
Before = Annotated[float, Query(description="The `ended_at` of the last game that you have")]
Chairs = Annotated[int, Field(ge=FEWEST_GODS, le=len(GODS))]


class Named(Body):
    name: Annotated[Name, StringConstraints(min_length=1)]


class Settings(Named):
    set: Word | None = Field(None, description="A stored set's id")
    options: Options = Options()


class Invitation(Body):
    invitation: Word


class MemberChange(Body):
    is_organiser: bool | None = None
    is_away: bool | None = None


class Chair(Body):
    god: GodId | None = Field(None, description="Unless gods go by lot")


class NewOpenTable(Chair):
    name: Name = ""
    chairs: Chairs = 4
    bot: Word = STAND_IN
    clock: Clock | None = None
    counts: bool = Field(False, description="For the season that runs when it begins")


class TableChange(Body):
    counts: bool


class ResultChange(Body):
    is_excluded: bool


class NewRealTable(Body):
    name: Name = ""
    seats: dict[GodId, Word] = Field(description='A member\'s id, "human" or a bot level')
    counts: bool = False


class NewSeason(Named):
    first_day: date
    last_day: date
    largest_table: Chairs = 4
    clock: Clock | None = None


class Round(Body):
    number: int = Field(description="Of the next round, so that a repeated request seats no other")


class NewWebhook(Body):
    address: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] = Field(
        "", description="Leave it out to keep the stored one"
    )
    format: Literal["discord", "slack"] = "discord"
    language: Literal["en", "hu"] = "en"
    news: list[News] = Field(["turns", "deadlines", "results"], max_length=3)


# The club and its members


@router.post("/api/clubs", status_code=201, dependencies=_ADDS)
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
        "games": [_game_json(game) for game in tables.clubs.running_games(club)],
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


@router.post(f"{CLUB}/members", status_code=204, dependencies=_ADDS)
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


# Tables and games


@router.post(f"{CLUB}/tables", status_code=201, dependencies=_ADDS)
def open_table(
    body: NewOpenTable,
    visit: CurrentVisit,
    request: Request,
    tables: CurrentTables,
    meter: CurrentMeter,
) -> Json:
    """Opens a table and takes a chair at it. With no `god`, its gods go by lot.

    Only an organiser's can count.
    """
    meter.count(request, "games_per_hour")
    table = OpenTable(
        new_id(),
        body.name,
        body.chairs,
        by_lot=body.god is None,
        bot=bot_level(body.bot),
        clock=body.clock,
        counts=body.counts,
        opened_at=time.time(),
    )
    games.open_table(tables, visit, table, body.god)
    return {"id": table.id}


@router.patch(TABLE, status_code=204)
def change_table(table_id: str, body: TableChange, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers: whether an open table will count for the season."""
    games.set_counting(tables, visit, table_id, body.counts)


@router.put(f"{TABLE}/chair")
def take_chair(table_id: str, body: Chair, visit: CurrentVisit, tables: CurrentTables) -> Json:
    """Joins an open table, or changes god. `game` is an id if that was the last chair."""
    return {"game": games.take_chair(tables, visit, table_id, body.god)}


@router.delete(f"{TABLE}/chair", status_code=204)
def leave_chair(table_id: str, visit: CurrentVisit, tables: CurrentTables) -> None:
    """Leaves an open table. It closes when nobody is left."""
    games.leave_chair(tables, visit, table_id)


@router.post(f"{TABLE}/game", status_code=201)
def begin_with_bots(table_id: str, visit: CurrentVisit, tables: CurrentTables) -> Json:
    """For its opener or an organiser: begins now, with bots in the empty chairs."""
    return {"game": games.begin_with_bots(tables, visit, table_id)}


@router.delete(TABLE, status_code=204)
def close_table(table_id: str, visit: CurrentVisit, tables: CurrentTables) -> None:
    """For its opener or an organiser."""
    games.close_table(tables, visit, table_id)


@router.post(f"{CLUB}/real-tables", status_code=201)
def begin_real_table(
    body: NewRealTable,
    visit: CurrentVisit,
    request: Request,
    tables: CurrentTables,
    meter: CurrentMeter,
) -> Json:
    """Begins to follow a game that is played with the box. Only an organiser's can count."""
    meter.count(request, "games_per_hour")
    chairs = {str(god): who for god, who in body.seats.items()}
    return {"game": games.begin_real(tables, visit, body.name, chairs, body.counts)}


@router.get(f"{CLUB}/games")
def past_games(visit: CurrentVisit, tables: CurrentTables, before: Before = 1e12) -> list[Json]:
    """Twenty finished games, the latest first."""
    return [_game_json(game) for game in tables.clubs.past_games(visit.club, before, GAMES_A_PAGE)]


@router.delete(CLUB + "/games/{game_id}", status_code=204)
def delete_club_game(game_id: str, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers: deletes a game, running or over. A result stays in the club's records."""
    games.delete(tables, visit, game_id)


@router.post(CLUB + "/games/{game_id}/stand-in", status_code=204)
def hand_to_bot(game_id: str, visit: Organiser, tables: CurrentTables) -> None:
    """For organisers: hands to a bot the seat for which a game has waited over a day."""
    games.hand_to_bot(tables, visit, game_id)


# Seasons


@router.post(f"{CLUB}/seasons", status_code=201, dependencies=_ADDS)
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
        "games": [_game_json(game) for game in played],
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


@router.post(f"{SEASON}/rounds", status_code=201, dependencies=_ADDS)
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


# The webhook


@router.put(f"{CLUB}/webhook", status_code=204)
def set_webhook(
    body: NewWebhook,
    visit: Organiser,
    request: Request,
    tables: CurrentTables,
    webhooks: CurrentWebhooks,
) -> None:
    """For organisers. No route ever shows the address again."""
    address = body.address or (visit.club.webhook.address if visit.club.webhook else "")
    webhooks.check(address)
    origin = str(request.base_url).rstrip("/")
    webhook = Webhook(address, body.format, body.language, body.news, origin)
    membership.change_settings(tables.clubs, visit, webhook=webhook)


@router.delete(f"{CLUB}/webhook", status_code=204)
def remove_webhook(visit: Organiser, tables: CurrentTables) -> None:
    """For organisers."""
    membership.change_settings(tables.clubs, visit, webhook=None)


@router.post(
    f"{CLUB}/webhook/test", status_code=204, dependencies=[metered("webhook_tests_per_minute")]
)
def send_test(visit: Organiser, webhooks: CurrentWebhooks) -> None:
    """For organisers: sends a message, and waits for the chat to accept it."""
    if not visit.club.webhook:
        raise Conflict("no-webhook")
    webhooks.test(visit.club.webhook, visit.club.name)


def _invitation_json(invitation: str) -> Json:
    """By the `mark`, a page can tell whether the invitation that it has kept is the latest."""
    return {"invitation": invitation, "mark": hashed(invitation)[:8]}


def _season(season_id: str, body: NewSeason) -> Season:
    return Season(
        season_id, body.name, body.first_day, body.last_day, body.largest_table, body.clock
    )


def _game_json(game: ClubGame) -> Json:
    scores = [
        one.score._asdict() | {"place": one.place, "points": one.points}
        for one in placings(game.scores or [])
    ]
    return vars(game) | {"scores": scores}
