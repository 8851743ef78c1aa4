"""Playing a position step by step for people at a board, and the sums behind each event.

Play waits for their own dice if they wish. Every total is the engine's.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from citow.analysis.forecast import Sum, domination_sums, resistance_sum
from citow.content import Content
from citow.content.ids import GODS, KINDS, REGIONS
from citow.engine import run
from citow.engine.board import attack, figures_of, toward_ruin
from citow.engine.constants import NOBLE, RUIN_AT, WARPSTONE, Region
from citow.engine.errors import IllegalMoveError
from citow.engine.events import Dominated, Event, Modified, NobodyDominated, Rolled, Ruined, Scored
from citow.engine.phases import corruption
from citow.engine.phases.battle import strikes_first
from citow.engine.state import State
from citow.formats.moves import meant_move
from citow.formats.positions.model import Position
from citow.formats.positions.set_up import set_up
from citow.text import Speaker


class PlayedStep(NamedTuple):
    """One step of the engine: the table before it, and what it did."""

    before: State
    events: list[Event]


class WantedDice(NamedTuple):
    """A roll that lacks dice. `with_misses` is that roll with misses in their place."""

    with_misses: PlayedStep
    roll: Rolled
    given: tuple[int, ...]
    missing: int


@dataclass
class Playthrough:
    """Play stops at the end, at a question, at a move that does not fit, or for typed dice."""

    start: State
    state: State
    steps: list[PlayedStep] = field(default_factory=list)
    answered: int = 0  # how many of the position's moves were made
    bad_move: IllegalMoveError | None = None
    wanted: WantedDice | None = None

    @property
    def is_over(self) -> bool:
        return run.point(self.state) == run.END

    @property
    def rolls(self) -> list[Rolled]:
        return [event for event in self.state.events or () if isinstance(event, Rolled)]


def play_through(position: Position, content: Content, typed_dice: bool) -> Playthrough:
    """Without `typed_dice`, this ends just as `resolve` does."""
    state = set_up(position, content)
    playthrough, events = Playthrough(state.copy(), state), state.events
    assert events is not None
    playthrough.steps.append(PlayedStep(playthrough.start, events[:]))
    goes_on = True
    while goes_on and not playthrough.is_over:
        before, logged = state.copy(), len(events)
        if typed_dice and (wanted := _wanted_dice(state)):
            playthrough.wanted, goes_on = wanted, False
        else:
            run.step(state)
            goes_on = not state.moves or _answer(playthrough, position)
        if events[logged:]:
            playthrough.steps.append(PlayedStep(before, events[logged:]))
    if playthrough.is_over:
        _answer(playthrough, position)
    return playthrough


def _answer(playthrough: Playthrough, position: Position) -> bool:
    """Make the position's next move, if it has one that fits."""
    state = playthrough.state
    if playthrough.answered == len(position.moves):
        return False
    try:
        move = meant_move(state, position.moves[playthrough.answered])
    except IllegalMoveError as error:
        playthrough.bad_move = error
        return False
    run.answer(state, move)
    playthrough.answered += 1
    return True


def _wanted_dice(state: State) -> WantedDice | None:
    before, given = state.copy(), state.chance.script
    trial = run.try_step(before, given)
    if trial.roll is None or not trial.missing:
        return None
    return WantedDice(
        PlayedStep(before, trial.state.events or []), trial.roll, given, trial.missing
    )


class Term(NamedTuple):
    amount: int
    label: str


class Working(NamedTuple):
    subject: str
    terms: list[Term]
    total: int
    rule: str
    shared_by: int = 1  # the terms' sum is divided by this, and rounded down


class Workings:
    """For the events of one step."""

    def __init__(self, step: PlayedStep, speaker: Speaker) -> None:
        self.state, self.events = step
        self.speaker = speaker

    def of(self, event: Event) -> list[Working]:
        if event.region is None:
            return []
        region = REGIONS.index(event.region)
        match event:
            case Rolled() if event.god and event.timing != "card":
                return [self._dice(event, region)]
            case Dominated() | NobodyDominated():
                return list(self._domination(region))
            case Scored(reason="domination"):
                return [self._pay(region)]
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
        amounts: Counter[str] = Counter()
        for amount, label in terms:
            amounts[label] += amount
        merged = [Term(amount, label) for label, amount in amounts.items() if amount]
        return Working(heading, merged, total, rule)

    def _dice(self, roll: Rolled, region: Region) -> Working:
        god, early = GODS.index(str(roll.god)), roll.timing == "early"
        attacks: dict[str, list[int]] = {}
        for figure in figures_of(self.state, god, region):
            if strikes_first(self.state, figure, region) == early and (
                each := attack(self.state, figure)
            ):
                attacks.setdefault(KINDS[figure.kind], []).append(each)
        terms = [
            self._term("attack", sum(dice), number=len(dice), figure=kind)
            for kind, dice in attacks.items()
        ]
        terms += self._by_cards(self.events, "dice", "early-dice")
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

    def _pay(self, region: Region) -> Working:
        recording = run.with_dice(self.state)
        total = corruption.pay(recording, region)
        terms = [
            self._term("value", self.state.rules.region_values[region]),
            self._term("nobles", self.state.tokens[region][NOBLE]),
            *self._by_cards(recording.events or [], "pay"),
        ]
        return self._working("pay", terms, total, "R4")

    def _by_cards(self, events: list[Event], *quantities: str) -> list[Term]:
        return [
            Term(event.amount, self.speaker.title(event.source))
            for event in events
            if isinstance(event, Modified) and event.source and event.quantity in quantities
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
        subject = "shared" if tied > 1 else "prize"
        working = self._working(subject, terms, score.amount, "E4", tied=tied)
        return [working._replace(shared_by=tied)]
