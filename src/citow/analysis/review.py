"""A finished game reviewed: how its points and dials grew, and the moves at which it turned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple, Protocol

from citow.analysis.chances import Chances, win_chances
from citow.content.ids import GODS
from citow.engine.events import (
    BOOKKEEPING,
    Corrected,
    DialTurned,
    Event,
    PhaseBegan,
    RoundBegan,
    Scored,
)
from citow.engine.state import State

# What each reason for scoring is counted under.
SOURCES = {
    "domination": "domination",
    "ruiner": "ruin",
    "ruin-first": "ruin",
    "ruin-second": "ruin",
    "dial": "dial",
    "card": "cards",
}
# The points that a god brought along to a game that was played on from another's position.
EARLIER = "earlier"
# The points that a real table added or took away by hand.
CORRECTED = "corrected"

PARTS_OF_A_ROUND = 4

MOST_TURNING_POINTS = 4
MOST_IN_A_ROUND = 2
LEAST_SWING = 0.05
# How much each kind of event says about a swing. Points are weighed by their number.
EVENT_WEIGHTS = {
    "old-world": 9.0,
    "ruin": 8.0,
    "play": 7.0,
    "kill": 5.0,
    "summon": 4.0,
    "upgrade": 4.0,
    "dial": 4.0,
    "counter": 3.0,
    "pass": 3.0,
    "roll": 2.5,
}
IGNORED_EVENTS = {"round", "phase", *BOOKKEEPING}

# By source and god, the points from each region or card. The rest are under None.
Earnings = dict[str, dict[str, Counter[str | None]]]


class Entry(Protocol):
    """What the review reads of each entry in a game's history."""

    @property
    def kind(self) -> str: ...
    @property
    def undone(self) -> bool: ...
    @property
    def version(self) -> int: ...
    @property
    def round(self) -> int: ...
    @property
    def phase(self) -> str: ...
    @property
    def events(self) -> tuple[Event, ...]: ...


class Milestone(NamedTuple):
    round: int | None  # that has just ended, or None at the start
    vp: dict[str, int]
    dial: dict[str, int]


class TurningPoint(NamedTuple):
    version: int
    events: int | None  # how many of the move's events lead up to it, if not all
    round: int
    phase: str
    told: list[Event]
    god: str
    before: float
    after: float


class Review(NamedTuple):
    milestones: list[Milestone]
    chances: list[Chances]  # at the start, and PARTS_OF_A_ROUND times in each round
    earnings: Earnings
    turning_points: list[TurningPoint]


def review(history: Sequence[tuple[Entry, State]]) -> Review:
    """From every entry of a game, each with the state after it."""
    start, entries = history[0][1], [entry for entry, _ in history]
    line = [one for one in history if one[0].kind in ("start", "move") and not one[0].undone]
    standing, rated = [entry for entry, _ in line], win_chances([state for _, state in line])
    ends = milestones(start, entries)
    chances = _by_round(standing, rated, ends)
    return Review(ends, chances, earnings(start, entries), turning_points(standing, rated))


def milestones(start: State, history: Sequence[Entry]) -> list[Milestone]:
    """`start` is the state at the table's first version."""
    vp: dict[str, int] = {GODS[god]: start.vp[god] for god in start.rules.gods}
    dial: dict[str, int] = {GODS[god]: start.dial[god] for god in start.rules.gods}
    found, number = [Milestone(None, dict(vp), dict(dial))], start.round
    for event in _events(history):
        if isinstance(event, RoundBegan):
            if number:  # a real table lays out its tokens before the first round
                found.append(Milestone(number, dict(vp), dict(dial)))
            number = event.number
        elif isinstance(event, Scored) and event.god:
            vp[event.god] += event.amount
        elif isinstance(event, DialTurned) and event.god:
            dial[event.god] = event.step
        elif isinstance(event, Corrected) and event.god and event.what in ("vp", "dial"):
            (vp if event.what == "vp" else dial)[event.god] = event.amount
    return [*found, Milestone(number, vp, dial)]


