"""Clubs and the records of their games, to and from rows."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any, Final

from pydantic import TypeAdapter
from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Select,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from citow.server.clubs.model import Club, ClubGame, Member, OpenTable, Score, Season, Webhook
from citow.server.clubs.standings import forfeit
from citow.server.errors import Forbidden, NotFound
from citow.server.model import ID, Table, new_id
from citow.server.store.database import Database
from citow.server.store.schema import (
    club_games,
    clubs,
    devices,
    entries,
    games,
    members,
    open_tables,
    players,
    seasons,
    seatings,
)

_TABLE_OF: Final = {Member: members, Season: seasons, OpenTable: open_tables}
_IS_CURRENT = members.c.player_id.is_not(None) & ~members.c.has_left
_HAS_ENDED = club_games.c.ended_at.is_not(None)
_STANDS = _HAS_ENDED | club_games.c.game_id.is_not(None)
# A game that is being added refers to the row, and need not wait.
_LOCKED = select(clubs).with_for_update(key_share=True)
_CLUB = TypeAdapter(Club)
_GAMES = TypeAdapter(list[ClubGame])


class ClubStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def club(self, club_id: str) -> Club:
        with self._database.read() as connection:
            return _club(connection, club_id, select(clubs))

    def names_of(self, player_id: str) -> dict[str, str]:
        """The name of each of the player's clubs, by its id."""
        query = select(clubs.c.id, clubs.c.name).join(members).order_by(members.c.joined_at)
        rows = self._rows(query.where(members.c.player_id == player_id, _IS_CURRENT))
        return {row.id: row.name for row in rows}

    def webhook(self, club_id: str) -> Webhook | None:
        rows = self._rows(select(clubs.c.webhook).where(clubs.c.id == club_id))
        return Webhook(**rows[0].webhook) if rows and rows[0].webhook else None

    def running_games(self, club: Club) -> list[ClubGame]:
        of_club = club_games.c.club_id == club.id
        return self._games(of_club & ~_HAS_ENDED & club_games.c.game_id.is_not(None))

    def past_games(self, club: Club, before: float, count: int) -> list[ClubGame]:
        """The latest first."""
        return self._games(
            (club_games.c.club_id == club.id) & (club_games.c.ended_at < before), count
        )

    def games_of(self, season: Season) -> list[ClubGame]:
        """The latest to end first. Those that were called off are left out."""
        return self._games((club_games.c.season_id == season.id) & _STANDS)

    def clubs_at(self, game_ids: list[str]) -> dict[str, str | None]:
        """The club of each of these games that exists."""
        query = select(games.c.id, games.c.club).where(games.c.id.in_(game_ids))
        return {row.id: row.club for row in self._rows(query)}

    def open_to(self, key_hashes: list[str], game_ids: list[str]) -> set[str]:
        """Those of these games at which such a device's player sits, or whose club they are in."""
        askers = select(devices.c.player_id).where(devices.c.key_hash.in_(key_hashes))
        is_member = exists().where(
            members.c.club_id == games.c.club, members.c.player_id.in_(askers), _IS_CURRENT
        )
        is_seated = exists().where(
            seatings.c.game_id == games.c.id,
            seatings.c.player_id.in_(askers),
            seatings.c.left_at.is_(None),
        )
        query = select(games.c.id).where(games.c.id.in_(game_ids), is_member | is_seated)
        return {row.id for row in self._rows(query)}

    def add(self, club: Club, founder: Member) -> None:
        with self._database.write() as connection:
            connection.execute(insert(clubs).values(_row(club, clubs)))
            Edit(connection, club).put(founder)

    @contextmanager
    def editing(self, club_id: str) -> Iterator["Edit"]:
        """One transaction, during which nobody else can change the club."""
        with self._database.write() as connection:
            yield Edit(connection, _club(connection, club_id, _LOCKED))

    def _games(self, where: ColumnElement[bool], count: int | None = None) -> list[ClubGame]:
        query = select(club_games).where(where).order_by(club_games.c.ended_at.desc()).limit(count)
        return _GAMES.validate_python([row._asdict() for row in self._rows(query)])

    def _rows(self, query: Any) -> list[Any]:
        with self._database.read() as connection:
            return list(connection.execute(query))


