"""What the odds of one battle say."""

from collections import defaultdict
from math import sqrt
from typing import Final, NamedTuple

from citow.engine.names import God, Region

# Means over all the ways that a battle can go, by (fact, god, number). For the facts "kills" and
# "peasants" that is the chance of exactly that number. The other facts have the number 0.
Means = defaultdict[tuple[str, God, int], float]

_Z_95: Final = 1.96


def add(total: Means, part: Means, weight: float = 1.0) -> None:
    for key, mean in part.items():
        total[key] += mean * weight


class Side(NamedTuple):
    """One god's prospects. `kills` and `peasants` hold the chance of each number, from 0."""

    god: God
    dice: float  # before any six adds one
    hits: float
    losses: float
    kills: tuple[float, ...]
    peasants: tuple[float, ...]

    @property
    def any_kill(self) -> float:
        return sum(self.kills[1:])

    @property
    def mean_kills(self) -> float:
        return sum(number * chance for number, chance in enumerate(self.kills))


class Odds(NamedTuple):
    region: Region
    sides: tuple[Side, ...]
    choices: bool  # whether other choices than the assumed ones could give other odds
    samples: int  # 0 if every roll was weighed
    seed: int
    cards: tuple[str, ...]  # those that made a difference

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def margin(self) -> float:
        """Of each chance, 19 times in 20. It is widest for a chance of one half."""
        return 0.0 if self.exact else _Z_95 * sqrt(0.25 / self.samples)


def side_of(means: Means, god: God) -> Side:
    def chances(fact: str) -> tuple[float, ...]:
        most = max(key[2] for key in means if key[:2] == (fact, god))
        return tuple(means.get((fact, god, number), 0.0) for number in range(most + 1))

    dice, hits, losses = (means.get((fact, god, 0), 0.0) for fact in ("dice", "hits", "losses"))
    return Side(god, dice, hits, losses, chances("kills"), chances("peasants"))
