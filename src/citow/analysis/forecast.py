"""What the round would bring as things stand, found by letting the engine play it out.

The forecast starts from a view, so no secret can shape it. It assumes that everybody passes,
that every die misses, and that no choice still to be made is made.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Final, Literal, NamedTuple

from citow.analysis.odds import Odds, battle_odds
from citow.content.ids import GODS, REGIONS
from citow.engine import events, run
from citow.engine.board import figures_of, toward_ruin
from citow.engine.constants import SKAVEN, Region
from citow.engine.events import CountersEarned, Event, Scored
from citow.engine.moves import Move
from citow.engine.phases import corruption
from citow.engine.phases.end import turns_due
from citow.engine.state import State
from citow.engine.steps import Question
from citow.engine.view import View

TermKind = Literal["figures", "upgrades", "cards", "value", "skaven", "cultists", "effect", "ban"]
_STOPS: Final = run.TURN | run.BATTLE_PHASE | run.DOMINATION | run.RUIN_CHECK | run.DIALS


class Term(NamedTuple):
    """One part of a sum. An `effect` or a `ban` names its card in `source`."""

    kind: TermKind
    amount: int
    source: str | None = None


class Sum(NamedTuple):
    total: int
    terms: tuple[Term, ...]


class Domination(NamedTuple):
    """R1 to R3. `sums` has the gods that bring anything to the region."""

    outcome: Literal["dominated", "tie", "short", "empty"]
    god: str | None
    sums: dict[str, Sum]
    resistance: Sum

    def total_of(self, god: str) -> int:
        return self.sums[god].total if god in self.sums else 0

    @property
    def best(self) -> int:
        return max((one.total for one in self.sums.values()), default=0)

    @property
    def leaders(self) -> list[str]:
        return [god for god, one in self.sums.items() if one.total == self.best > 0]


class Gain(NamedTuple):
    """VP or dial counters. The `reason` for VP is the `score` event's; counters have none."""

    god: str
    amount: int
    reason: str | None
    source: str | None


class RegionForecast(NamedTuple):
    region: str
    domination: Domination | None  # None in a ruin, and once it has been settled
    corruption: dict[str, Sum]  # what each god would add
    toward_ruin: int | None  # at the ruin check; None where there is none to come
    ruination_card: int  # its number if the region would fall, else 0
    counters: tuple[Gain, ...]
    vp: tuple[Gain, ...]


@dataclass(frozen=True)
class Forecast:
    regions: dict[str, RegionForecast]
    # By god: totals, with what it has already.
    vp: dict[str, int]  # as the round ends
    dial_vp: dict[str, int]  # the part of them that the dial's rewards would bring
    counters: dict[str, int]  # as the dials are about to turn
    dial_steps: dict[str, int]
    undecided: tuple[str, ...]  # the cards whose choices were left out
    # The position in which the battles begin, for their odds; None once they have begun.
    before_battles: State | None = field(compare=False, repr=False)


