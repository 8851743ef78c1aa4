"""Running totals over games, in memory that does not grow with their number."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any, Final

from citow.content.ids import GODS
from citow.lab.plan import Plan
from citow.lab.simulation import Record

ENDINGS: Final = ("dial", "vp", "ruin", "old-world")
_Z_95: Final = 1.959964


def interval(count: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate."""
    if not games:
        return 0.0, 1.0
    centre = (count + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * math.sqrt(count * (games - count) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)


class Summary:
    def __init__(self, plan: Plan) -> None:
        self.games = 0
        self._plan = plan
        self._rules = plan.rules()
        self._wins: Counter[str] = Counter()
        self._endings: Counter[str] = Counter()
        self._rounds: Counter[int] = Counter()
        self._decisions = 0
        # By card. All but the first count games.
        self._uses: Counter[str] = Counter()
        self._used: Counter[str] = Counter()
        self._acted: Counter[str] = Counter()
        self._won_with: Counter[str] = Counter()

    def add(self, record: Record) -> None:
        self.games += 1
        self._wins.update(record.winners)
        self._endings[record.ending] += 1
        self._rounds[record.rounds] += 1
        self._decisions += record.decisions
        self._uses.update(record.uses)
        for card in record.uses:
            self._used[card] += 1
            self._acted[card] += card in record.acted
            self._won_with[card] += self._owner(card) in record.winners

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `citow simulate`, which docs/simulating.md describes."""
        rules, games = self._rules, self.games
        wins = {god: self._wins[god] for god in rules.god_ids}
        endings = {ending: self._endings[ending] for ending in ENDINGS}
        return {
            "games": games,
            "seed": self._plan.seed,
            "seats": {god: self._plan.seats[god] for god in rules.god_ids},
            "options": rules.options.model_dump(),
            "wins": wins,
            "win_intervals": {god: interval(count, games) for god, count in wins.items()},
            "endings": endings,
            "ending_intervals": {name: interval(count, games) for name, count in endings.items()},
            "rounds": {str(length): count for length, count in sorted(self._rounds.items())},
            "mean_rounds": self._mean(sum(length * n for length, n in self._rounds.items())),
            "mean_decisions": self._mean(self._decisions),
            "cards": self._owned(rules.chaos),
            "upgrades": self._owned(rules.upgrades),
            "old_world": {card: self._use(card) for card in rules.old_world},
        }

    def _mean(self, total: int) -> float | None:
        return round(total / self.games, 2) if self.games else None

    def _owner(self, card: str) -> str | None:
        return GODS[self._rules.owner[card]] if card in self._rules.owner else None

    def _use(self, card: str) -> dict[str, Any]:
        return {"uses": self._uses[card], "games": self._used[card], "acted": self._acted[card]}

    def _owned(self, cards: Iterable[str]) -> dict[str, Any]:
        return {
            card: {
                "god": self._owner(card),
                **self._use(card),
                "wins": self._won_with[card],
                "win_interval": interval(self._won_with[card], self._used[card]),
            }
            for card in cards
        }
