"""A comparison laid out in lines, for the terminal and the report alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from citow.lab.intervals import Interval


@dataclass(frozen=True)
class Difference:
    subject: str  # a god, an ending, or "rounds"
    is_rate: bool
    first: float
    second: float
    difference: float
    interval: Interval | None

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.interval is not None and not self.interval[0] <= 0 <= self.interval[1]

    def cells(self) -> list[str]:
        """Both values, the difference and its interval. Rates differ by percentage points."""
        level, scale, step = (".1%", 100, "+.1f") if self.is_rate else (".2f", 1, "+.2f")
        ends = " to ".join(format(end * scale, step) for end in self.interval or ())
        both = [format(value, level) for value in (self.first, self.second)]
        return [*both, format(self.difference * scale, step), ends]


def differences(findings: Mapping[str, Any]) -> dict[str, list[Difference]]:
    """By heading. Takes `Study.to_dict` of at least one pair."""
    first, second, found = findings, findings["compared"], findings["differences"]

    def lines(key: str, is_rate: bool) -> list[Difference]:
        per = first["games"] if is_rate else 1
        return [
            Difference(name, is_rate, first[key][name] / per, second[key][name] / per, **change)
            for name, change in found[key].items()
        ]

    lengths = first["mean_rounds"], second["mean_rounds"]
    return {
        "Wins": lines("wins", is_rate=True),
        "Endings": lines("endings", is_rate=True),
        "Mean VP": lines("mean_vp", is_rate=False),
        "Mean length": [Difference("rounds", False, *lengths, **found["mean_rounds"])],
    }
