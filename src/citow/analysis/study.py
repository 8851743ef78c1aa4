"""Running totals over games between bots, in memory that does not grow.

They come out as plain data, the findings, which docs/lab.md describes.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Final

from citow.analysis.simulation import VP_SOURCES, Plan, Record, Records
from citow.analysis.statistics import Sample, games_needed, rate_interval
from citow.content.ids import ENDINGS, GODS, KINDS, spelling
from citow.content.model import is_reconstructed

# The differences of win rates, in percentage points, for which the games needed are given.
POINTS: Final = (20, 10, 5, 2)

# The win rates of `normal` and of `hard` in one seat among `normal` bots, from docs/bots.md.
NORMAL_AND_HARD: Final = {
    "khorne": (0.29, 0.70),
    "nurgle": (0.38, 0.88),
    "tzeentch": (0.20, 0.76),
    "slaanesh": (0.11, 0.36),
    "horned-rat": (0.05, 0.32),
}


class Progress:
    """How far one god got toward either victory, over some of the games."""

    def __init__(self) -> None:
        self._rounds, self._steps = 0, Sample()
        self._vp = {source: Sample() for source in VP_SOURCES}

    def add(self, record: Record, god: str) -> None:
        self._rounds += record.rounds
        self._steps.add(record.dial[god])
        for source, sample in self._vp.items():
            sample.add(record.earned[god][source])

    def to_dict(self) -> dict[str, Any] | None:
        if not self._steps.games:
            return None
        return {
            "games": self._steps.games,
            "vp_by_source": {source: sample.mean() for source, sample in self._vp.items()},
            "dial_steps": self._steps.mean(),
            "dial_pace": round(self._steps.total / self._rounds, 3),
        }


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
        self._progress = {
            god: {games: Progress() for games in ("all", "won", "lost")} for god in self._vp
        }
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
        for god, progress in self._progress.items():
            self._vp[god].add(record.vp(god))
            progress["all"].add(record, god)
            progress["won" if god in record.winners else "lost"].add(record, god)
        self._uses.update(record.uses)
        for card in record.uses:
            self._used[card] += 1
            self._acted[card] += card in record.acted
            self._won_with[card] += self._owner(card) in record.winners

    def to_dict(self) -> dict[str, Any]:
        plan, rules, games = self._plan, self._rules, self.games
        ways = {god: {end: self._wins[god, end] for end in ENDINGS} for god in rules.god_ids}
        wins = {god: sum(counts.values()) for god, counts in ways.items()}
        endings = {ending: self._endings[ending] for ending in ENDINGS}
        # In two runs that share no seeds, a god with this win rate wins just one of two games.
        rates = [(count + 1) / (games + 2) for count in wins.values()]
        discordance = max(2 * rate * (1 - rate) for rate in rates)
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
            "progress": {
                god: {some: totals.to_dict() for some, totals in progress.items()}
                for god, progress in self._progress.items()
            },
            "dial_lengths": {GODS[god]: len(rules.sheets[god].dial) - 1 for god in rules.gods},
            "games_needed": _needed(discordance),
            "rests_on": self._rests_on(),
        }

    def _rests_on(self) -> dict[str, Any]:
        rules, seats = self._rules, self._plan.seats
        return {
            "reconstructed_cards": {
                spelling(card): self._used[card]
                for card in sorted(self._used, key=lambda card: (-self._used[card], card))
                if is_reconstructed(rules.cards[card].grade)
            },
            "reconstructed_dials": [
                GODS[god] for god in rules.gods if is_reconstructed(rules.sheets[god].dial_grade)
            ],
            "reconstructed_followers": [
                {"god": GODS[god], "figure": kind}
                for god in rules.gods
                for kind in KINDS
                if is_reconstructed(rules.sheets[god].follower(kind).grade or "A")
            ],
            "weak_bots": {
                god: {"bot": seats[god], "normal_wins": normal, "hard_wins": hard}
                for god, (normal, hard) in NORMAL_AND_HARD.items()
                if seats.get(god) in ("random", "easy", "normal")
            },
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


class Comparison:
    """One plan against the first, game by game. Each sample holds its value less the first's."""

    def __init__(self, first: Plan, second: Plan) -> None:
        gods = first.rules().god_ids
        self._changes = [spelling(part) for part in second.changes_from(first)]
        self._alike = 0
        self._wins = {god: Sample() for god in gods}
        self._vp = {god: Sample() for god in gods}
        self._earned = {god: {source: Sample() for source in VP_SOURCES} for god in gods}
        self._steps = {god: Sample() for god in gods}
        self._endings = {ending: Sample() for ending in ENDINGS}
        self._rounds = Sample()

    def add(self, first: Record, second: Record) -> None:
        self._alike += first == second
        for god in self._wins:
            self._wins[god].add((god in second.winners) - (god in first.winners))
            self._vp[god].add(second.vp(god) - first.vp(god))
            self._steps[god].add(second.dial[god] - first.dial[god])
            for source, sample in self._earned[god].items():
                sample.add(second.earned[god][source] - first.earned[god][source])
        for ending, sample in self._endings.items():
            sample.add((second.ending == ending) - (first.ending == ending))
        self._rounds.add(second.rounds - first.rounds)

    def to_dict(self) -> dict[str, Any]:
        return {
            "changes": self._changes,
            "alike": self._alike,
            "wins": {god: _of_rates(sample) for god, sample in self._wins.items()},
            "endings": {ending: _of_rates(sample) for ending, sample in self._endings.items()},
            "mean_vp": {god: _of_means(sample) for god, sample in self._vp.items()},
            "vp_by_source": {
                god: {source: _of_means(sample) for source, sample in earned.items()}
                for god, earned in self._earned.items()
            },
            "dial_steps": {god: _of_means(sample) for god, sample in self._steps.items()},
            "mean_rounds": _of_means(self._rounds),
            "games_needed": _needed(max(sample.discordance() for sample in self._wins.values())),
        }


def _of_rates(sample: Sample) -> dict[str, Any]:
    seen = sample.total and sample.total / sample.games
    return {
        "difference": sample.mean(4),
        "interval": sample.paired_rate_interval(),
        "games_needed": games_needed(seen, sample.discordance()) if seen else None,
    }


def _of_means(sample: Sample) -> dict[str, Any]:
    return {"difference": sample.mean(4), "interval": sample.mean_interval()}


def _needed(discordance: float) -> dict[str, int]:
    return {str(points): games_needed(points / 100, discordance) for points in POINTS}


class Study:
    """A summary for each plan, and the comparison of each later plan with the first."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self.plans = plans
        self.games = 0
        self._summaries = [Summary(plan) for plan in plans]
        self._comparisons = [Comparison(plans[0], plan) for plan in plans[1:]]

    def add(self, records: Records) -> None:
        self.games += 1
        for summary, record in zip(self._summaries, records, strict=True):
            summary.add(record)
        for comparison, record in zip(self._comparisons, records[1:], strict=True):
            comparison.add(records[0], record)

    def to_dict(self) -> dict[str, Any]:
        findings = self._summaries[0].to_dict()
        others = [
            {"compared": summary.to_dict(), "differences": comparison.to_dict()}
            for summary, comparison in zip(self._summaries[1:], self._comparisons, strict=True)
        ]
        if others:
            findings |= others.pop(0)
        if others:
            findings["also_compared"] = others
        return findings