class Edit:
    """`club` is as the transaction found it."""

    def __init__(self, connection: Connection, club: Club) -> None:
        self.connection = connection
        self.club = club

    def save(self, club: Club) -> None:
        self.connection.execute(
            update(clubs).where(clubs.c.id == club.id).values(_row(club, clubs))
        )

    def put(self, part: Member | Season | OpenTable) -> None:
        table = _TABLE_OF[type(part)]
        row = _row(part, table) | {"club_id": self.club.id}
        if not self.connection.execute(update(table).where(table.c.id == part.id), row).rowcount:
            self.connection.execute(insert(table), row)

    def drop(self, part: Member | Season | OpenTable) -> None:
        table = _TABLE_OF[type(part)]
        self.connection.execute(delete(table).where(table.c.id == part.id))

    def merge(self, gone: Member, kept: Member) -> None:
        new_id_of = {gone.id: kept.id}
        for table in self.club.open_tables.values():
            if gone.id in table.takers and kept.id not in table.takers:
                takers = {new_id_of.get(one, one): god for one, god in table.takers.items()}
                self.put(replace(table, takers=takers))
        records = select(club_games).where(club_games.c.club_id == self.club.id).with_for_update()
        rows = [row._asdict() for row in self.connection.execute(records)]
        for game in _GAMES.validate_python(rows):
            if gone.id in game.lineup.values():
                lineup = {god: new_id_of.get(one, one) for god, one in game.lineup.items()}
                scores = game.scores and [s._replace(member=lineup.get(s.god)) for s in game.scores]
                record = update(club_games).where(club_games.c.id == game.id)
                self.connection.execute(record.values(lineup=lineup, scores=scores))
        self.drop(gone)

    def has_games(self, season: Season) -> bool:
        query = select(exists().where(club_games.c.season_id == season.id, _STANDS))
        return bool(self.connection.scalar(query))

    def note_round(self, game_id: str, number: int) -> None:
        record = update(club_games).where(club_games.c.game_id == game_id)
        self.connection.execute(record.values(round=number))

    def result(self, result_id: str) -> ClubGame:
        its = (club_games.c.club_id == self.club.id) & (club_games.c.id == result_id) & _HAS_ENDED
        query = select(club_games).where(its)
        rows = self.connection.execute(query).all() if ID.fullmatch(result_id) else []
        if not rows:
            raise NotFound("no-result")
        return _GAMES.validate_python([rows[0]._asdict()])[0]

    def set_excluded(self, game: ClubGame, is_excluded: bool) -> None:
        record = update(club_games).where(club_games.c.id == game.id)
        self.connection.execute(record.values(is_excluded=is_excluded))

    def drop_if_deserted(self) -> None:
        drop_deserted_clubs(self.connection, clubs.c.id == self.club.id)


def drop_deserted_clubs(connection: Connection, *where: ColumnElement[bool]) -> None:
    """Their games stay, for those who sat at them."""
    has_members = exists().where(members.c.club_id == clubs.c.id, _IS_CURRENT)
    connection.execute(delete(clubs).where(~has_members, *where))


def merge_members(connection: Connection, player_id: str, other_id: str) -> None:
    """Leaves two players one member between them in each club, with the results of both."""
    theirs = select(members.c.club_id).where(members.c.player_id.in_([player_id, other_id]))
    shared = theirs.group_by(members.c.club_id).having(func.count() > 1)
    for club_id in connection.scalars(shared.order_by(members.c.club_id)).all():
        edit = Edit(connection, _club(connection, club_id, _LOCKED))
        both = [one for one in edit.club.members.values() if one.player_id in (player_id, other_id)]
        kept, gone = sorted(both, key=lambda one: (one.has_left, not one.is_organiser, one.is_away))
        edit.merge(gone, kept)


def record_start(connection: Connection, table: Table) -> None:
    """Lists a new game in its club."""
    query = select(members.c.player_id, members.c.id)
    rows = connection.execute(query.where(members.c.club_id == table.club, _IS_CURRENT))
    known = {row.player_id: row.id for row in rows}
    seated = {god: seat.player for god, seat in table.seats.items() if seat.player}
    people = {seat.player for seat in table.seats.values() if seat.human}
    if not (table.at_table or people <= known.keys()):  # a real table may have guests
        raise Forbidden("members-only")
    row = {"id": new_id(), "game_id": table.id, "club_id": table.club, "season_id": table.season}
    row |= {"name": table.name, "host_player_id": table.host_player}
    lineup = {god: known[player] for god, player in seated.items()}
    connection.execute(insert(club_games).values(**row, at_table=table.at_table, lineup=lineup))


def record_result(connection: Connection, table: Table, vp: Mapping[str, int]) -> None:
    """In the transaction of the last move, so that no game can end without it."""
    assert table.result
    its = club_games.c.game_id == table.id
    lineup = connection.scalar(select(club_games.c.lineup).where(its).with_for_update()) or {}
    moves = select(entries.c.god, func.count(), func.count(entries.c.bot)).where(
        entries.c.game_id == table.id, entries.c.kind == "move", ~entries.c.undone
    )
    made = {god: counts for god, *counts in connection.execute(moves.group_by(entries.c.god))}
    scores = [
        Score(
            god,
            lineup.get(god),
            vp[god],
            god in table.result.winners,
            forfeit(seat.resigned, *made.get(god, (0, 0))) if god in lineup else None,
        )
        for god, seat in table.seats.items()
    ]
    connection.execute(
        update(club_games).where(its).values(scores=scores, ended_at=table.updated_at)
    )


def _club(connection: Connection, club_id: str, query: Select[Any]) -> Club:
    rows = connection.execute(query.where(clubs.c.id == club_id)) if ID.fullmatch(club_id) else None
    if not (row := rows and rows.first()):
        raise NotFound("no-club")

    def parts(query: Select[Any], order: ColumnElement[Any]) -> dict[str, Any]:
        of_club = query.where(query.selected_columns.club_id == club_id).order_by(order)
        return {one.id: one._asdict() for one in connection.execute(of_club)}

    named = select(members, func.coalesce(players.c.name, "").label("name")).outerjoin(players)
    found = {
        "members": parts(named, members.c.joined_at),
        "seasons": parts(select(seasons), seasons.c.first_day.desc()),
        "open_tables": parts(select(open_tables), open_tables.c.opened_at),
    }
    return _CLUB.validate_python(row._asdict() | found).without_absent_takers()


def _row(part: Club | Member | Season | OpenTable, table: FromClause) -> dict[str, Any]:
    return {name: value for name, value in asdict(part).items() if name in table.c}
