"""What the API accepts."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from citow.bots import LEVELS
from citow.content.ids import GodId
from citow.engine.options import Options
from citow.game import FEWEST_GODS
from citow.tables.model import Name, PlainText
from citow.tables.seating import HUMAN, OPEN

_Word = Annotated[str, StringConstraints(max_length=200)]
# The schema only describes seats. The tables check them, and can say why in either language.
_Player = Annotated[_Word, Field(json_schema_extra={"enum": [HUMAN, OPEN, *LEVELS]})]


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
    hints: bool | None = Field(None, description="By default, only with a single human")


class Move(Body):
    version: int
    move: _Word


class Undo(Body):
    version: int
    practice: bool = False


class Claim(Body):
    name: Annotated[Name, StringConstraints(min_length=1)]


class Handover(Body):
    player: _Word = Field(description='A bot level, or "human"')


class Chat(Body):
    text: Annotated[PlainText, StringConstraints(min_length=1)]


class PushKeys(BaseModel):
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class PushSubscription(BaseModel):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint: str = Field(max_length=2000)
    keys: PushKeys
