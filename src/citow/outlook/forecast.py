"""Watching a rehearsal, and writing down what each region brings."""

from collections.abc import Sequence

from citow.content.ids import GODS, REGIONS
from citow.engine.board import toward_ruin
from citow.engine.dials import turns_due
from citow.engine.events import Event
from citow.engine.flow import BeginPhase
from citow.engine.moves import Move
from citow.engine.phases.corruption import CheckRuin, Dominate
from citow.engine.view import View
from citow.outlook.model import Domination, Gain, Outlook, RegionOutlook, Sum
from citow.outlook.rehearsal import Rehearsal
from citow.outlook.sums import corruption_sums, domination_sums, resistance_sum

_Contest = tuple[dict[str, Sum], Sum]


def outlook(view: View) -> Outlook | None:
    """None in the end phase and after the game, when the round has brought what it will."""
    return _forecast(view, None)


def outlook_after(view: View, move: Move) -> Outlook | None:
    """The same once the viewer has made `move`. What the move itself brings is counted in."""
    if move not in view.moves:
        raise ValueError(f"{move.text!r} is not one of the viewer's moves")
    return _forecast(view, view.moves[view.moves.index(move)])


def _forecast(view: View, move: Move | None) -> Outlook | None:
    if view.state.phase == "end" or view.state.result is not None:
        return None
    rehearsal = Rehearsal(view, move)
    state, events = rehearsal.state, rehearsal.events
    eve_of_battle = None
    contests: dict[str, _Contest] = {}
    checks: dict[str, tuple[int, int]] = {}  # the total toward ruin, and the events before it
    for step in rehearsal.steps():
        if isinstance(step, BeginPhase) and step.phase == "battle":
            eve_of_battle = state.copy()
        elif isinstance(step, Dominate):
            at = step.region
            contests[REGIONS[at]] = domination_sums(state, at), resistance_sum(state, at)
        elif isinstance(step, CheckRuin):
            checks[REGIONS[step.region]] = toward_ruin(state, step.region), len(events)

    regions: dict[str, RegionOutlook] = {}
    for region in REGIONS:
        total, until = checks.get(region, (None, 0))
        here = [event for event in events if event.region == region]
        regions[region] = RegionOutlook(
            region=region,
            domination=_domination(contests[region], here) if region in contests else None,
            corruption=corruption_sums([e for e in events[:until] if e.region == region]),
            toward_ruin=total,
            ruination_card=next((event.amount for event in here if event.kind == "ruin"), 0),
            counters=_gains(here, "counter"),
            vp=_gains(here, "score"),
        )
    gods = state.rules.gods
    return Outlook(
        regions=regions,
        vp={GODS[god]: state.vp[god] for god in gods},
        counters={GODS[god]: state.counters[god] for god in gods},
        dial_steps={GODS[god]: turns_due(state, god) for god in gods},
        undecided=tuple(rehearsal.undecided),
        eve_of_battle=eve_of_battle,
    )


def _domination(contest: _Contest, events: Sequence[Event]) -> Domination:
    for event in events:
        if event.kind == "dominate":
            return Domination("dominated", event.god, *contest)
        if event.kind == "no-domination":
            return Domination("tie" if event.detail == "tie" else "short", None, *contest)
    return Domination("empty", None, *contest)


def _gains(events: Sequence[Event], kind: str) -> tuple[Gain, ...]:
    return tuple(
        Gain(event.god, event.amount, event.detail, event.source)
        for event in events
        if event.kind == kind and event.god
    )
