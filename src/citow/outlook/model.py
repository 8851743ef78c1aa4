"""A forecast as plain values. Gods, regions and cards go by their ids."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from citow.engine.state import State

TermKind = Literal["figures", "upgrades", "cards", "value", "skaven", "cultists", "effect", "ban"]


class Term(NamedTuple):
    """One part of a sum. An `effect` or a `ban` names its card in `source`."""

    kind: TermKind
    amount: int
    source: str | None = None


class Sum(NamedTuple):
    total: int
    terms: tuple[Term, ...]


class Domination(NamedTuple):
    """R1 to R3. `sums` has the gods that bring anything to the region."""

    verdict: Literal["dominated", "tie", "short", "empty"]
    god: str | None
    sums: dict[str, Sum]
    resistance: Sum

    def total_of(self, god: str) -> int:
        return self.sums[god].total if god in self.sums else 0

    @property
    def best(self) -> int:
        return max((one.total for one in self.sums.values()), default=0)

    @property
    def leaders(self) -> list[str]:
        return [god for god, one in self.sums.items() if one.total == self.best > 0]


class Gain(NamedTuple):
    """VP or dial counters. The `reason` for VP is the `score` event's; counters have none."""

    god: str
    amount: int
    reason: str | None
    source: str | None


class RegionOutlook(NamedTuple):
    region: str
    domination: Domination | None  # None in a ruin, and once it has been settled
    corruption: dict[str, Sum]  # what each god would add
    toward_ruin: int | None  # at the ruin check; None where there is none to come
    ruination_card: int  # its number if the region would fall, else 0
    counters: tuple[Gain, ...]
    vp: tuple[Gain, ...]


@dataclass(frozen=True)
class Outlook:
    regions: dict[str, RegionOutlook]
    # By god, as the dials are about to turn: totals, with what it has already.
    vp: dict[str, int]
    counters: dict[str, int]
    dial_steps: dict[str, int]
    undecided: tuple[str, ...]  # the cards whose choices were left out
    # The position in which the battles begin, for their odds; None once they have begun.
    eve_of_battle: State | None = field(compare=False, repr=False)


def by_god(gains: Iterable[Gain]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for gain in gains:
        totals[gain.god] = totals.get(gain.god, 0) + gain.amount
    return totals
