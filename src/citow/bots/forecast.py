"""What each region is expected to bring each god by the end of the round, cached by region."""

import math
from typing import Final

from citow.bots.region_rollout import AVERAGE_DICE, Outcome, outcomes
from citow.bots.weights import FOLLOW_THROUGH, MOMENTUM, SUREST_RUIN, VP_PER_COUNTER
from citow.engine import run
from citow.engine.board import is_present, toward_ruin
from citow.engine.chance import Chance
from citow.engine.constants import (
    ALL_REGIONS,
    GOD_COUNT,
    NOBODY,
    NOWHERE,
    RUIN_AT,
    WARPSTONE,
    God,
    Region,
)
from citow.engine.effect import Effect
from citow.engine.phases.corruption import domination, next_ruination_card, pay, resistance
from citow.engine.phases.end import KEPT, ruin_shares
from citow.engine.run import AFTER_BATTLE, BEFORE_BATTLE, SUDDEN_BATTLE, SUMMONING
from citow.engine.state import DOMINATED, PLACED, State

# Hooks that stop rivals from undoing what a god has arranged in a region.
_GUARDS: Final = ("bans_leaving", "extra_summon_cost")
# A card that stays in play is worth this many in the hand, being paid for.
KEPT_CARD: Final = 2


class Share:
    """One god's expectations in one region."""

    def __init__(self, god: God, seat: int) -> None:
        self.god: Final = god
        self.seat: Final = seat  # its place among the gods in play
        self.vp = 0.0
        self.counters = 0.0
        self.counter_chance = 0.0  # of at least one
        self.domination_chance = 0.0
        self.claim = 0.0  # on a later ruin
        self.army = 0.0  # the cost of its surviving figures
        self.losses = 0.0  # in figures
        self.placed = 0.0  # corruption
        self.cards = 0.0  # drawn or kept, less those discarded
        self.peasants = 0.0
        self.holding = 0.0
        self.exposure = 0.0
        self.within_reach = 0  # a bit for each region that its figures here open to it
        # What it may yet gain there, if it has the power to close the gap.
        self.vp_hope = 0.0
        self.vp_gap = 0.0
        self.counter_hope = 0.0
        self.counter_gap = 0.0


class Forecast:
    def __init__(self, pay: int, ruin_chance: float, shares: list[Share]) -> None:
        self.pay: Final = pay
        self.ruin_chance: Final = ruin_chance  # 1 for an old ruin too
        self.shares: Final = shares  # of the gods with a stake there


def forecast(start: State, region: Region, stage: run.Stage) -> Forecast:
    """`start` holds nothing but that region."""
    rules = start.rules
    present = {one.god for one in start.figures[region]}
    present.update([rules.owner[card] for card in start.spaces[region] if card])
    shares = [
        Share(god, seat)
        for seat, god in enumerate(rules.gods)
        if god in present or start.corruption[region][god]
    ]
    ruin_chance = 0.0
    for outcome in outcomes(start.copy(), region, stage):
        _count(shares, start, outcome, region)
        if outcome.state.ruins[region]:
            ruin_chance += outcome.chance
    found = Forecast(pay(start, region), ruin_chance, shares)
    _add_prospects(found, start, region)
    return found


def _count(shares: list[Share], start: State, outcome: Outcome, region: Region) -> None:
    end, chance = outcome.state, outcome.chance
    rules = end.rules
    army, losses, kept = [0] * GOD_COUNT, [0] * GOD_COUNT, [0] * GOD_COUNT
    for one in start.figures[region]:
        losses[one.god] += 1
    for one in end.figures[region]:
        losses[one.god] -= 1
        army[one.owner] += rules.followers[one.owner][one.kind].cost
    for space, card in enumerate(end.spaces[region]):
        if card and (KEPT[space], NOBODY, region) in end.this_phase:
            kept[rules.owner[card]] += 1
    claims = ruin_claims(end, region)
    for share in shares:
        god = share.god
        share.vp += chance * (end.vp[god] - start.vp[god])
        if end.counters[god]:
            share.counters += chance * end.counters[god]
            share.counter_chance += chance
        if (DOMINATED, god, region) in end.this_round:
            share.domination_chance += chance
        share.claim += chance * claims[god]
        share.army += chance * army[god]
        share.losses += chance * losses[god]
        fact = (PLACED, god, region)
        share.placed += chance * (end.this_round.get(fact, 0) - start.this_round.get(fact, 0))
        drawn = len(end.hands[god]) - len(start.hands[god])
        share.cards += chance * (drawn + KEPT_CARD * (kept[god] + len(end.stored[god])))
        share.peasants += chance * end.peasants[god]


