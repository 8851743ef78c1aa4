"""What a region promises beyond the pieces now in it: a later ruin, or a counter within reach."""

from typing import Final

from citow.bots.weights import MOMENTUM, SUREST_RUIN
from citow.cards.dial_conditions import CorruptionCondition, CounterForMagic, CounterForTokenRegion
from citow.engine.board import magic_symbols, toward_ruin
from citow.engine.effect import Effect
from citow.engine.names import GOD_COUNT, RUIN_AT, WARPSTONE, Region
from citow.engine.phases.corruption import next_ruination_card
from citow.engine.phases.end import ruin_shares
from citow.engine.state import PLACED, State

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
    if state.ruins[region]:
        return OUT_OF_REACH
    if isinstance(rule, CounterForTokenRegion):
        return short if state.tokens[region][rule.token] else OUT_OF_REACH
    if not isinstance(rule, CorruptionCondition):
        return OUT_OF_REACH
    cultists = max(0.0, rule.amount - placed)
    if isinstance(rule, CounterForMagic):
        magic = state.tokens[region][WARPSTONE] + magic_symbols(state, region)
        return cultists + 1.5 * max(0, rule.threshold - magic)
    return cultists if rule.suits(state, region) else OUT_OF_REACH
