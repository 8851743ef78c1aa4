"""95% intervals of rates and means, and the number of games that a difference needs."""

import math
from dataclasses import dataclass
from typing import Final

Interval = tuple[float, float]

_Z: Final = 1.959964
_Z_POWER: Final = 0.841621  # for a difference to show four times in five
FEWEST_FOR_A_MEAN: Final = 5


def rate_interval(count: int, games: int) -> Interval:
    """Wilson's."""
    if not games:
        return 0.0, 1.0
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return _rounded(max(0.0, centre - reach), min(1.0, centre + reach))


def games_needed(difference: float, discordance: float) -> int:
    """The pairs of games in which a true difference of rates shows four times in five (Connor).

    `discordance` is the share of pairs in which one game counts toward the rate and one does not.
    """
    discordance = max(discordance, abs(difference))
    reach = _Z * math.sqrt(discordance) + _Z_POWER * math.sqrt(discordance - difference**2)
    return math.ceil((reach / difference) ** 2)


@dataclass
class Sample:
    """Whole numbers, one for each game. Their sums are exact, so order cannot matter."""

    games: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.games += 1
        self.total += value
        self.squares += value * value

    def mean(self, digits: int = 2) -> float | None:
        return round(self.total / self.games, digits) if self.games else None

    def mean_interval(self) -> Interval | None:
        """Student's."""
        games = self.games
        if games < FEWEST_FOR_A_MEAN:
            return None
        variance = (games * self.squares - self.total**2) / (games * (games - 1))
        centre, reach = self.total / games, _student(games - 1) * math.sqrt(variance / games)
        return _rounded(centre - reach, centre + reach)

    def discordance(self) -> float:
        """For values of 1, 0 and -1, a rate's gains and losses in pairs: the share that differ.

        It adds one gain and one loss, and so stays honest when few pairs differ.
        """
        return (self.squares + 2) / (self.games + 2)

    def paired_rate_interval(self) -> Interval:
        """Bonett and Price's, for the same values."""
        pairs = self.games + 2
        centre = self.total / pairs
        reach = _Z * math.sqrt((self.discordance() - centre**2) / pairs)
        return _rounded(max(-1.0, centre - reach), min(1.0, centre + reach))


def _student(freedom: int) -> float:
    """The 97.5% point of t as a series, within 0.5% from 4 degrees of freedom on."""
    return _Z + 2.372272 / freedom + 2.822500 / freedom**2 + 2.555852 / freedom**3


def _rounded(low: float, high: float) -> Interval:
    return round(low, 4), round(high, 4)
