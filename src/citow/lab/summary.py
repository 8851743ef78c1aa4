"""Running totals over games, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Final

from citow.content.ids import GODS
from citow.lab.intervals import Sample, rate_interval
from citow.lab.plan import Plan
from citow.lab.simulation import Record

ENDINGS: Final = ("dial", "vp", "ruin", "old-world")


class Summary:
    def __init__(self, plan: Plan) -> None:
        self.games = 0
        self._plan = plan
        self._rules = plan.rules()
        self._wins: Counter[tuple[str, str]] = Counter()  # by god and ending
        self._endings: Counter[str] = Counter()
        self._lengths: Counter[int] = Counter()
        self._rounds, self._decisions = Sample(), Sample()
        self._vp: dict[str, Sample] = {god: Sample() for god in self._rules.god_ids}
        # By card. All but the first count games.
        self._uses: Counter[str] = Counter()
        self._used: Counter[str] = Counter()
        self._acted: Counter[str] = Counter()
        self._won_with: Counter[str] = Counter()

    def add(self, record: Record) -> None:
        self.games += 1
        self._wins.update((god, record.ending) for god in record.winners)
        self._endings[record.ending] += 1
        self._lengths[record.rounds] += 1
        self._rounds.add(record.rounds)
        self._decisions.add(record.decisions)
        for god, vp in record.vp.items():
            self._vp[god].add(vp)
        self._uses.update(record.uses)
        for card in record.uses:
            self._used[card] += 1
            self._acted[card] += card in record.acted
            self._won_with[card] += self._owner(card) in record.winners

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `citow simulate`, which docs/lab.md describes."""
        plan, rules, games = self._plan, self._rules, self.games
        ways = {god: {end: self._wins[god, end] for end in ENDINGS} for god in rules.god_ids}
        wins = {god: sum(counts.values()) for god, counts in ways.items()}
        endings = {ending: self._endings[ending] for ending in ENDINGS}
        return {
            "games": games,
            "seed": plan.seed,
            "seats": {god: plan.seats[god] for god in rules.god_ids},
            "options": rules.options.model_dump(),
            "content": plan.content_name,
            "think_ms": plan.think_ms,
            "iterations": plan.iterations,
            "wins": wins,
            "win_intervals": {god: rate_interval(count, games) for god, count in wins.items()},
            "wins_by_ending": ways,
            "endings": endings,
            "ending_intervals": {end: rate_interval(n, games) for end, n in endings.items()},
            "rounds": {str(length): count for length, count in sorted(self._lengths.items())},
            "mean_rounds": self._rounds.mean(),
            "mean_rounds_interval": self._rounds.mean_interval(),
            "mean_decisions": self._decisions.mean(),
            "mean_vp": {god: vp.mean() for god, vp in self._vp.items()},
            "cards": self._owned(rules.chaos),
            "upgrades": self._owned(rules.upgrades),
            "old_world": {card: self._use(card) for card in rules.old_world},
        }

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
                "win_interval": rate_interval(self._won_with[card], self._used[card]),
            }
            for card in cards
        }
