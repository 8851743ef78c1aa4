"""How the points and the dials grew, added up from the events of the moves that stand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citow.content.ids import GODS
from citow.engine.events import Event
from citow.engine.state import State
from citow.tables.model import Entry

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


class Milestone(NamedTuple):
    round: int | None  # that has just ended, or None at the start
    vp: dict[str, int]
    dial: dict[str, int]


def milestones(start: State, history: Sequence[Entry]) -> list[Milestone]:
    """`start` is the state at the table's first version."""
    vp: dict[str, int] = {GODS[god]: start.vp[god] for god in start.rules.gods}
    dial: dict[str, int] = {GODS[god]: start.dial[god] for god in start.rules.gods}
    found, number = [Milestone(None, dict(vp), dict(dial))], start.round
    for event in _events(history):
        if event.kind == "round":
            found.append(Milestone(number, dict(vp), dict(dial)))
            number = event.amount
        elif event.kind == "score" and event.god:
            vp[event.god] += event.amount
        elif event.kind == "dial" and event.god:
            dial[event.god] = event.amount
    return [*found, Milestone(number, vp, dial)]


# By source and god, the points from each region or card. The rest are under None.
Earnings = dict[str, dict[str, Counter[str | None]]]


def earnings(start: State, history: Sequence[Entry]) -> Earnings:
    gods = {GODS[god]: start.vp[god] for god in start.rules.gods}
    found: Earnings = {source: {god: Counter() for god in gods} for source in SOURCES.values()}
    for event in _events(history):
        if event.kind == "score" and event.god and event.detail:
            source = SOURCES[event.detail]
            origin = event.source if source == "cards" else event.region
            found[source][event.god][origin] += event.amount
    if any(gods.values()):
        return {EARLIER: {god: Counter({None: vp}) for god, vp in gods.items()}, **found}
    return found


def _events(history: Sequence[Entry]) -> Iterator[Event]:
    for entry in history:
        if entry.kind == "move" and not entry.undone:
            yield from entry.events
