"""Seating a round of a season, so that gods, opponents and sitting out all go round."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from citow.content.ids import BASE_GODS, GODS
from citow.engine.set_up import FEWEST_GODS

# Who plays each god at one table.
Seating = Mapping[str, str]

SWAPS_A_SEAT = 400
# Playing a god again is felt more than meeting somebody again.
GOD_WEIGHT = 3
# How much worse a swap may make things at first, so that the search gets out of dead ends.
FIRST_SLACK = 6


def table_sizes(members: int, largest: int) -> list[int]:
    """As few tables as seat everybody, or all but the fewest. Two members get one, with a bot."""
    if members < FEWEST_GODS:
        return [members]
    count = min(-(-members // largest), members // FEWEST_GODS)
    size, larger = divmod(min(members, count * largest), count)
    return [size + (table < larger) for table in range(count)]


def gods_of(largest: int) -> Sequence[str]:
    """The Horned Rat comes with the fifth chair."""
    return GODS if largest > len(BASE_GODS) else BASE_GODS


def seat_round(
    members: Sequence[str], largest: int, earlier: Iterable[Seating], chance: random.Random
) -> list[Seating]:
    """Those who have played most sit out, if anybody must."""
    past, gods = _Past(earlier), gods_of(largest)
    waiting = sorted(chance.sample(members, len(members)), key=past.games.__getitem__, reverse=True)
    tables: list[list[str | None]] = [
        [waiting.pop() if chair < size else None for chair in range(len(gods))]
        for size in table_sizes(len(members), largest)
    ]

    def cost(table: list[str | None], chair: int) -> int:
        return past.repeats(member, gods[chair], table) if (member := table[chair]) else 0

    # Threshold accepting: swap two chairs, and swap back if that is worse by more than the slack.
    swaps = SWAPS_A_SEAT * len(tables) * len(gods)
    for left in reversed(range(swaps)):
        one, other = chance.choices(tables, k=2)
        a, b = chance.choices(range(len(gods)), k=2)
        if one is not other and not (one[a] and other[b]):
            continue  # it would change the tables' sizes
        before = cost(one, a) + cost(other, b)
        one[a], other[b] = other[b], one[a]
        if cost(one, a) + cost(other, b) - before > FIRST_SLACK * left / swaps:
            one[a], other[b] = other[b], one[a]
    return [{g: member for g, member in zip(gods, one, strict=True) if member} for one in tables]


class _Past:
    def __init__(self, earlier: Iterable[Seating]) -> None:
        self.games: Counter[str] = Counter()
        self._played: Counter[tuple[str, str]] = Counter()
        self._met: Counter[tuple[str, str]] = Counter()
        for table in earlier:
            self.games.update(table.values())
            self._played.update(table.items())
            self._met.update(permutations(table.values(), 2))

    def repeats(self, member: str, god: str, table: Iterable[str | None]) -> int:
        """Squares, so that a third time costs more than two second times."""
        met = sum(self._met.get((member, other), 0) ** 2 for other in table if other)
        return met + GOD_WEIGHT * self._played[god, member] ** 2
