"""A player's clubs, and a club's page. Both come empty: only scripts hold the device's key."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import partial
from typing import Any

from babel.dates import format_date
from babel.numbers import format_decimal
from fastapi import APIRouter, Request, Response
from fastapi.security.utils import get_authorization_scheme_param

from citow.content.ids import GODS
from citow.engine.options import Options
from citow.learn.differences import set_name
from citow.learn.rulebook import OPTION_VALUES
from citow.server.clubs import games, membership, seasons, standings
from citow.server.clubs.model import ClubGame, Visit
from citow.server.http.clubs.common import CurrentVisit, Organiser
from citow.server.http.clubs.members import Invitation
from citow.server.http.clubs.tables import GAMES_A_PAGE, Before
from citow.server.http.dependencies import (
    CurrentPlayer,
    CurrentSpeaker,
    CurrentTables,
    CurrentWebhooks,
    metered,
)
from citow.server.http.privacy import pass_cookie
from citow.server.model import Table, hashed
from citow.server.pages.browser import COOKIE_SECONDS
from citow.server.pages.rendering import is_on_holiday, respond
from citow.server.pages.sets import offered_sets
from citow.server.tables.service import Tables
from citow.text import Speaker

PARTS = "/parts/clubs/{club_id}"
USUAL_SEASON = timedelta(weeks=13)

router = APIRouter(dependencies=[metered()])


@router.get("/clubs")
def clubs_page(speaker: CurrentSpeaker) -> Response:
    return respond("clubs/clubs", speaker)


@router.get("/clubs/{club_id}")
def club_page(speaker: CurrentSpeaker) -> Response:
    """The same for every id, so it does not even tell that a club exists."""
    return respond("clubs/club", speaker)


@router.put("/parts/club-pass")
def give_pass(_player: CurrentPlayer, request: Request, response: Response) -> dict[str, bool]:
    _, key = get_authorization_scheme_param(request.headers["authorization"])
    response.set_cookie(
        pass_cookie(request),
        hashed(key),
        max_age=COOKIE_SECONDS,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",  # so that a link from the club's chat works
    )
    return {"is_new": request.cookies.get(pass_cookie(request)) != hashed(key)}


@router.get("/parts/clubs")
def my_clubs(player: CurrentPlayer, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    return respond("clubs/list", speaker, clubs=tables.clubs.names_of(player.id))


@router.post(f"{PARTS}/invitation")
def invitation(
    club_id: str, body: Invitation, tables: CurrentTables, speaker: CurrentSpeaker
) -> Response:
    club = membership.invited_to(tables.clubs.club(club_id), body.invitation)
    return respond("clubs/invitation", speaker, name=club.name)


@router.get(f"{PARTS}/tables")
def tables_part(visit: CurrentVisit, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    club = visit.club
    running = _tables_of(tables, tables.clubs.running_games(club))
    running.sort(key=lambda t: (not t.roles_of(visit.me.player_id), -t.created_at))
    return _part(
        "tables",
        visit,
        speaker,
        running=running,
        set_name=set_name(tables.content_of(club.set_id), speaker),
        may_hand_over=partial(games.may_hand_over, tables),
    )


@router.get(f"{PARTS}/season")
def season_part(
    visit: CurrentVisit, tables: CurrentTables, speaker: CurrentSpeaker, id: str = ""
) -> Response:
    club = visit.club
    latest = next(iter(club.seasons.values()), None)
    season = club.seasons.get(id) or club.running_season or latest
    played = tables.clubs.games_of(season) if season else []
    last_round = [game for game in played if season and game.round == season.rounds]
    seated = {member for game in last_round for member in game.lineup.values()}
    running = _tables_of(tables, (game for game in last_round if not game.ended_at))
    free_day = latest.last_day if latest and latest.last_day.year < date.max.year else date.min
    first_day = max(date.today(), free_day + timedelta(days=1))
    return _part(
        "season",
        visit,
        speaker,
        season=season,
        standings=seasons.standings_after(played),
        has_games=bool(played),
        excluded=[game for game in played if game.is_excluded and game not in last_round],
        last_round=sorted(last_round, key=lambda game: (len(game.name), game.name)),
        running={table.id: table for table in running},
        may_hand_over=partial(games.may_hand_over, tables),
        sitting_out=[one.name for one in club.current_members if one.id not in seated],
        next_days=(first_day, first_day + USUAL_SEASON),
        decimal=partial(format_decimal, format="0.0", locale=speaker.language),
    )


@router.get(f"{PARTS}/past")
def past_part(
    visit: CurrentVisit, tables: CurrentTables, speaker: CurrentSpeaker, before: Before = 1e12
) -> Response:
    past = tables.clubs.past_games(visit.club, before, GAMES_A_PAGE + 1)
    has_more = len(past) > GAMES_A_PAGE
    return _part("past", visit, speaker, past=past[:GAMES_A_PAGE], has_more=has_more)


@router.get(f"{PARTS}/members")
def members_part(visit: CurrentVisit, speaker: CurrentSpeaker) -> Response:
    return _part("members", visit, speaker)


@router.get(f"{PARTS}/settings")
def settings_part(
    visit: Organiser, tables: CurrentTables, speaker: CurrentSpeaker, webhooks: CurrentWebhooks
) -> Response:
    sets = offered_sets(tables, visit.club.set_id or "", speaker)
    chosen = Options().model_dump() | visit.club.options
    values = {"sets": sets, "options": OPTION_VALUES, "chosen": chosen, "hosts": webhooks.hosts}
    return _part("settings", visit, speaker, **values)


def _tables_of(tables: Tables, listed: Iterable[ClubGame]) -> list[Table]:
    ids = [game.game_id for game in listed if game.game_id]
    return tables.store.tables(ids) if ids else []


def _part(tab: str, visit: Visit, speaker: Speaker, **values: Any) -> Response:
    def day(when: date | float) -> str:
        shown = when if isinstance(when, date) else date.fromtimestamp(when)
        return format_date(shown, locale="en_GB" if speaker.language == "en" else speaker.language)

    return respond(
        f"clubs/{tab}",
        speaker,
        tab=tab,
        visit=visit,
        club=visit.club,
        gods=GODS,
        day=day,
        name_of=partial(visit.club.name_of, speaker=speaker),
        placings=standings.placings,
        is_on_holiday=is_on_holiday,
        may_delete=partial(games.may_delete, visit),
        may_exclude=partial(seasons.may_exclude, visit),
        **values,
    )
