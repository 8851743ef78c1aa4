"""The `hard` bot: it plays its best-looking moves out in sampled worlds, and judges the ends."""

import math
from typing import Final

from citow.bots.base import Bot
from citow.bots.budget import Budget
from citow.bots.contest import Contender, Contest
from citow.bots.evaluation import Evaluator
from citow.bots.judge import Judge, fitted_judge
from citow.bots.lookahead import Lookahead
from citow.bots.luck import AVERAGE_DICE
from citow.bots.normal import NormalBot
from citow.bots.playout import Playout
from citow.engine.flow import question
from citow.engine.moves import Move
from citow.engine.names import God
from citow.engine.phases.draw import full_power
from citow.engine.phases.summoning import Turn
from citow.engine.state import State
from citow.engine.view import View

# A playout ends when the turn has gone round so many times.
LAPS: Final = 2
# Only so many moves, the best by `normal`'s evaluation, are put to the judge.
CONTENDERS: Final = 16
# A position's worth, in log-odds: so much of the judge's value and so much of `normal`'s,
# which steadies it where self-play has shown the judge too little.
JUDGED: Final = 0.8
EVALUATED: Final = 0.025
# A first impression is so much of the worth just after the move, and more for `normal`'s choice.
LASTING: Final = 0.6
HABIT: Final = 0.05
# How far a first impression may be out: in the summoning phase, and in any other.
DOUBT: Final = 0.12
DOUBT_ELSEWHERE: Final = 0.08
# How far one playout may be out: at least, and for each root of the power left to rivals.
NOISE: Final = 0.06
NOISE_PER_POWER: Final = 0.05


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
        self._evaluator: Final = Evaluator()
        self._normal: Final = NormalBot(self.random.getrandbits(32), self._evaluator)
        self._playout: Final = Playout(self._evaluator)
        self._round = 0

    def choose(self, view: View) -> Move:
        return self.rank(view)[0].move

    def rank(self, view: View) -> list[Contender]:
        """The moves that it has weighed, best first."""
        budget = Budget(self._think_ms, self._iterations)
        if view.state.round != self._round:
            self._round = view.state.round
            self._playout.forget()
        look = Lookahead(self._evaluator, view.god, self.random.getrandbits(16))
        turns = LAPS * len(view.state.rules.gods)
        doubt = DOUBT if view.state.phase == "summoning" else DOUBT_ELSEWHERE
        noise = NOISE + NOISE_PER_POWER * math.sqrt(_rivals_power(view.state, view.god))
        contest = Contest(self._contenders(view, look, doubt), noise)
        while heat := contest.next_heat():
            results = self._run(heat, view.sample(self.random.getrandbits(32)), look, turns, budget)
            contest.record(results)
            if len(results) < len(heat):
                break
        return contest.ranking()

    def _contenders(self, view: View, look: Lookahead, doubt: float) -> list[Contender]:
        habit = self._normal.choose(view)
        state = view.sample(self.random.getrandbits(32))
        state.chance.script = AVERAGE_DICE
        asked = question(state)
        if isinstance(asked, Turn):
            trials = self._playout.try_moves(state, asked, len(view.moves), len(view.moves))
        else:
            trials = [look.follow(state, move) for move in view.moves]
            trials.sort(key=lambda trial: -trial.value)
        others = [trial for trial in trials if trial.move != habit]
        contenders: list[Contender] = []
        for trial in [look.follow(state, habit), *others[: CONTENDERS - 1]]:
            worth = LASTING * self._worth(trial.state, look.god)
            contenders.append(Contender(trial.move, worth, doubt))
        contenders[0].worth += HABIT
        return contenders

    def _run(
        self, heat: list[Contender], world: State, look: Lookahead, turns: int, budget: Budget
    ) -> dict[Contender, float]:
        """Play out as many of the moves as the budget allows."""
        results: dict[Contender, float] = {}
        for contender in heat:
            if not budget.begin_iteration():
                break
            end = self._playout.play_on(look.follow(world, contender.move).state, turns, budget)
            if end is None:
                break
            results[contender] = self._worth(end, look.god)
        return results

    def _worth(self, state: State, god: God) -> float:
        judged = self._judge.value(state, god, self._evaluator.forecaster)
        if state.result is not None:
            return judged
        return JUDGED * judged + EVALUATED * self._evaluator.value(state, god)


def _rivals_power(state: State, god: God) -> int:
    """What they may spend in a playout from here."""
    rivals = [one for one in state.rules.gods if one != god]
    if state.phase in ("summoning", "battle"):
        return sum([state.power[one] for one in rivals])
    return sum([full_power(state, one) for one in rivals])