def _add_prospects(found: Forecast, state: State, region: Region) -> None:
    """What more pieces could win there, and what those of rivals could spoil."""
    values = domination(state, region)
    strengths = [values[share.god] - share.losses for share in found.shares]
    ranked = sorted([*strengths, float(resistance(state, region)), 0.0])
    guards = [effect.god for hook in _GUARDS for effect in state.effects(hook, region)]
    for at, share in enumerate(found.shares):
        strength = strengths[at]
        needed = 1.0 + (ranked[-2] if strength == ranked[-1] else ranked[-1])
        gap = share.vp_gap = needed - strength
        held = share.domination_chance * found.pay
        if strength > 0 and not state.ruins[region]:
            foothold = strength / needed if gap > 0 else 1.0
            share.vp_hope = (found.pay - held) * foothold * foothold * FOLLOW_THROUGH
        share.holding = held + share.vp_hope

        rule = state.rules.counter_rules[share.seat]
        share.counter_gap = counter_gap(state, rule, region, share.placed, gap)
        distance = math.pow(share.counter_gap, 1.5) if share.counter_gap > 1 else 1.0
        share.counter_hope = (1.0 - share.counter_chance) * FOLLOW_THROUGH / distance

        if share.god not in guards:
            share.exposure = held / (1.0 - gap) if gap < 0 else held
            share.exposure += VP_PER_COUNTER * share.counter_chance
        if is_present(state, share.god, region):
            share.within_reach = state.rules.neighbourhood[region]


OUT_OF_REACH: Final = 99.0


def ruin_claims(state: State, region: Region) -> list[float]:
    """By god, the VP to be hoped for from ruining the region in a later round."""
    claims = [0.0] * GOD_COUNT
    total = toward_ruin(state, region)
    if state.ruins[region] or total == state.tokens[region][WARPSTONE]:
        return claims
    card = next_ruination_card(state)
    if not card:
        return claims
    shares = ruin_shares(state, region)
    rivals = [god for god in state.rules.gods if shares[god]]
    pull = [0.0] * GOD_COUNT
    coming = 0.0
    for god in rivals:
        more = MOMENTUM * state.this_round.get((PLACED, god, region), 0)
        coming += more
        pull[god] = (shares[god] + more) ** 3
    likely = SUREST_RUIN * min(1.0, (total + coming) / (RUIN_AT + 2)) ** 1.4
    first, second = state.rules.regions[region].ruin[card - 1]
    ruiner = state.rules.content.board.ruiner[card - 1]
    whole = sum(pull)
    for god in rivals:
        prize = first * pull[god] / whole
        for other in rivals:
            if other != god:
                prize += second * pull[other] / whole * pull[god] / (whole - pull[other])
        if (PLACED, god, region) in state.this_round or not state.rules.sheets[god].corrupts:
            prize += ruiner * likely
        claims[god] = likely * prize
    return claims


def counter_gap(state: State, rule: Effect, region: Region, placed: float, short: float) -> float:
    """About how much more power would meet a god's dial condition there.

    `placed` is the corruption that it expects to place, and `short` what it lacks to dominate.
    """
    lacks = None if state.ruins[region] else rule.shortfall(state, region)
    if lacks is None:
        return OUT_OF_REACH
    return short if lacks.domination else max(0.0, lacks.corruption - placed) + 1.5 * lacks.magic


# A made-up hand, there only so that draws and discards can be counted.
_HAND: Final = 2


