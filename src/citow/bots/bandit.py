"""Which move is best, from a prior for each and a few noisy rollouts: a Gaussian bandit."""

import math
from typing import Final

from citow.engine.moves import Move

# So many moves are played out in each sampled world.
BATCH: Final = 6
# A move stays in while it might be the best if it had been underrated by so many deviations.
OPTIMISM: Final = 1.5
# A difference that is not worth more thought, as a share of one rollout's noise.
NEGLIGIBLE: Final = 0.1


class Candidate:
    """A normal distribution for one move's worth."""

    def __init__(self, move: Move, worth: float, deviation: float) -> None:
        self.move: Final = move
        self.worth = worth
        self.variance = deviation * deviation
        self.penalty = 0.0  # taken off its worth, and off each of its results

    def penalise(self, penalty: float) -> None:
        self.penalty += penalty
        self.worth -= penalty

    def at_best(self) -> float:
        return self.worth + OPTIMISM * math.sqrt(self.variance)


class Bandit:
    def __init__(self, candidates: list[Candidate], noise: float) -> None:
        """`noise` is the deviation of one rollout's result."""
        self._candidates: Final = candidates
        self._noise = noise * noise

    def reopen(self, deviation: float, noise: float) -> None:
        """For rollouts of another kind, from which those so far may differ by `deviation`."""
        self._noise = noise * noise
        for one in self._candidates:
            one.variance += deviation * deviation

    def admit(self, move: Move, penalty: float) -> None:
        """A latecomer, thought no better than the worst and as uncertain as any."""
        worth = min([one.worth + one.penalty for one in self._candidates])
        deviation = math.sqrt(max([one.variance for one in self._candidates]))
        latecomer = Candidate(move, worth, deviation)
        latecomer.penalise(penalty)
        self._candidates.append(latecomer)

    def leader(self) -> Candidate:
        return max(self._candidates, key=lambda one: one.worth)

    def ranking(self) -> list[Candidate]:
        return sorted(self._candidates, key=lambda one: -one.worth)

    def next_batch(self) -> list[Candidate]:
        """The leader and its likeliest challengers, or nobody once the matter is settled."""
        leader = self.leader()
        bar = leader.worth + NEGLIGIBLE * math.sqrt(self._noise)
        rivals = [one for one in self._candidates if one is not leader and one.at_best() > bar]
        rivals.sort(key=lambda one: -one.at_best())
        return [leader, *rivals[: BATCH - 1]] if rivals else []

    def record(self, results: dict[Candidate, float]) -> None:
        """Results from one world. They share its luck, so only their differences count."""
        if len(results) < 2:
            return
        trust = {one: 1.0 / (one.variance + self._noise) for one in results}
        whole = sum(trust.values())
        surprises = {one: result - one.penalty - one.worth for one, result in results.items()}
        luck = sum([trust[one] * surprises[one] / whole for one in results])
        for one, surprise in surprises.items():
            gain = one.variance * trust[one]
            one.worth += gain * (surprise - luck)
            one.variance *= 1.0 - gain * (1.0 - trust[one] / whole)
