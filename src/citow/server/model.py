"""What a table is made of. Gods are ids and times are seconds since the epoch."""

import hashlib
import re
import secrets
import time
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import StringConstraints

from citow.engine.constants import TABLE
from citow.engine.events import Event
from citow.server.clock import NO_HOLIDAY, Clock, Holiday

Snapshot = dict[str, Any]
EntryKind = Literal[
    "start", "move", "undo", "rematch", "left-guide", "carried-out", "keys", "called-off",
    "joined", "renamed", "freed", "reissued", "to-bot", "to-human",
    "resigned", "timed-out", "paused", "resumed", "holiday", "back",
]  # fmt: skip

UNDOABLE = ("move", "carried-out")
# A player's role at a table is a god, or this.
HOST = "host"
# The reason of a result that the host gave. The engine knows nothing of it.
CALLED_OFF = "called-off"

# One line of what people type: no control characters, and none that turn the text around.
PlainText = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, pattern=r"^[^\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]*$"
    ),
]
NAME_LENGTH = 40
Name = Annotated[PlainText, StringConstraints(max_length=NAME_LENGTH)]


@dataclass(frozen=True)
class Player:
    """A person, on any number of devices. The id is never shown to anybody else."""

    id: str
    name: str


@dataclass(frozen=True)
class Device:
    """A browser or a script that holds one of a player's keys."""

    id: str
    player: Player
    label: str
    added_at: float
    seen_at: float


@dataclass(frozen=True)
class Seat:
    human: bool
    # The level that plays the seat now. In a human's seat it is a stand-in.
    bot: str | None = None
    name: str = ""
    token_hash: str | None = None
    seconds: float = 0.0
    # The id of the player whose devices open the seat, as its token does.
    player: str | None = None
    resigned: bool = False
    # How often in a row its player has run out of time.
    time_outs: int = 0
    # How often its player has paused a season's game.
    pauses: int = 0
    away_from: float = 0.0
    away_until: float = 0.0

    @property
    def holiday(self) -> Holiday:
        return Holiday(self.away_from, self.away_until)

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.token_hash is None

    @property
    def has_stand_in(self) -> bool:
        """Whether a bot plays for somebody who holds the seat."""
        return self.bot is not None and self.token_hash is not None


