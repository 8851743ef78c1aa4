"""Which move is best, from a prior for each and a few noisy rollouts: a Gaussian bandit."""

import math
from typing import Final

from citow.engine.moves import Move

# A move stays in while it might be the best if it had been underrated by so many deviations.
OPTIMISM: Final = 2.0
# A difference that is not worth more thought, as a share of one rollout's noise.
NEGLIGIBLE: Final = 0.1


class Candidate:
    """A normal distribution for one move's worth."""

    def __init__(self, move: Move, worth: float, deviation: float) -> None:
        self.move: Final = move
        self.worth = worth
        self.variance = deviation * deviation
        self.results = 0

    def at_best(self) -> float:
        return self.worth + OPTIMISM * math.sqrt(self.variance)


class Bandit:
    def __init__(self, noise: float) -> None:
        """`noise` is the deviation of one rollout's result."""
        self._candidates: Final[list[Candidate]] = []
        self._noise: Final = noise

    def ranking(self) -> list[Candidate]:
        """Of the moves that have a result, best first."""
        return sorted(self._candidates, key=lambda one: -one.worth)

    def contenders(self) -> list[Candidate]:
        """The leader, and whatever might still overtake it, the likeliest first."""
        leader, *others = self.ranking()
        bar = leader.worth + NEGLIGIBLE * self._noise
        rivals = [one for one in others if one.at_best() > bar]
        return [leader, *sorted(rivals, key=lambda one: -one.at_best())]

    def record(self, results: dict[Candidate, float]) -> None:
        """Results from one world. They share its luck, so only their differences count."""
        self._candidates.extend([one for one in results if not one.results])
        trust = {one: 1.0 / (one.variance + self._noise * self._noise) for one in results}
        whole = sum(trust.values())
        surprises = {one: result - one.worth for one, result in results.items()}
        luck = sum([trust[one] * surprises[one] / whole for one in results])
        for one, surprise in surprises.items():
            gain = one.variance * trust[one]
            one.results += 1
            one.worth += gain * (surprise - luck)
            one.variance *= 1.0 - gain * (1.0 - trust[one] / whole)
