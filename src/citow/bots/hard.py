"""The `hard` bot: it plays its best-looking moves out in sampled worlds, and values the ends."""

import math
from random import Random
from typing import Final

from citow.bots.bandit import Bandit, Candidate
from citow.bots.base import Bot, Budget
from citow.bots.evaluation import Evaluator
from citow.bots.lookahead import Lookahead, Trial
from citow.bots.normal import candidates, greedy_move
from citow.bots.penalties import is_a_detour, wastes_a_card
from citow.bots.region_rollout import AVERAGE_DICE
from citow.bots.rollout import Rollout, chances
from citow.bots.value import ValueFunction, fitted_value
from citow.bots.weights import weights_for
from citow.engine import run
from citow.engine.constants import GOD_COUNT
from citow.engine.moves import Move
from citow.engine.phases.draw import full_power
from citow.engine.state import State
from citow.engine.view import View

# A near rollout ends when the turn has gone round so many times. With fewer, a move seems to
# fail as soon as a rival answers it. After so many batches, rollouts take the whole round.
LAPS: Final = 2
NEAR_BATCHES: Final = 6
WHOLE_ROUND: Final = 999
# A position's worth, in log-odds: so much of the fitted value and so much of the weighted sum,
# which steadies it where self-play has seen too little.
FITTED_SHARE: Final = 0.8
WEIGHTED_SHARE: Final = 0.02
# Worth levels off here: winning more surely, or losing more surely, matters less and less.
DECIDED: Final = 3.5
FLATTEST: Final = 0.05  # the least slope that is used

# The share of a rollout's worth that comes from rolling its battles, where they end the game.
ROLLED: Final = 0.75
# With no more power than this left at the table, a god that is about to lose tries every move.
LAST_POWER: Final = 5

# A move's prior is so much of the worth just after the move: less while rivals can reply.
PRIOR_SHARE: Final = 0.4
PRIOR_SHARE_ELSEWHERE: Final = 0.8
# The rest are as in an open game in round 3. Moves differ so many times more with each round.
RISING_STAKES: Final = 1.4
TEMPO: Final = 0.04  # off for each power spent beyond the first: the last to act sees most
GREEDY_BONUS: Final = 0.03  # onto that of the move that `normal` would make with the god's weights
PENALTY: Final = 0.12  # what a wasted card, a detour or a long shot must gain to be chosen
PRIOR_DEVIATION: Final = 0.12  # how far a prior may be out
PRIOR_DEVIATION_ELSEWHERE: Final = 0.07
NOISE: Final = 0.06  # how far a rollout may be out, at least
NOISE_PER_POWER: Final = 0.03  # and more for each root of the power left to rivals
FAR_DEVIATION: Final = 0.2  # how far a whole round may differ from its first laps
FAR_NOISE: Final = 1.7  # times that of a near rollout
LAST_STAKES: Final = 5.0  # for those two, in place of the round's, if the game may end in it


class Search:
    def __init__(
        self, view: View, value_function: ValueFunction, rollout: Rollout, random: Random
    ) -> None:
        self._view: Final = view
        self._value_function: Final = value_function
        self._rollout: Final = rollout
        self._random: Final = random
        self._look: Final = Lookahead(rollout.evaluators[view.god], view.god, self._seed())
        self._state: Final = view.sample(self._seed())
        self._state.chance.script = AVERAGE_DICE
        self._trials: Final = shortlist(view, self._state, self._look, rollout, random)
        # Worth is flatter in a game that is all but decided, and so must all else be.
        slope = max(FLATTEST, 1.0 - math.pow(self._worth(self._trials[0].state) / DECIDED, 2))
        self._stakes: Final = slope * math.pow(RISING_STAKES, min(view.state.round, 6) - 3)
        self._unchecked: Final = {self._prior(trial): trial for trial in self._trials}
        self._noise: Final = NOISE + NOISE_PER_POWER * math.sqrt(self._rivals_power())
        self._bandit: Final = Bandit(list(self._unchecked), self._stakes * self._noise)
        self._may_end = self._sure_loss = False  # as seen in any rollout so far

    def ranking(self, budget: Budget) -> list[Candidate]:
        self._check_leaders()
        self._run_batches(NEAR_BATCHES, LAPS * len(self._state.rules.gods), budget)
        self._reopen(self._stakes)
        # However clear the leader looks, the last battles may tell another story.
        self._run([self._bandit.leader()], WHOLE_ROUND, budget)
        if self._sure_loss:
            self._admit_long_shots()
        self._run_batches(math.inf, WHOLE_ROUND, budget)
        return self._bandit.ranking()

    def _run_batches(self, most: float, turns: int, budget: Budget) -> None:
        batches = 0
        while batches < most and (batch := self._bandit.next_batch()):
            results = self._run(batch, turns, budget)
            self._bandit.record(results)
            self._check_leaders()
            if len(results) < len(batch):
                break
            batches += 1

    def _reopen(self, stakes: float) -> None:
        self._bandit.reopen(stakes * FAR_DEVIATION, stakes * FAR_NOISE * self._noise)

    def _admit_long_shots(self) -> None:
        state = self._state
        if run.point(state) == run.TURN and sum(state.power) <= LAST_POWER:
            for move in long_shots(self._view, state, self._look, self._trials):
                self._bandit.admit(move, PENALTY)

    def _prior(self, trial: Trial) -> Candidate:
        view = self._view
        summoning = view.state.phase == "summoning"
        lasting, deviation = (
            (PRIOR_SHARE, PRIOR_DEVIATION)
            if summoning
            else (PRIOR_SHARE_ELSEWHERE, PRIOR_DEVIATION_ELSEWHERE)
        )
        worth = lasting * self._worth(trial.state)
        if summoning:
            spent = view.state.power[view.god] - trial.state.power[view.god]
            worth -= self._stakes * TEMPO * max(0, spent - 1)
        if trial is self._trials[0]:
            worth += self._stakes * GREEDY_BONUS
        return Candidate(trial.move, worth, self._stakes * deviation)

    def _check_leaders(self) -> None:
        """Penalise wasted cards and detours. That is too slow for moves that never lead."""
        state, god, forecaster = self._state, self._view.god, self._look.evaluator.forecaster
        while (leader := self._bandit.leader()) in self._unchecked:
            trial = self._unchecked.pop(leader)
            wasted = wastes_a_card(state, god, trial, forecaster)
            if wasted or is_a_detour(state, god, trial, self._rollout):
                leader.penalise(self._stakes * PENALTY)

    def _run(self, batch: list[Candidate], turns: int, budget: Budget) -> dict[Candidate, float]:
        """Play out as many of the moves as the budget allows, all in one world."""
        seed = self._seed()
        world = self._view.sample(seed)
        results: dict[Candidate, float] = {}
        for candidate in batch:
            if not budget.begin_iteration():
                break
            start = self._look.follow(world, candidate.move).state
            end = self._rollout.play_on(start, turns, budget)
            if end is None:
                break
            far = turns == WHOLE_ROUND
            results[candidate] = self._rolled(end, seed) if far else self._worth(end)
        return results

    def _worth(self, state: State) -> float:
        god, evaluator = self._view.god, self._look.evaluator
        worth = FITTED_SHARE * self._value_function.value(state, god, evaluator.forecaster)
        worth += WEIGHTED_SHARE * evaluator.value(state, god)
        return DECIDED * math.tanh(worth / DECIDED)

    def _rolled(self, state: State, seed: int) -> float:
        """Its worth, as far as the game is not won or lost in this round."""
        worth = self._worth(state)
        won, lost = chances(state, self._view.god, seed)
        if (won or lost) and not self._may_end:
            self._may_end = True
            self._reopen(LAST_STAKES)
        self._sure_loss |= lost == 1.0
        return worth + ROLLED * (won * (DECIDED - worth) - lost * (DECIDED + worth))

    def _rivals_power(self) -> int:
        """What they may spend in a rollout from here."""
        state = self._view.state
        rivals = [god for god in state.rules.gods if god != self._view.god]
        if state.phase in ("summoning", "battle"):
            return sum([state.power[god] for god in rivals])
        return sum([full_power(state, god) for god in rivals])

    def _seed(self) -> int:
        return self._random.getrandbits(32)


