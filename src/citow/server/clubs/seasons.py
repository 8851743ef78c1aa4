"""Seasons: their dates, their rounds and their results."""

import random
from dataclasses import replace

from citow.engine.set_up import FEWEST_GODS
from citow.server.clubs import games
from citow.server.clubs.membership import organising
from citow.server.clubs.model import ClubGame, Season, Visit
from citow.server.clubs.rotation import Seating, seat_round
from citow.server.clubs.standings import Standings, standings
from citow.server.errors import Conflict, Invalid
from citow.server.model import NAME_LENGTH
from citow.server.store.clubs import ClubStore
from citow.server.tables.clocks import STAND_IN
from citow.server.tables.service import Tables

MOST_SEASONS = 200


def put(store: ClubStore, visit: Visit, season: Season) -> None:
    """Adds or changes one. A game stays in the season in which it began, whatever the dates."""
    if season.last_day < season.first_day:
        raise Invalid("season-backwards")
    with organising(store, visit) as edit:
        others = dict(edit.club.seasons)
        before = others.pop(season.id, season)
        if len(others) >= MOST_SEASONS:
            raise Conflict("too-many-seasons", limit=MOST_SEASONS)
        for other in others.values():
            if other.first_day <= season.last_day and season.first_day <= other.last_day:
                raise Conflict("seasons-overlap", name=other.name)
        edit.put(replace(season, rounds=before.rounds))


def drop(store: ClubStore, visit: Visit, season_id: str) -> None:
    with organising(store, visit) as edit:
        season = edit.club.season(season_id)
        if edit.has_games(season):
            raise Conflict("season-has-games")
        edit.drop(season)


def plan_round(store: ClubStore, visit: Visit, season_id: str, number: int) -> list[Seating]:
    """It takes a moment, and so comes before the transaction."""
    visit.require_organiser()
    season = _due(visit.club.season(season_id), number)
    present = [member.id for member in visit.club.current_members if not member.is_away]
    if len(present) < games.FEWEST_MEMBERS_TO_COUNT:
        raise Conflict("too-few-members")
    earlier = [game.lineup for game in store.games_of(season)]
    return seat_round(present, season.largest_table, earlier, random.Random())


def begin_round(
    tables: Tables, visit: Visit, season_id: str, number: int, plan: list[Seating]
) -> list[str]:
    """All of its games begin, or none. Returns their ids."""
    content, begun = tables.content_of(visit.club.set_id), []
    with organising(tables.clubs, visit) as edit:
        season = _due(edit.club.season(season_id), number)
        edit.put(replace(season, rounds=number))
        for at, lineup in enumerate(plan, 1):
            label = f" {number}/{at}"
            table = games.begin(
                tables,
                edit,
                lineup,
                content,
                name=season.name[: NAME_LENGTH - len(label)] + label,
                chairs=FEWEST_GODS,
                bot=STAND_IN,
                clock=season.clock,
                season=season,
            )
            edit.note_round(table.id, number)
            begun.append(table)
    for table in begun:
        tables.announce(None, table)
    return [table.id for table in begun]


def may_exclude(visit: Visit, game: ClubGame) -> bool:
    """A real table's result can be mistyped. An organiser's own loss on screen cannot."""
    is_own = visit.me.id in game.lineup.values() and not game.at_table
    return visit.is_organiser and bool(game.season_id and game.scores) and not is_own


def set_excluded(store: ClubStore, visit: Visit, result_id: str, is_excluded: bool) -> None:
    """Takes a result out of the standings, or puts it back."""
    with organising(store, visit) as edit:
        game = edit.result(result_id)
        if not may_exclude(visit, game):
            raise Conflict("own-result" if game.season_id else "friendly-result")
        edit.set_excluded(game, is_excluded)


def standings_after(played: list[ClubGame]) -> Standings:
    """`played` has the latest to end first."""
    counted = [game.scores for game in reversed(played) if game.scores and not game.is_excluded]
    return standings(tuple(map(tuple, counted)))


def _due(season: Season, number: int) -> Season:
    if not season.is_running:
        raise Conflict("season-not-running")
    if number != season.rounds + 1:
        raise Conflict("not-next-round", number=season.rounds + 1)
    return season