@dataclass(frozen=True)
class Outcome:
    reason: str
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """A game's seats and standing at one version."""

    id: str
    version: int
    content_digest: str
    options: dict[str, Any]
    seats: dict[str, Seat]
    created_at: float
    updated_at: float
    host_hash: str | None = None
    invitation_hash: str | None = None
    # A god, or TABLE while a real table must tell of chance or carry out a bot's move.
    to_move: str | None = None
    round: int = 0
    phase: str = ""
    result: Outcome | None = None
    practice: bool = False
    imported: bool = False
    rematch: str | None = None
    # Whether a player may ask the hard bot for its best moves.
    hints: bool = False
    # Whether the game began as the guided round, and its player has not left the guide.
    guided: bool = False
    # Whether it follows a game that is played with the box.
    at_table: bool = False
    name: str = ""
    # The id of the player whose devices may do what the host's token does.
    host_player: str | None = None
    clock: Clock | None = None
    # For the decision that is waited for, as of `updated_at`.
    seconds_left: float = 0.0
    paused: bool = False
    # The ids of the club to which it is private, and of the season for which it counts.
    club: str | None = None
    season: str | None = None

    @property
    def players(self) -> dict[str, str]:
        """The id of the player in each role that has one."""
        roles = {god: seat.player for god, seat in self.seats.items()} | {HOST: self.host_player}
        return {role: player for role, player in roles.items() if player}

    def roles_of(self, player_id: str | None) -> list[str]:
        return [role for role, player in self.players.items() if player == player_id]

    def with_player(self, role: str, player_id: str | None) -> "Table":
        if role == HOST:
            return replace(self, host_player=player_id)
        return self.with_seat(role, player=player_id)

    @property
    def is_called_off(self) -> bool:
        return self.result is not None and self.result.reason == CALLED_OFF

    @property
    def god_to_move(self) -> str | None:
        return None if self.to_move == TABLE else self.to_move

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot that everyone is waiting for, if it is a bot."""
        return self.seats[self.god_to_move].bot if self.god_to_move else None

    def awaits(self, god: str | None) -> bool:
        """Whether the next decision is for the person in this seat."""
        return god is not None and god == self.god_to_move and self.bot_to_move is None

    @property
    def holiday(self) -> Holiday:
        """That of the player who is to move."""
        return self.seats[self.god_to_move].holiday if self.god_to_move else NO_HOLIDAY

    @property
    def deadline(self) -> float | None:
        """The clock runs only for a person, and only while every seat is taken."""
        if self.clock is None or self.paused or not self.awaits(self.to_move):
            return None
        if any(seat.is_open for seat in self.seats.values()):
            return None
        return self.holiday.after(self.updated_at, self.seconds_left)

    def seconds_used(self, god: str) -> float:
        seat = self.seats[god]
        running = god == self.to_move and not (seat.is_open or self.paused)
        waited = seat.holiday.charged(self.updated_at, time.time()) if running else 0.0
        return max(0.0, seat.seconds + max(0.0, waited))

    def with_seat(self, god: str, **changes: Any) -> "Table":
        return replace(self, seats={**self.seats, god: replace(self.seats[god], **changes)})

    def advanced(self) -> "Table":
        """The next version, with the wait for it on the clock of the seat that was to move."""
        god = self.god_to_move
        charged = self.with_seat(god, seconds=self.seconds_used(god)) if god else self
        now = time.time()
        spent = self.holiday.charged(self.updated_at, now) if self.deadline else 0.0
        left = self.seconds_left - spent
        return replace(charged, version=self.version + 1, updated_at=now, seconds_left=left)


@dataclass(frozen=True)
class Entry:
    """The one thing that made a version.

    `round`, `phase`, `to_move` and `deadline` hold after it.
    """

    version: int
    kind: EntryKind
    round: int
    phase: str
    to_move: str | None
    at: float
    god: str | None = None
    move: str | None = None
    bot: str | None = None
    name: str | None = None
    events: tuple[Event, ...] = ()
    undone: bool = False
    deadline: float | None = None
    # Whether a bot made the move because its player's time had run out.
    timed_out: bool = False

    @classmethod
    def of(cls, table: Table, kind: EntryKind, **details: Any) -> "Entry":
        """The entry that brought `table` to its version."""
        return cls(
            table.version, kind, table.round, table.phase, table.to_move, table.updated_at,
            deadline=table.deadline, **details,
        )  # fmt: skip

    def seen_by(self, god: str | None) -> "Entry":
        """Without others' secrets. A move's text can name a hidden card, so it counts as one."""
        return replace(
            self,
            move=self.move if god == self.god else None,
            events=tuple(event for event in self.events if event.visible_to(god)),
        )


@dataclass(frozen=True)
class Reader:
    """Someone looking at a table, and what their token proves. With no god, a spectator."""

    table: Table
    god: str | None = None
    is_host: bool = False
    is_invited: bool = False
    # The id of the player, if the token was a device's key.
    player: str | None = None


@dataclass(frozen=True)
class NewTable:
    """The only time that a table's tokens are in the clear."""

    id: str
    tokens: dict[str, str]
    host: str
    invitation: str


@dataclass(frozen=True)
class ChatLine:
    number: int
    god: str
    name: str
    text: str
    at: float


@dataclass(frozen=True)
class Subscription:
    """Where a seat's turn alerts go."""

    endpoint: str
    p256dh: str
    auth: str
    language: str


@dataclass(frozen=True)
class CheckedSet:
    """A playable set as plain data, so that a worker process can do the checking."""

    name: str | None
    digest: str
    content_json: str
    file: str

    @property
    def id(self) -> str:
        return set_id(self.digest)


ID = GAME_ID = SET_ID = re.compile(r"[0-9a-f]{24}")


def set_id(content_digest: str) -> str:
    return content_digest[:24]


def new_id() -> str:
    """Unguessable too, because a game's id is the spectators' link."""
    return secrets.token_hex(12)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    """192 random bits cannot be searched, so a fast unsalted hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()
