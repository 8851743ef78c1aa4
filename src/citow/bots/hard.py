"""The `hard` bot: it plays its best-looking moves out in sampled worlds, and judges the ends."""

from typing import Final, NamedTuple

from citow.bots.bandit import Contender
from citow.bots.base import Bot, Budget
from citow.bots.evaluation import Evaluator
from citow.bots.rollout import Playout
from citow.bots.search import Search
from citow.bots.value import Judge, fitted_judge
from citow.bots.weights import weights_for
from citow.engine.constants import GOD_COUNT
from citow.engine.moves import Move
from citow.engine.view import View


class HardBot(Bot):
    def __init__(
        self,
        seed: int | None,
        think_ms: int | None = None,
        iterations: int | None = None,
        judge: Judge | None = None,
    ) -> None:
        super().__init__(seed)
        self._think_ms: Final = think_ms
        self._iterations: Final = iterations
        self._judge: Final = judge or fitted_judge()
        self._plain: Final = Evaluator()
        self._playout: Final = Playout([self._plain] * GOD_COUNT)
        self._round = 0

    def choose(self, view: View) -> Move:
        return self.rank(view)[0].move

    def rank(self, view: View) -> list[Contender]:
        """The moves that it has weighed, best first."""
        budget = Budget(self._think_ms, self._iterations)
        if view.state.round != self._round:
            self._round = view.state.round
            self._playout.forget()
        # It plays by its god's fitted taste, and expects no such thing of its rivals.
        weights = weights_for(view.god, self._judge.tastes[view.god])
        self._playout.evaluators = [self._plain] * GOD_COUNT
        self._playout.evaluators[view.god] = Evaluator(weights, forecaster=self._plain.forecaster)
        return Search(view, self._judge, self._playout, self.random).ranking(budget)


class Advice(NamedTuple):
    move: Move
    value: float  # roughly in log-odds of winning; only differences within one list mean anything


def best_moves(
    view: View, think_ms: int | None = None, iterations: int | None = None
) -> list[Advice]:
    """The most promising of `view.moves`, best first. None unless the view's god is to move."""
    if not view.moves:
        return []
    return [Advice(one.move, one.worth) for one in HardBot(0, think_ms, iterations).rank(view)]
