"""Which move is best, from a first impression of each and a few noisy playouts."""

import math
from typing import Final

from citow.engine.moves import Move

# So many moves are played out in each sampled world.
HEAT: Final = 6
# A move stays in while it might be the best if it had been underrated by so many deviations.
OPTIMISM: Final = 1.5
# A difference that is not worth more thought, as a share of one playout's noise.
TRIFLE: Final = 0.1


class Contender:
    """A normal distribution for one move's worth."""

    def __init__(self, move: Move, worth: float, doubt: float) -> None:
        self.move: Final = move
        self.worth = worth
        self.variance = doubt * doubt
        self.handicap = 0.0  # taken off its worth, and off each of its results

    def charge(self, handicap: float) -> None:
        self.handicap += handicap
        self.worth -= handicap

    def at_best(self) -> float:
        return self.worth + OPTIMISM * math.sqrt(self.variance)


class Contest:
    def __init__(self, contenders: list[Contender], noise: float) -> None:
        """`noise` is the deviation of one playout's result."""
        self._contenders: Final = contenders
        self._noise = noise * noise

    def reopen(self, doubt: float, noise: float) -> None:
        """For playouts of another kind, from which those so far may differ by `doubt`."""
        self._noise = noise * noise
        for one in self._contenders:
            one.variance += doubt * doubt

    def admit(self, move: Move, handicap: float) -> None:
        """A latecomer, thought no better than the worst and as doubtful as any."""
        worth = min([one.worth + one.handicap for one in self._contenders])
        doubt = math.sqrt(max([one.variance for one in self._contenders]))
        latecomer = Contender(move, worth, doubt)
        latecomer.charge(handicap)
        self._contenders.append(latecomer)

    def leader(self) -> Contender:
        return max(self._contenders, key=lambda one: one.worth)

    def ranking(self) -> list[Contender]:
        return sorted(self._contenders, key=lambda one: -one.worth)

    def next_heat(self) -> list[Contender]:
        """The leader and its likeliest challengers, or nobody once the matter is settled."""
        leader = self.leader()
        bar = leader.worth + TRIFLE * math.sqrt(self._noise)
        rivals = [one for one in self._contenders if one is not leader and one.at_best() > bar]
        rivals.sort(key=lambda one: -one.at_best())
        return [leader, *rivals[: HEAT - 1]] if rivals else []

    def record(self, results: dict[Contender, float]) -> None:
        """Results from one world. They share its luck, so only their differences count."""
        if len(results) < 2:
            return
        trust = {one: 1.0 / (one.variance + self._noise) for one in results}
        whole = sum(trust.values())
        surprises = {one: result - one.handicap - one.worth for one, result in results.items()}
        luck = sum([trust[one] * surprises[one] / whole for one in results])
        for one, surprise in surprises.items():
            gain = one.variance * trust[one]
            one.worth += gain * (surprise - luck)
            one.variance *= 1.0 - gain * (1.0 - trust[one] / whole)
