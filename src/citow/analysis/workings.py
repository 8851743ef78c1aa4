"""The sums behind an event, term by term. Every total is the engine's own."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from citow.analysis.forecast import Sum, domination_sums, resistance_sum
from citow.analysis.referee import Happening
from citow.content.ids import GODS, KINDS, REGIONS
from citow.engine.board import attack, figures_of, toward_ruin
from citow.engine.constants import RUIN_AT, WARPSTONE, Region
from citow.engine.events import Dominated, Event, Modified, NobodyDominated, Rolled, Ruined, Scored
from citow.engine.phases.battle import strikes_first
from citow.text import Speaker


class Term(NamedTuple):
    amount: int
    label: str


class Working(NamedTuple):
    subject: str
    terms: list[Term]
    total: int
    rule: str


class Workings:
    """For the events of one step."""

    def __init__(self, happening: Happening, speaker: Speaker) -> None:
        self.state, self.events = happening
        self.speaker = speaker

    def of(self, event: Event) -> list[Working]:
        if event.region is None:
            return []
        region = REGIONS.index(event.region)
        match event:
            case Rolled() if event.god:
                return [self._dice(event, region)]
            case Dominated() | NobodyDominated():
                return list(self._domination(region))
            case Scored(reason="domination"):
                value = self.state.rules.region_values[region]
                terms = [self._term("value", value), self._term("nobles", event.amount - value)]
                return [self._working("pay", terms, event.amount, "R4")]
            case Ruined():
                return [self._ruin(region)]
            case Scored(reason="ruin-first" | "ruin-second"):
                return self._prize(event, region)
        return []

    def _term(self, kind: str, amount: int, **values: object) -> Term:
        return Term(amount, self.speaker.say(f"referee.term.{kind}", **values))

    def _working(
        self, subject: str, terms: list[Term], total: int, rule: str, **values: object
    ) -> Working:
        heading = self.speaker.say(f"referee.sum.{subject}", **values)
        return Working(heading, [term for term in terms if term.amount], total, rule)

    def _dice(self, roll: Rolled, region: Region) -> Working:
        god, early = GODS.index(str(roll.god)), roll.timing == "early"
        terms = []
        for figure, number in Counter(figures_of(self.state, god, region)).items():
            if strikes_first(self.state, figure) == early:
                each, kind = attack(self.state, figure), KINDS[figure.kind]
                terms.append(self._term("attack", number * each, number=number, figure=kind))
        terms += [
            Term(event.amount, self.speaker.title(event.source))
            for event in self.events
            if isinstance(event, Modified) and event.source
            if event.quantity in ("dice", "early-dice")
        ]
        terms.append(self._term("sixes", len(roll.faces) - sum(term.amount for term in terms)))
        return self._working("dice", terms, len(roll.faces), "B2" if early else "B3")

    def _domination(self, region: Region) -> Iterator[Working]:
        for god, total in domination_sums(self.state, region).items():
            yield self._working("god", self._terms(total), total.total, "R1", god=god)
        resistance = resistance_sum(self.state, region)
        terms = self._terms(resistance)
        terms.append(self._term("floor", resistance.total - sum(term.amount for term in terms)))
        yield self._working("resistance", terms, resistance.total, "R3")

    def _terms(self, total: Sum) -> list[Term]:
        return [
            Term(amount, self.speaker.title(source)) if source else self._term(kind, amount)
            for kind, amount, source in total.terms
        ]

    def _ruin(self, region: Region) -> Working:
        state = self.state
        terms = [
            Term(state.corruption[region][god], self.speaker.name(GODS[god]))
            for god in state.rules.gods
        ]
        terms.append(self._term("warpstones", state.tokens[region][WARPSTONE]))
        return self._working("ruin", terms, toward_ruin(state, region), "R6", limit=RUIN_AT)

    def _prize(self, score: Scored, region: Region) -> list[Working]:
        """What the ruination card pays for this place, and what a tie makes of it."""
        first, second = self.state.rules.regions[region].ruin[self.state.ruins[region] - 1]
        tied = sum(isinstance(one, Scored) and one.reason == score.reason for one in self.events)
        terms = [self._term("first", first)] if score.reason == "ruin-first" else []
        if tied > 1 or not terms:
            terms.append(self._term("second", second))
        pot = sum(term.amount for term in terms)
        return [self._working("shared" if tied > 1 else "prize", terms, pot, "E4", tied=tied)]
