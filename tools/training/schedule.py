"""How the settings of training change from one generation to the next."""

from typing import NamedTuple

import numpy as np

GENERATIONS = 540
# At first there is much to gain, and the network's estimates are not yet to be trusted. So steps
# are longer, and a move is judged by more of what follows it.
EARLY = 40
# From here on, what is left to learn is faint beside the luck of the games.
LATE = 300

# By generation, with straight lines between.
RATE = {0: 5e-4, 2: 1.5e-3, EARLY - 1: 1.5e-3, EARLY: 7e-4, 202: 7e-4, LATE - 1: 2.1e-5}
RATE |= {LATE: 2e-4, LATE + 2: 6e-4, 480: 6e-4, GENERATIONS: 2e-5}
FOR_COVERAGE = {379: 0.0, 380: 0.02, 399: 0.02, 400: 0.003, 480: 0.003, GENERATIONS: 0.001}
RANDOM_UPGRADES = {379: 0.0, 380: 0.3, 440: 0.3, 480: 0.1, GENERATIONS: 0.05}
AGAINST_IMITATION = {LATE - 1: 0.0, LATE: 1.0, 379: 1.0, 380: 0.5}


class Settings(NamedTuple):
    rate: float
    minibatch: int
    policy_lambda: float  # how far a move's result looks beyond the seat's next decision
    by_stakes: bool  # whether that result is scaled by what was at stake
    for_progress: float  # what a lead is worth beside a win
    for_entropy: float
    # A policy stops making the moves that it cannot yet follow up, and so never learns how to.
    # These two make it try them: a reward for leaving each move a chance, and random upgrades.
    for_coverage: float
    random_upgrades: float
    against_imitation: float  # games, for each one of self-play


def settings_at(generation: int) -> Settings:
    def at(points: dict[int, float]) -> float:
        return float(np.interp(generation, list(points), list(points.values())))

    def fading(first: float, last: float) -> float:
        return last + (first - last) * 0.5 ** (generation / 120)

    return Settings(
        rate=at(RATE),
        minibatch=1024 if generation < LATE else 2048,
        policy_lambda=0.85 if generation < EARLY else 0.55,
        by_stakes=generation >= LATE,
        for_progress=fading(1.0, 0.15),
        for_entropy=fading(0.03, 0.012),
        for_coverage=at(FOR_COVERAGE),
        random_upgrades=at(RANDOM_UPGRADES),
        against_imitation=at(AGAINST_IMITATION),
    )
