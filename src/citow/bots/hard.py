"""The two levels that play by the network: `strong` at a glance, and `hard` with a search."""

from typing import Final

import numpy as np

from citow.bots.bandit import Bandit, Candidate
from citow.bots.base import Bot, Budget
from citow.bots.network import Floats, Network, sample, shipped_weights
from citow.bots.rollout import Rollouts
from citow.engine.moves import Move
from citow.engine.view import View

# A batch has so many moves, each in the same few worlds. The network is slow on smaller ones.
BATCH: Final = 6
ROLLOUTS: Final = 18
# Each later batch has so many places for moves that have not been tried enough.
NEWCOMERS: Final = 2
# A move whose logit is further than this below the best is left out, unless the game may end.
# Then a long shot can be the only way to win, so every move is tried, and in so many worlds.
UNLIKELY: Final = 8.0
LAST_WORLDS: Final = 12

# The stakes are how far the first batch's moves differ within a world. In terms of them:
PRIOR_SLOPE: Final = 0.2  # what a move's prior loses for each unit of its logit,
PRIOR_DEVIATION: Final = 0.6  # how far a prior may be out,
NOISE: Final = 0.9  # and how far a rollout may be.
LEAST_STAKES: Final = 1e-3


class StrongBot(Bot):
    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self._network: Final = Network(shipped_weights())

    def choose(self, view: View) -> Move:
        root = Rollouts(self._network, view, self.random)
        # Drawing the move makes it vary, and puts it about halfway from `normal` to `hard`.
        [at] = sample(root.glance.moves, np.array([self.random.random()]))
        return root.view.moves[at]


class HardBot(Bot):
    def __init__(
        self, seed: int | None, think_ms: int | None = None, iterations: int | None = None
    ) -> None:
        super().__init__(seed)
        self._think_ms: Final = think_ms
        self._iterations: Final = iterations
        self._network: Final = Network(shipped_weights())

    def choose(self, view: View) -> Move:
        return self.rank(view)[0]

    def rank(self, view: View) -> list[Move]:
        """All of the view's moves, best first."""
        budget = Budget(self._think_ms, self._iterations)
        return search(Rollouts(self._network, view, self.random), budget)


def search(rollouts: Rollouts, budget: Budget) -> list[Move]:
    """Moves are tried in the network's order, and any that are not stay in it, after the rest."""
    logits = rollouts.glance.moves[0]
    order = np.argsort(-logits, kind="stable")
    moves = [rollouts.view.moves[at] for at in order]
    gaps = np.minimum(UNLIKELY, logits.max() - logits[order])
    likely = max(2, int((gaps < UNLIKELY).sum()))
    results = _run(rollouts, moves[: min(BATCH, likely)], budget)
    if results is None:
        return moves
    stakes = max(LEAST_STAKES, float((results - results.mean(axis=1, keepdims=True)).std()))
    candidates = [
        Candidate(move, -stakes * PRIOR_SLOPE * gap, stakes * PRIOR_DEVIATION)
        for move, gap in zip(moves, gaps.tolist(), strict=True)
    ]
    bandit, batch = Bandit(stakes * NOISE), candidates
    while results is not None:
        for world in results.tolist():
            bandit.record(dict(zip(batch, world, strict=False)))
        among, enough = (candidates, LAST_WORLDS) if rollouts.may_end else (candidates[:likely], 1)
        batch = _next_batch(bandit.contenders(), [one for one in among if one.results < enough])
        results = _run(rollouts, [one.move for one in batch], budget)
    ranked = [one.move for one in bandit.ranking()]
    return ranked + [move for move in moves if move not in ranked]


def _next_batch(contenders: list[Candidate], untried: list[Candidate]) -> list[Candidate]:
    untried = sorted(untried, key=lambda one: one.results)
    kept = contenders[: BATCH - len(untried[:NEWCOMERS])]
    return [*kept, *[one for one in untried if one not in kept]][:BATCH]


def _run(rollouts: Rollouts, moves: list[Move], budget: Budget) -> Floats | None:
    """The worth of each move in each world, or None if there is nothing to compare in time."""
    allowed = budget.take(ROLLOUTS)
    moves = moves[:allowed]
    if len(moves) < 2:
        return None
    outcomes = rollouts.run(moves, allowed // len(moves), budget)
    return rollouts.worth(outcomes) if len(outcomes) else None


def best_moves(view: View, iterations: int | None = None) -> list[Move]:
    """Best first. Empty unless the view's god is to move."""
    return HardBot(0, iterations=iterations).rank(view) if view.moves else []
