"""Why a table says no. Each key names a sentence under `server.error` in the catalogues."""

from collections.abc import Mapping, Sequence
from typing import Any

from citow.engine.rules import Rules
from citow.engine.statements import Refusal


class TableError(Exception):
    def __init__(self, key: str, /, **values: str | int) -> None:
        super().__init__(key)  # and no more, or it could not come back from a worker process
        self.key = key
        self.values = values


class NotFound(TableError):
    """There is no such game, seat or version."""


class Forbidden(TableError):
    """This reader may not do that."""


class Conflict(TableError):
    """The table is not, or is no longer, in a state that allows it."""


class Invalid(TableError):
    """What was sent makes no sense."""

    @classmethod
    def from_faults(cls, key: str, faults: Sequence[Mapping[str, Any]]) -> "Invalid":
        """From Pydantic's list of faults: the place and cause of the first."""
        place = ".".join(map(str, faults[0]["loc"]))
        cause = faults[0]["msg"].removeprefix("Value error, ")
        return cls(key, cause=f"{place}: {cause}" if place else cause)


class IllegalMove(TableError):
    """The engine's refusal, with the table's rules, which know the titles of its cards."""

    def __init__(self, refusal: Refusal, rules: Rules) -> None:
        super().__init__("illegal-move")
        self.refusal = refusal
        self.rules = rules


class Unavailable(TableError):
    """The database failed, or holds something that cannot be read."""