class Forecaster:
    """Remembers its forecasts, so that judging a move costs only the regions that it changes.

    A region is forecast on an otherwise bare table. The result then depends on nothing but
    the keys that it is remembered by, and least of all on a secret.
    """

    def __init__(self) -> None:
        self._tables: dict[tuple[object, ...], _BareTable] = {}

    def forget(self) -> None:
        self._tables.clear()

    def forecasts(self, state: State) -> list[Forecast]:
        """By region, for a state at which `lookahead.run_to_leaf` has stopped."""
        setting = (state.rules, state.track, *state.upgrades, *state.dial, *state.vp, *state.ruins)
        table = self._tables.get(setting)
        if table is None:
            table = self._tables[setting] = _BareTable(state)
        fighting = run.region(state) if run.point(state) == run.BATTLE else NOWHERE
        if state.phase == "battle":
            return [
                table.forecast(state, at, AFTER_BATTLE if at < fighting else BEFORE_BATTLE)
                for at in ALL_REGIONS
            ]
        with_history = _with_history(state)
        return [
            table.quiet_forecast(state, at)
            if at != fighting and not with_history >> at & 1
            else table.forecast(state, at, SUDDEN_BATTLE if at == fighting else SUMMONING)
            for at in ALL_REGIONS
        ]


def _with_history(state: State) -> int:
    """A bit for each region whose forecast rests on more than what lies in it."""
    regions = 0
    for fact in state.this_round:
        if fact[2] != NOWHERE:
            regions |= 1 << fact[2]
    for captive in state.captives:
        if captive.region != NOWHERE:
            regions |= 1 << captive.region
    return regions


class _Latest:
    """A region's last forecast. Copies of a state share its tuples, so `is` finds it at once."""

    def __init__(self, state: State, region: Region, found: Forecast) -> None:
        self._figures: Final = state.figures[region]
        self._tokens: Final = state.tokens[region]
        self._corruption: Final = state.corruption[region]
        self._spaces: Final = state.spaces[region]
        self.forecast: Final = found

    def holds(self, state: State, region: Region) -> bool:
        return (
            state.figures[region] is self._figures
            and state.tokens[region] is self._tokens
            and state.corruption[region] is self._corruption
            and state.spaces[region] is self._spaces
        )


class _BareTable:
    def __init__(self, like: State) -> None:
        bare = State(like.rules, Chance("", 0, AVERAGE_DICE))
        bare.track, bare.upgrades, bare.ruins = like.track, like.upgrades[:], like.ruins[:]
        bare.dial, bare.vp = like.dial[:], like.vp[:]
        bare.refresh_global_effects()
        bare.reserve = [(0, 0, 0)] * GOD_COUNT
        bare.decks = list(like.rules.decks)
        bare.hands = [deck[:_HAND] for deck in like.rules.decks]
        self._bare: Final = bare
        self._known: Final[dict[tuple[object, ...], Forecast]] = {}
        self._latest: Final[list[_Latest | None]] = [None for _ in ALL_REGIONS]

    def quiet_forecast(self, state: State, region: Region) -> Forecast:
        """In the summoning phase, where nothing has yet happened in this round."""
        latest = self._latest[region]
        if latest is None or not latest.holds(state, region):
            found = self.forecast(state, region, SUMMONING)
            latest = self._latest[region] = _Latest(state, region, found)
        return latest.forecast

    def forecast(self, state: State, region: Region, stage: run.Stage) -> Forecast:
        key: tuple[object, ...] = (
            region,
            stage,
            state.figures[region],
            state.tokens[region],
            state.corruption[region],
            state.spaces[region],
        )
        for fact in state.this_round:
            if fact[2] == region:
                key += (fact, state.this_round[fact])
        for captive in state.captives:
            if captive.region == region:
                key += (captive,)
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = forecast(self._isolate(state, region), region, stage)
        return found

    def _isolate(self, state: State, region: Region) -> State:
        alone = self._bare.copy()
        alone.figures[region] = state.figures[region]
        alone.tokens[region] = state.tokens[region]
        alone.corruption[region] = state.corruption[region]
        alone.spaces[region] = state.spaces[region]
        alone.local_effects[region] = state.local_effects[region]
        alone.captives = tuple([one for one in state.captives if one.region == region])
        alone.this_round = {fact: n for fact, n in state.this_round.items() if fact[2] == region}
        return alone
