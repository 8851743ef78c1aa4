"""What one region is expected to bring each god by the end of the round."""

import math
from typing import Final

from citow.bots.prospects import counter_gap, ruin_claims
from citow.bots.rehearsal import Outcome, rehearse
from citow.bots.weights import FOLLOW_THROUGH, VP_PER_COUNTER
from citow.engine.board import is_present
from citow.engine.names import GOD_COUNT, NOBODY, God, Region
from citow.engine.phases.corruption import domination, pay, resistance
from citow.engine.phases.end import KEPT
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


def forecast(start: State, region: Region, stage: int) -> Forecast:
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
    for outcome in rehearse(start.copy(), region, stage):
        _count(shares, start, outcome, region)
        if outcome.state.ruins[region]:
            ruin_chance += outcome.chance
    found = Forecast(pay(start, region), ruin_chance, shares)
    _look_further(found, start, region)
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


def _look_further(found: Forecast, state: State, region: Region) -> None:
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