# Only so many moves are weighed, and so many of them with one card or kind of figure.
CANDIDATES: Final = 16
ALIKE: Final = 4


def shortlist(
    view: View, state: State, look: Lookahead, rollout: Rollout, random: Random
) -> list[Trial]:
    """`normal`'s move, and then the others by the god's own evaluation. `state` fits `view`."""
    greedy = greedy_move(view, look.evaluator, random)
    if run.point(state) == run.TURN:
        every = len(view.moves)
        trials = _varied(rollout.try_moves(state, view.god, every, every))
    else:
        trials = [look.follow(state, move) for move in view.moves]
        trials.sort(key=lambda trial: -trial.value)
    others = [trial for trial in trials if trial.move != greedy]
    return [look.follow(state, greedy), *others[: CANDIDATES - 1]]


def long_shots(view: View, state: State, look: Lookahead, listed: list[Trial]) -> list[Move]:
    """The summons and cards that the evaluation thinks too little of."""
    known = [trial.move for trial in listed]
    waiting = look.evaluator.value(state, view.god)
    every = candidates(look, state, list(view.moves), waiting)
    return [move for move in every if move not in known]


def _varied(trials: list[Trial]) -> list[Trial]:
    """So that one card in nine regions does not crowd out all else."""
    seen: dict[str, int] = {}
    kept: list[Trial] = []
    for trial in trials:
        action = trial.move.card or trial.move.piece.noun
        seen[action] = seen.get(action, 0) + 1
        if seen[action] <= ALIKE:
            kept.append(trial)
    return kept


class HardBot(Bot):
    def __init__(
        self,
        seed: int | None,
        think_ms: int | None = None,
        iterations: int | None = None,
        value_function: ValueFunction | None = None,
    ) -> None:
        super().__init__(seed)
        self._think_ms: Final = think_ms
        self._iterations: Final = iterations
        self._value_function: Final = value_function or fitted_value()
        self._plain: Final = Evaluator()
        self._rollout: Final = Rollout([self._plain] * GOD_COUNT)
        self._round = 0

    def choose(self, view: View) -> Move:
        return self.rank(view)[0].move

    def rank(self, view: View) -> list[Candidate]:
        """The moves that it has weighed, best first."""
        budget = Budget(self._think_ms, self._iterations)
        if view.state.round != self._round:
            self._round = view.state.round
            self._rollout.forget()
        # It plays by its god's fitted weights, and expects no such thing of its rivals.
        weights = weights_for(view.god, self._value_function.factors[view.god])
        self._rollout.evaluators = [self._plain] * GOD_COUNT
        self._rollout.evaluators[view.god] = Evaluator(weights, forecaster=self._plain.forecaster)
        return Search(view, self._value_function, self._rollout, self.random).ranking(budget)


def best_moves(view: View, iterations: int | None = None) -> list[Candidate]:
    """The most promising of `view.moves`, best first. None unless the view's god is to move."""
    return HardBot(0, iterations=iterations).rank(view) if view.moves else []
