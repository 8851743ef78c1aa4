"""A god's standing is the sum of its features times these weights.

The unit is roughly a victory point. The weights are estimates, not fitted.
"""

from typing import Final

from citow.content.ids import GODS

# In the order of `evaluation.Expectation.features`. All are as expected at the end of the round.
WEIGHTS: Final[dict[str, float]] = {
    "vp": 0.6,
    "vp_race": 25.0,  # the square of the way gone to 50 VP, claims included
    "vp_victory": 25.0,  # the chance of winning on points in this round
    "dial": 1.0,  # steps turned
    "dial_race": 45.0,  # nearness to the dial's victory, if there is time to reach it
    "dial_victory": 35.0,  # the chance of winning on the dial in this round
    "power": 0.9,  # still to spend
    "exposure": -0.15,  # the VP and counters that rivals with power left could spoil
    "reach": 0.08,  # the pay of the unruined regions that it can summon to
    # The rest count only as far as the game goes on.
    "claims": 0.6,  # VP to come from regions that are partly corrupted
    "holdings": 0.25,  # the pay of the regions that it dominates, or nearly does
    "counters": 0.6,  # earned in this round, and so likely in the next
    "army": 0.35,  # the cost of its figures in unruined regions
    "stranded": 0.02,  # the same in ruins
    "cards": 1.6,  # the square root of its next hand
    "upgrades": 2.5,
    "peasants": 0.15,
}

# Where a god's own way of winning differs.
GOD_WEIGHTS: Final[dict[str, dict[str, float]]] = {
    "khorne": {"dial_race": 65.0, "vp_race": 18.0, "reach": 0.15},
    "nurgle": {"dial_race": 25.0},
}

# How much a god minds its rivals' standing, against 1 for its own.
RIVALRY: Final = 0.8
# A rival who is ahead of another by this much is minded e times as much.
LEAD: Final = 8.0
# The Old World as a rival, so that gods stop hindering each other when all are too slow:
# its standing in the last round, and what each round still to come takes off.
OLD_WORLD: Final = 65.0
OLD_WORLD_PER_ROUND: Final = 12.0

# What goes into the features.
FOLLOW_THROUGH: Final = 0.55  # the chance that a god with the power to close a small gap does so
DIAL_DISTANCE: Final = 0.8  # what each step still to go leaves of `dial_race`
CLAIM_IN_RACE: Final = 0.7
COUNTERS_PER_POWER: Final = 0.12
VP_PER_COUNTER: Final = 3.0  # in `exposure`
POWER_TO_SPOIL: Final = 8.0  # with this much left to its rivals, a god is fully exposed
MOMENTUM: Final = 0.8  # cultists stay put, so this much of a round's corruption comes again
SUREST_RUIN: Final = 0.85  # one that is still to come may be stopped, or taken over

# An upgrade counts as 1, or as its best hook here: a forecast cannot see what these are worth.
UPGRADE_HOOKS: Final[dict[str, float]] = {
    "extra_power": 1.7,
    "discounts": 1.4,
    "on_ruin": 1.4,
    "stat": 1.3,
    "on_summon": 1.3,
    "after_domination": 1.2,
    "on_kill": 1.2,
    "before_battle_phase": 1.2,
}
# An upgrade of a figure counts for less when few are in play: by kind.
UPGRADE_KINDS: Final = (1.0, 0.9, 0.8)

Weights = list[list[float]]  # by god, then by feature


def default_weights() -> Weights:
    return [list((WEIGHTS | GOD_WEIGHTS.get(god, {})).values()) for god in GODS]