def by_god(gains: Iterable[Gain]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for gain in gains:
        totals[gain.god] = totals.get(gain.god, 0) + gain.amount
    return totals


_DominationSums = tuple[dict[str, Sum], Sum]


def forecast_round(view: View, move: Move | None = None) -> Forecast | None:
    """With `move`, once the viewer has made it, and with what the move itself brings.

    None in the end phase and after the game, when the round has brought what it will.
    """
    if move is not None and move not in view.moves:
        raise ValueError(f"{move.text!r} is not one of the viewer's moves")
    if _is_settled(view):
        return None
    state, undecided = run.with_dice(view.state), list[str]()
    log = state.events
    assert log is not None
    if move is not None:
        run.answer(state, view.moves[view.moves.index(move)])
    before_battles = None
    dominations: dict[str, _DominationSums] = {}
    checks: dict[str, tuple[int, list[Event]]] = {}  # the total toward ruin, and what led to it
    policy = partial(_forced_answer, undecided)
    while (point := run.until(state, _STOPS, policy)) not in (run.DIALS, run.END):
        if point == run.TURN:
            run.skip(state)
            continue
        at = run.region(state)
        if point == run.BATTLE_PHASE:
            before_battles = state.copy()
        elif point == run.DOMINATION:
            dominations[REGIONS[at]] = domination_sums(state, at), resistance_sum(state, at)
        else:
            name = REGIONS[at]
            checks[name] = toward_ruin(state, at), [one for one in log if one.region == name]
        run.step(state)

    regions: dict[str, RegionForecast] = {}
    for region in REGIONS:
        total, before_check = checks.get(region, (None, []))
        here = [event for event in log if event.region == region]
        regions[region] = RegionForecast(
            region=region,
            domination=_domination(dominations[region], here) if region in dominations else None,
            corruption=corruption_sums(before_check),
            toward_ruin=total,
            ruination_card=next(
                (event.number for event in here if isinstance(event, events.Ruined)), 0
            ),
            counters=_gains(here, CountersEarned),
            vp=_gains(here, Scored),
        )
    gods, final_vp = state.rules.gods, _vp_after_dials(state)
    return Forecast(
        regions=regions,
        vp={GODS[god]: final_vp[god] for god in gods},
        dial_vp={GODS[god]: final_vp[god] - state.vp[god] for god in gods},
        counters={GODS[god]: state.counters[god] for god in gods},
        dial_steps={GODS[god]: turns_due(state, god) for god in gods},
        undecided=tuple(dict.fromkeys(undecided)),
        before_battles=before_battles,
    )


def gains_of(view: View, moves: Iterable[Move]) -> dict[str, tuple[int, int]]:
    """By move, the VP and counters that it adds to the viewer's forecast, without the workings."""
    if not view.moves or _is_settled(view):
        return {}

    def totals(move: Move | None) -> tuple[int, int]:
        state = run.with_dice(view.state)
        state.events = None
        if move is not None:
            run.answer(state, move)
        while run.until(state, run.TURN | run.DIALS, partial(_forced_answer, [])) == run.TURN:
            run.skip(state)
        return _vp_after_dials(state)[view.god], state.counters[view.god]

    vp, counters = totals(None)
    after = {move.text: totals(move) for move in moves}
    return {text: (new[0] - vp, new[1] - counters) for text, new in after.items()}


def odds_in(forecast: Forecast, region: str) -> Odds | None:
    """None where nobody would roll, and once the battles have begun."""
    if forecast.before_battles is None:
        return None
    return battle_odds(forecast.before_battles, REGIONS.index(region), quick=True)


def kill_chances(forecast: Forecast, region: str) -> dict[str, float]:
    """By god, the chance of killing at least one figure, for those that have any."""
    odds = odds_in(forecast, region)
    sides = odds.sides if odds else ()
    return {GODS[side.god]: side.any_kill for side in sides if side.any_kill}


def _vp_after_dials(at_dials: State) -> list[int]:
    state = at_dials.copy()
    run.until(state, run.ROUND, partial(_forced_answer, []))
    return state.vp


def _is_settled(view: View) -> bool:
    return view.state.phase == "end" or view.state.result is not None


def _forced_answer(
    undecided: list[str], state: State, asked: Question, moves: list[Move]
) -> Move | None:
    """A real choice is left out, and the card that asks it is added to `undecided`."""
    if moves[0].verb == "discard":
        # It changes no region, and would look forced from a hidden hand but not from one's own.
        return None
    if not asked.is_choice(state, moves):
        return moves[0]
    if moves[0].verb != "kill" and (card := asked.prompt(state).source):
        undecided.append(card)
    return None


def _domination(sums: _DominationSums, log: Sequence[Event]) -> Domination:
    for event in log:
        if isinstance(event, events.Dominated):
            return Domination("dominated", event.god, *sums)
        if isinstance(event, events.NobodyDominated):
            return Domination(event.reason, None, *sums)
    return Domination("empty", None, *sums)


def _gains(log: Sequence[Event], kind: type[Scored | CountersEarned]) -> tuple[Gain, ...]:
    return tuple(
        Gain(one.god, one.amount, one.reason if isinstance(one, Scored) else None, one.source)
        for one in log
        if isinstance(one, kind) and one.god
    )


def domination_sums(state: State, region: Region) -> dict[str, Sum]:
    recording = run.with_dice(state)
    totals = corruption.domination(recording, region)
    sums: dict[str, Sum] = {}
    for god in state.rules.gods:
        figures = Term("figures", len(figures_of(state, god, region)))
        cards = Term("cards", corruption.card_weight(state, god, region))
        if not (totals[god] or figures.amount or cards.amount or recording.events):
            continue
        effects = _effects(recording.events or (), "domination", GODS[god])
        # An upgrade that changes a follower's printed numbers does so without an event.
        rest = totals[god] - sum(term.amount for term in (figures, cards, *effects))
        if terms := _nonzero([figures, Term("upgrades", rest), cards, *effects]):
            sums[GODS[god]] = Sum(totals[god], terms)
    return sums


def resistance_sum(state: State, region: Region) -> Sum:
    """Its terms may come to less than its total, which is never below 0."""
    recording = run.with_dice(state)
    total = corruption.resistance(recording, region)
    value = Term("value", state.rules.region_values[region])
    skaven = Term("skaven", -state.tokens[region][SKAVEN])
    return Sum(total, (value, *_nonzero([skaven, *_effects(recording.events or (), "resistance")])))


def corruption_sums(log: Sequence[Event]) -> dict[str, Sum]:
    """What each god adds, from one region's events."""
    sums: dict[str, Sum] = {}
    for god in GODS:
        if not (own := [event for event in log if event.god == god]):
            continue
        bans = {e.source for e in own if isinstance(e, events.Banned) and e.banned == "corruption"}
        placed = [event for event in own if isinstance(event, events.CorruptionPlaced)]
        effects = [] if bans else _effects(own, "corruption", god)
        in_the_step = sum(event.amount for event in placed if not event.source)
        cultists = Term("cultists", in_the_step - sum(term.amount for term in effects))
        effects += [Term("effect", event.amount, event.source) for event in placed if event.source]
        terms = (*_nonzero([cultists, *effects]), *(Term("ban", 0, card) for card in bans))
        if terms:
            sums[god] = Sum(sum(event.amount for event in placed), terms)
    return sums


def _effects(log: Iterable[Event], number: str, god: str | None = None) -> list[Term]:
    return [
        Term("effect", event.amount, event.source)
        for event in log
        if isinstance(event, events.Modified) and (event.quantity, event.god) == (number, god)
    ]


def _nonzero(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.amount)
