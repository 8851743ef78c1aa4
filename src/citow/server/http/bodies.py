"""What the API accepts, and how it shows views and entries."""

import time
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from citow.bots import LEVELS
from citow.content.ids import GodId
from citow.content.variants import is_variant
from citow.engine.options import Options
from citow.engine.save.events import event_data
from citow.engine.set_up import FEWEST_GODS
from citow.server.clock import Clock
from citow.server.model import Entry, Name, PlainText, Reader, Subscription, Table
from citow.server.tables.seating import HUMAN, OPEN
from citow.server.tables.service import Tables

Word = Annotated[str, StringConstraints(max_length=200)]
# The schema only describes seats. The tables check them, and can say why in either language.
_Player = Annotated[Word, Field(json_schema_extra={"enum": [HUMAN, OPEN, *LEVELS]})]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewGame(Body):
    seats: dict[GodId, _Player] = Field(
        json_schema_extra={"minProperties": FEWEST_GODS},
        description='"human", "open" (for the invitation) or a bot level',
        examples=[{"khorne": "human", "nurgle": "normal", "tzeentch": "normal"}],
    )
    options: Options = Options()
    names: dict[GodId, Name] = {}
    name: Name = Field("", description="The table's")
    hints: bool | None = Field(None, description="By default, only with a single human")
    clock: Clock | None = None
    content: str | None = Field(None, description="A content file's text, for this game alone")
    set: Word | None = Field(None, description="In place of `content`, a stored set's id")

    @model_validator(mode="after")
    def _has_one_set(self) -> Self:
        if self.content is not None and self.set is not None:
            raise ValueError("Give either content or set, not both.")
        return self


class NewSet(Body):
    content: str = Field(description="The text of a content file")


class Move(Body):
    version: int
    move: Word
    grace: bool = Field(False, description="Bots wait a moment, so that an undo costs nothing")


class Undo(Body):
    version: int
    practice: bool = False


class Claim(Body):
    name: Annotated[Name, StringConstraints(min_length=1)]


class Handover(Body):
    player: Word = Field(description='A bot level, or "human"')


class Chat(Body):
    text: Annotated[PlainText, StringConstraints(min_length=1)]


class PushKeys(BaseModel):
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class PushEndpoint(BaseModel):
    endpoint: str = Field(max_length=2000)


class PushSubscription(PushEndpoint):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    keys: PushKeys

    def subscription(self, language: str) -> Subscription:
        return Subscription(self.endpoint, self.keys.p256dh, self.keys.auth, language)


def view_json(tables: Tables, reader: Reader, version: int | None = None) -> dict[str, Any]:
    """The reader's view of the game, now or at an earlier version, with the table as it is."""
    table = reader.table
    version = table.version if version is None else version
    current = version == table.version
    view = tables.view(reader, version).to_dict()
    if current and table.result and table.is_called_off:
        view |= {"to_move": None, "result": vars(table.result)}
    content = tables.content_at(table)
    undo = tables.undo_offer(reader) if current else None
    return view | {
        "id": table.id,
        "name": table.name,
        "version": version,
        "moves": view["moves"] if current and table.awaits(reader.god) else [],
        "hands": tables.hands(reader, version),
        "seats": {god: seat_json(table, god) for god in table.seats},
        "undo": {"practice": undo.practice} if undo else None,
        "last_move": tables.last_move(reader),
        "set": {"name": content.name} if is_variant(content) else None,
        "practice": table.practice,
        "hints": table.hints,
        "rematch": table.rematch,
        "clock": table.clock and vars(table.clock),
        "deadline": table.deadline,
        "paused": table.paused,
    }


def entry_json(entry: Entry) -> dict[str, Any]:
    return vars(entry) | {"events": [event_data(event) for event in entry.events]}


def seat_json(table: Table, god: str) -> dict[str, Any]:
    seat = table.seats[god]
    return {
        "name": seat.name,
        "human": seat.human,
        "bot": seat.bot,
        "open": seat.is_open,
        "resigned": seat.resigned,
        "holiday": seat.holiday._asdict() if seat.away_until > time.time() else None,
        "seconds": round(table.seconds_used(god), 1),
    }
