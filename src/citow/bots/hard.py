"""The `hard` bot: it plays its best-looking moves out in sampled worlds, and judges the ends."""

from typing import Final

from citow.bots.base import Bot
from citow.bots.budget import Budget
from citow.bots.contest import Contender
from citow.bots.evaluation import Evaluator
from citow.bots.judge import Judge, fitted_judge
from citow.bots.playout import Playout
from citow.bots.search import Search
from citow.bots.taste import weights_for
from citow.engine.moves import Move
from citow.engine.names import GOD_COUNT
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
