"""Scripted plans for rivals. Each pushes an earlier network's choices one way."""

from collections.abc import Callable

from citow.bots.network import progress
from citow.engine.board import enemies_of, is_present, toward_ruin
from citow.engine.constants import ALL_REGIONS, CULTIST, GOD_COUNT, RUIN_AT, God
from citow.engine.state import State

# What a plan adds to the logits of the moves that it favours.
PUSH = 2.5

Plan = Callable[[State, God], list[bool]]  # whether it favours each legal move


def dial_rush(state: State, god: God) -> list[bool]:
    """Cultists to wherever they could earn a counter, or else fighters to the enemy."""
    rule = state.rules.counter_rules[state.rules.gods.index(god)]
    sites = [at for at in ALL_REGIONS if rule.shortfall(state, at) and not state.ruins[at]]
    wanted = sites or [at for at in ALL_REGIONS if enemies_of(state, god, at)]
    return [
        move.verb == "summon"
        and move.region in wanted
        and move.origin not in wanted
        and (move.piece.kind == CULTIST) == bool(sites)
        for move in state.moves
    ]


def ruin_rush(state: State, god: God) -> list[bool]:
    """Cultists to the two regions that are nearest to ruin."""
    standing = [at for at in ALL_REGIONS if not state.ruins[at]]
    wanted = sorted(standing, key=lambda at: RUIN_AT - toward_ruin(state, at))[:2]
    return [
        move.verb == "summon"
        and move.piece.kind == CULTIST
        and move.region in wanted
        and move.origin not in wanted
        for move in state.moves
    ]


def against_the_leader(state: State, god: God) -> list[bool]:
    """Cards and fighters to where the leading rival is, and its pieces for victims."""
    ways = progress(state)
    rivals = [one for one in state.rules.gods if one != god]
    leader = max(rivals, key=lambda one: max(ways[one], ways[GOD_COUNT + one]))
    wanted = [at for at in ALL_REGIONS if is_present(state, leader, at)]
    return [
        move.region in wanted and (move.figure is None or move.figure.kind != CULTIST)
        if move.verb in ("summon", "play")
        else leader == (move.god if move.figure is None else move.figure.god)
        for move in state.moves
    ]


PLANS: tuple[Plan, ...] = (dial_rush, ruin_rush, against_the_leader)
