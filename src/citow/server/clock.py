"""A table's clock, and the arithmetic of time that a holiday interrupts."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field, with_config

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST_MOVE = 365 * DAY


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Clock:
    seconds_a_move: Annotated[float, Field(ge=1, le=LONGEST_MOVE, strict=True)]
    # After so many in a row a bot keeps the seat, until its player takes it back. None is never.
    time_outs: Annotated[int, Field(ge=1, le=100, strict=True)] | None = None

    @property
    def is_live(self) -> bool:
        """Whether the players are at the table together. Holidays do not stop such a clock."""
        return self.seconds_a_move < 8 * HOUR

    @property
    def warning_seconds(self) -> float:
        """How long before the deadline its player is warned."""
        return min(self.seconds_a_move / 4, 12 * HOUR)

    @property
    def in_whole_units(self) -> tuple[int, str]:
        for unit, seconds in (("days", DAY), ("hours", HOUR), ("minutes", MINUTE)):
            if self.seconds_a_move % seconds == 0:
                return int(self.seconds_a_move // seconds), unit
        return round(self.seconds_a_move), "seconds"


PRESETS = {
    "quick": Clock(MINUTE, time_outs=3),
    "steady": Clock(3 * MINUTE, time_outs=3),
    "daily": Clock(DAY, time_outs=2),
    "slow": Clock(3 * DAY, time_outs=2),
}


class Holiday(NamedTuple):
    starts: float = 0.0
    ends: float = 0.0

    def charged(self, since: float, until: float) -> float:
        """The seconds between two times that are not part of it."""
        return until - since - max(0.0, min(until, self.ends) - max(since, self.starts))

    def after(self, since: float, seconds: float) -> float:
        """When so many seconds have been charged."""
        if seconds <= 0 or since + seconds <= self.starts:
            return since + seconds
        return since + seconds + max(0.0, self.ends - max(since, self.starts))


NO_HOLIDAY = Holiday()