def earnings(start: State, history: Sequence[Entry]) -> Earnings:
    gods = {GODS[god]: start.vp[god] for god in start.rules.gods}
    found: Earnings = {source: {god: Counter() for god in gods} for source in SOURCES.values()}
    for event in _events(history):
        if isinstance(event, Scored) and event.god:
            source = SOURCES[event.reason]
            origin = event.source if source == "cards" else event.region
            found[source][event.god][origin] += event.amount
        elif isinstance(event, Corrected) and event.god and event.what == "vp":
            corrected = found.setdefault(CORRECTED, {god: Counter() for god in gods})
            corrected[event.god][None] += event.amount - sum(event.before)
    if any(gods.values()):
        return {EARLIER: {god: Counter({None: vp}) for god, vp in gods.items()}, **found}
    return found


def _events(history: Sequence[Entry]) -> Iterator[Event]:
    for entry in history:
        if entry.kind == "move" and not entry.undone:
            yield from entry.events


def _by_round(
    line: Sequence[Entry], rated: Sequence[Chances], ends: list[Milestone]
) -> list[Chances]:
    """The first chances, then the means over each part of each round, and last the result."""
    found = [rated[0]]
    for end in ends[1:]:
        rows = [row for entry, row in zip(line, rated, strict=True) if entry.round == end.round]
        for part in range(PARTS_OF_A_ROUND):
            start, stop = (len(rows) * at // PARTS_OF_A_ROUND for at in (part, part + 1))
            some = rows[start:stop] or found[-1:]
            found.append({god: fmean(row[god] for row in some) for god in rated[0]})
    return [*found[:-1], rated[-1]]


def turning_points(line: Sequence[Entry], rated: Sequence[Chances]) -> list[TurningPoint]:
    """`line` is the start and the moves that stand, and `rated` has the chances after each."""
    lap = len(rated[0])
    swings = [
        (_swing([one[god] for one in rated[max(0, at - lap) : at + lap]], min(at, lap)), at, god)
        for at in range(1, len(line))
        if any(event.kind not in IGNORED_EVENTS for event in line[at].events)
        for god in rated[0]
    ]
    chosen: dict[int, TurningPoint] = {}
    in_round: Counter[int] = Counter()
    for swing, at, god in sorted(swings, reverse=True):
        if swing < LEAST_SWING or len(chosen) == MOST_TURNING_POINTS:
            break
        point = _turning_point(line[at - 1], line[at], god, rated[at - 1][god], rated[at][god])
        is_apart = all(abs(at - other) >= lap for other in chosen)
        if is_apart and in_round[point.round] < MOST_IN_A_ROUND:
            chosen[at] = point
            in_round[point.round] += 1
    return [chosen[at] for at in sorted(chosen)]


def _swing(around: Sequence[float], at: int) -> float:
    """A threat that the next god answers turns nothing, so only the lasting part counts."""
    step = around[at] - around[at - 1]
    lasting = fmean(around[at:]) - fmean(around[:at])
    return min(abs(step), abs(lasting)) if step * lasting > 0 else 0.0


def _turning_point(
    previous: Entry, entry: Entry, god: str, before: float, after: float
) -> TurningPoint:
    """By the one or two events of the move that say most about the god."""
    events = entry.events
    eligible = [at for at, event in enumerate(events) if event.kind not in IGNORED_EVENTS]
    ranked = sorted(eligible, key=lambda at: -_weight(events[at], god, is_rise=after > before))
    told = sorted(ranked[:2])
    number, phase = previous.round, previous.phase
    for event in events[: told[-1]]:
        number = event.number if isinstance(event, RoundBegan) else number
        phase = event.phase if isinstance(event, PhaseBegan) else phase
    shown = told[-1] + 1 if told[-1] + 1 < len(events) else None
    story = [events[at] for at in told]
    return TurningPoint(entry.version, shown, number, phase, story, god, before, after)


def _weight(event: Event, god: str, is_rise: bool) -> float:
    weight = event.amount if isinstance(event, Scored) else EVENT_WEIGHTS.get(event.kind, 1.0)
    # A god rises by its own deeds, and falls by its rivals'.
    return weight if (event.god == god) == is_rise else weight / 5
