"""Running totals over games and their 95% intervals, in memory that does not grow."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Final

from citow.content.ids import ENDINGS, GODS, spelling
from citow.lab.simulation import Plan, Record, Records

Interval = tuple[float, float]

_Z: Final = 1.959964
FEWEST_FOR_A_MEAN: Final = 5


def rate_interval(count: int, games: int) -> Interval:
    """Wilson's."""
    if not games:
        return 0.0, 1.0
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return _rounded(max(0.0, centre - reach), min(1.0, centre + reach))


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

    def paired_rate_interval(self) -> Interval:
        """Bonett and Price's, for values of 1, 0 and -1: a rate's gains and losses in pairs.

        It adds one gain and one loss, and so stays honest when few pairs differ.
        """
        pairs = self.games + 2
        centre = self.total / pairs
        reach = _Z * math.sqrt(((self.squares + 2) / pairs - centre**2) / pairs)
        return _rounded(max(-1.0, centre - reach), min(1.0, centre + reach))


def _student(freedom: int) -> float:
    """The 97.5% point of t as a series, within 0.5% from 4 degrees of freedom on."""
    return _Z + 2.372272 / freedom + 2.822500 / freedom**2 + 2.555852 / freedom**3


def _rounded(low: float, high: float) -> Interval:
    return round(low, 4), round(high, 4)


class Summary:
    """The totals of one plan's games."""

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
            spelling(card): {
                "god": self._owner(card),
                **self._use(card),
                "wins": self._won_with[card],
                "win_interval": rate_interval(self._won_with[card], self._used[card]),
            }
            for card in cards
        }


def _of_rates(sample: Sample) -> dict[str, Any]:
    return {"difference": sample.mean(4), "interval": sample.paired_rate_interval()}


def _of_means(sample: Sample) -> dict[str, Any]:
    return {"difference": sample.mean(4), "interval": sample.mean_interval()}


class Study:
    """A summary for each plan and, when there are two, their comparison."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self.plans = plans
        self.games = self._alike = 0
        self._summaries = [Summary(plan) for plan in plans]
        # Each sample holds the second game's value less the first's.
        gods: tuple[str, ...] = plans[0].rules().god_ids
        self._wins = {god: Sample() for god in gods}
        self._vp = {god: Sample() for god in gods}
        self._endings = {ending: Sample() for ending in ENDINGS}
        self._rounds = Sample()

    def add(self, records: Records) -> None:
        self.games += 1
        for summary, record in zip(self._summaries, records, strict=True):
            summary.add(record)
        for first, second in pairwise(records):
            self._alike += first == second
            for god in self._wins:
                self._wins[god].add((god in second.winners) - (god in first.winners))
                self._vp[god].add(second.vp[god] - first.vp[god])
            for ending, sample in self._endings.items():
                sample.add((second.ending == ending) - (first.ending == ending))
            self._rounds.add(second.rounds - first.rounds)

    def to_dict(self) -> dict[str, Any]:
        findings = self._summaries[0].to_dict()
        if len(self.plans) > 1:
            findings["compared"] = self._summaries[1].to_dict()
            findings["differences"] = {
                "alike": self._alike,
                "wins": {god: _of_rates(sample) for god, sample in self._wins.items()},
                "endings": {ending: _of_rates(sample) for ending, sample in self._endings.items()},
                "mean_vp": {god: _of_means(sample) for god, sample in self._vp.items()},
                "mean_rounds": _of_means(self._rounds),
            }
        return findings
