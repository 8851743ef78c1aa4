"""Wasted cards and detours: moves that a forecast likes a little, and a player sees through."""

from typing import Final

from citow.bots.forecast import OUT_OF_REACH, Forecast, Forecaster, counter_gap
from citow.bots.lookahead import Trial
from citow.bots.normal import special_kinds
from citow.bots.rollout import Rollout
from citow.engine import run
from citow.engine.board import is_present
from citow.engine.constants import God, Region
from citow.engine.phases.summoning import reach
from citow.engine.state import State

# A card that leaves a counter only so much power away has prepared the ground.
NEAR_COUNTER: Final = 2


def wastes_a_card(state: State, god: God, trial: Trial, forecaster: Forecaster) -> bool:
    """Whether the card does nothing, wins nothing and has no figure of its god to guard.

    A god that refills its hand loses nothing by a free card, and may wait with it.
    """
    after, region = trial.state, trial.move.region
    if trial.move.verb != "play" or is_present(after, god, region):
        return False
    if state.rules.sheets[god].draw.refill and after.power[god] >= state.power[god]:
        return False
    return not (
        _acted(state, after, god)
        or _counter_gap(after, god, region) <= NEAR_COUNTER < _counter_gap(state, god, region)
        or _results(forecaster.forecasts(after)[region])
        != _results(forecaster.forecasts(state)[region])
    )


def _acted(before: State, after: State, god: God) -> bool:
    """Whether a card did more than leave the hand and be paid for."""
    return (
        before.figures != after.figures
        or before.tokens != after.tokens
        or before.corruption != after.corruption
        or before.vp != after.vp
        or len(after.hands[god]) >= len(before.hands[god])
        or after.power[god] > before.power[god]
        or any(
            before.hands[rival] != after.hands[rival] or before.power[rival] != after.power[rival]
            for rival in before.rules.gods
            if rival != god
        )
    )


def _counter_gap(state: State, god: God, region: Region) -> float:
    rule = state.rules.counter_rules[state.rules.gods.index(god)]
    return counter_gap(state, rule, region, 0.0, OUT_OF_REACH)


def _results(forecast: Forecast) -> dict[God, tuple[float, ...]]:
    every = {
        one.god: (one.vp, one.counters, one.losses, one.placed, one.cards, one.peasants)
        for one in forecast.shares
    }
    return {god: results for god, results in every.items() if any(results)}


def is_a_detour(state: State, god: God, trial: Trial, rollout: Rollout) -> bool:
    """Whether its next turn would take the figure on to where it could have gone at once."""
    move, after = trial.move, trial.state
    if move.verb != "summon" or not after.power[god] or run.point(after) != run.BETWEEN_TURNS:
        return False
    if move.piece.kind in special_kinds(state, god):
        return False
    again = after.copy()
    run.give_turn(again, god)
    then = rollout.take_turn(again).move
    return (
        then.verb == "summon"
        and (then.piece.kind, then.origin) == (move.piece.kind, move.region)
        and then.region in reach(state, god)
    )
