"""What a club is made of. Inside a club, people are known by their member's id."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal, NamedTuple

from citow.server.clock import Clock
from citow.server.errors import Forbidden, NotFound
from citow.text import Speaker

Forfeit = Literal["resigned", "bot-played"]
News = Literal["turns", "deadlines", "results"]


@dataclass(frozen=True)
class Member:
    """One who has left stays on record, for the standings. An erased player leaves no name."""

    id: str
    player_id: str | None
    joined_at: float
    is_organiser: bool = False
    # Whether the season's rounds are seated without them for now.
    is_away: bool = False
    has_left: bool = False
    name: str = ""

    @property
    def is_current(self) -> bool:
        return self.player_id is not None and not self.has_left


@dataclass(frozen=True)
class Season:
    id: str
    name: str
    first_day: date
    last_day: date
    largest_table: int
    clock: Clock | None
    rounds: int = 0

    @property
    def is_running(self) -> bool:
        return self.first_day <= date.today() <= self.last_day


@dataclass(frozen=True)
class OpenTable:
    """A game that is waiting for its players."""

    id: str
    name: str
    chairs: int
    by_lot: bool
    bot: str
    clock: Clock | None
    counts: bool
    opened_at: float
    # The god of each member who has joined, or None where gods go by lot. The first is in charge.
    takers: dict[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Webhook:
    address: str = field(repr=False)
    format: Literal["discord", "slack"]
    language: str
    news: list[News]
    # Where members reach this server, for the links in messages.
    origin: str


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    invitation_hash: str | None = None
    set_id: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    webhook: Webhook | None = None
    # Each by its id. Members are in the order in which they joined, and seasons the latest first.
    members: dict[str, Member] = field(default_factory=dict)
    seasons: dict[str, Season] = field(default_factory=dict)
    open_tables: dict[str, OpenTable] = field(default_factory=dict)

    @property
    def current_members(self) -> list[Member]:
        return [member for member in self.members.values() if member.is_current]

    @property
    def organisers(self) -> list[Member]:
        """If the last of them has gone, the member of longest standing takes over."""
        current = self.current_members
        return [member for member in current if member.is_organiser] or current[:1]

    @property
    def running_season(self) -> Season | None:
        return next((season for season in self.seasons.values() if season.is_running), None)

    def name_of(self, member_id: str, speaker: Speaker) -> str:
        member = self.members.get(member_id)
        return member.name if member and member.name else speaker.say("club.erased")

    def member(self, member_id: str) -> Member:
        if not (member := self.members.get(member_id)) or not member.is_current:
            raise NotFound("no-member")
        return member

    def season(self, season_id: str) -> Season:
        if season_id not in self.seasons:
            raise NotFound("no-season")
        return self.seasons[season_id]

    def open_table(self, table_id: str) -> OpenTable:
        if table_id not in self.open_tables:
            raise NotFound("no-open-table")
        return self.open_tables[table_id]

    def without_absent_takers(self) -> "Club":
        """A member who has left, or was erased, holds no chair."""
        present, tables = {member.id for member in self.current_members}, {}
        for table in self.open_tables.values():
            if takers := {one: god for one, god in table.takers.items() if one in present}:
                tables[table.id] = replace(table, takers=takers)
        return replace(self, open_tables=tables)

    def visited_by(self, player_id: str | None) -> "Visit":
        """To anybody else, the club does not exist."""
        for member in self.current_members:
            if member.player_id == player_id:
                return Visit(self, member)
        raise NotFound("no-club")


class Visit(NamedTuple):
    """A club, and the member who is asking."""

    club: Club
    me: Member

    @property
    def is_organiser(self) -> bool:
        return self.me in self.club.organisers

    def is_in_charge_of(self, table: OpenTable) -> bool:
        return self.is_organiser or self.me.id == next(iter(table.takers))

    def require_organiser(self) -> None:
        if not self.is_organiser:
            raise Forbidden("not-organiser")


class Score(NamedTuple):
    """How a god ended a game. A bot's or a guest's chair has no member."""

    god: str
    member: str | None
    vp: int
    won: bool
    forfeit: Forfeit | None = None


@dataclass(frozen=True)
class ClubGame:
    """The club's own record of a game, which outlasts the game."""

    id: str
    game_id: str | None
    season_id: str | None
    round: int | None
    name: str
    # The member who plays each god that has one.
    lineup: dict[str, str]
    at_table: bool
    ended_at: float | None
    scores: list[Score] | None
    # Whether an organiser has taken its result out of the standings.
    is_excluded: bool
