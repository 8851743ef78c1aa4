"""`hard`'s search for one decision: which moves it weighs, and how it shares its rollouts."""

import math
from random import Random
from typing import Final

from citow.bots.bandit import Contender, Contest
from citow.bots.base import Budget
from citow.bots.lookahead import Lookahead, Trial
from citow.bots.normal import best_looking, candidates
from citow.bots.penalties import is_a_detour, wastes_a_card
from citow.bots.region_rollout import AVERAGE_DICE
from citow.bots.rollout import Playout, chances
from citow.bots.value import Judge
from citow.engine import run
from citow.engine.moves import Move
from citow.engine.phases.draw import full_power
from citow.engine.state import State
from citow.engine.view import View

# A near playout ends when the turn has gone round so many times. With fewer, a move seems to
# fail as soon as a rival answers it. After so many heats, playouts take the whole round.
LAPS: Final = 2
NEAR_HEATS: Final = 6
WHOLE_ROUND: Final = 999
# A position's worth, in log-odds: so much of the judge's value and so much of the god's own,
# which steadies it where self-play has shown the judge too little.
JUDGED: Final = 0.8
EVALUATED: Final = 0.02
# Worth levels off here: winning more surely, or losing more surely, matters less and less.
DECIDED: Final = 3.5
FLATTEST: Final = 0.05  # the least slope that is reckoned with

# The share of a playout's worth that comes from rolling its battles, where they end the game.
ROLLED: Final = 0.75
# With no more power than this left at the table, a god that is about to lose tries every move.
LAST_POWER: Final = 5

# A first impression is so much of the worth just after the move: less while rivals can reply.
LASTING: Final = 0.4
LASTING_ELSEWHERE: Final = 0.8
# The rest are as in an open game in round 3. Moves differ so many times more with each round.
RISING_STAKES: Final = 1.4
TEMPO: Final = 0.04  # off for each power spent beyond the first: the last to act sees most
HABIT: Final = 0.03  # onto that of the move that `normal` would make with the god's taste
FOLLY: Final = 0.12  # what a wasted card, a detour or a long shot must gain to be chosen
DOUBT: Final = 0.12  # how far an impression may be out
DOUBT_ELSEWHERE: Final = 0.07
NOISE: Final = 0.06  # how far a playout may be out, at least
NOISE_PER_POWER: Final = 0.03  # and more for each root of the power left to rivals
FAR_DOUBT: Final = 0.2  # how far a whole round may differ from its first laps
FAR_NOISE: Final = 1.7  # times that of a near playout
LAST_STAKES: Final = 5.0  # for those two, in place of the round's, if the game may end in it


class Search:
    def __init__(self, view: View, judge: Judge, playout: Playout, random: Random) -> None:
        self._view: Final = view
        self._judge: Final = judge
        self._playout: Final = playout
        self._random: Final = random
        self._look: Final = Lookahead(playout.evaluators[view.god], view.god, self._seed())
        self._state: Final = view.sample(self._seed())
        self._state.chance.script = AVERAGE_DICE
        self._trials: Final = shortlist(view, self._state, self._look, playout, random)
        # Worth is flatter in a game that is all but decided, and so must all else be.
        slope = max(FLATTEST, 1.0 - math.pow(self._worth(self._trials[0].state) / DECIDED, 2))
        self._stakes: Final = slope * math.pow(RISING_STAKES, min(view.state.round, 6) - 3)
        self._unchecked: Final = {self._impression(trial): trial for trial in self._trials}
        self._noise: Final = NOISE + NOISE_PER_POWER * math.sqrt(self._rivals_power())
        self._contest: Final = Contest(list(self._unchecked), self._stakes * self._noise)
        self._may_end = self._beaten = False  # as seen in any playout so far

    def ranking(self, budget: Budget) -> list[Contender]:
        self._check_leaders()
        self._hold_heats(NEAR_HEATS, LAPS * len(self._state.rules.gods), budget)
        self._reopen(self._stakes)
        # However clear the leader looks, the last battles may tell another story.
        self._run([self._contest.leader()], WHOLE_ROUND, budget)
        if self._beaten:
            self._admit_long_shots()
        self._hold_heats(math.inf, WHOLE_ROUND, budget)
        return self._contest.ranking()

    def _hold_heats(self, most: float, turns: int, budget: Budget) -> None:
        heats = 0
        while heats < most and (heat := self._contest.next_heat()):
            results = self._run(heat, turns, budget)
            self._contest.record(results)
            self._check_leaders()
            if len(results) < len(heat):
                break
            heats += 1

    def _reopen(self, stakes: float) -> None:
        self._contest.reopen(stakes * FAR_DOUBT, stakes * FAR_NOISE * self._noise)

    def _admit_long_shots(self) -> None:
        state = self._state
        if run.point(state) == run.TURN and sum(state.power) <= LAST_POWER:
            for move in long_shots(self._view, state, self._look, self._trials):
                self._contest.admit(move, FOLLY)

    def _impression(self, trial: Trial) -> Contender:
        view = self._view
        summoning = view.state.phase == "summoning"
        lasting, doubt = (LASTING, DOUBT) if summoning else (LASTING_ELSEWHERE, DOUBT_ELSEWHERE)
        worth = lasting * self._worth(trial.state)
        if summoning:
            spent = view.state.power[view.god] - trial.state.power[view.god]
            worth -= self._stakes * TEMPO * max(0, spent - 1)
        if trial is self._trials[0]:
            worth += self._stakes * HABIT
        return Contender(trial.move, worth, self._stakes * doubt)

    def _check_leaders(self) -> None:
        """For follies. That is too slow to do for moves that never lead."""
        state, god, forecaster = self._state, self._view.god, self._look.evaluator.forecaster
        while (leader := self._contest.leader()) in self._unchecked:
            trial = self._unchecked.pop(leader)
            wasted = wastes_a_card(state, god, trial, forecaster)
            if wasted or is_a_detour(state, god, trial, self._playout):
                leader.charge(self._stakes * FOLLY)

    def _run(self, heat: list[Contender], turns: int, budget: Budget) -> dict[Contender, float]:
        """Play out as many of the moves as the budget allows, all in one world."""
        seed = self._seed()
        world = self._view.sample(seed)
        results: dict[Contender, float] = {}
        for contender in heat:
            if not budget.begin_iteration():
                break
            start = self._look.follow(world, contender.move).state
            end = self._playout.play_on(start, turns, budget)
            if end is None:
                break
            far = turns == WHOLE_ROUND
            results[contender] = self._rolled(end, seed) if far else self._worth(end)
        return results

    def _worth(self, state: State) -> float:
        god, evaluator = self._view.god, self._look.evaluator
        worth = JUDGED * self._judge.value(state, god, evaluator.forecaster)
        worth += EVALUATED * evaluator.value(state, god)
        return DECIDED * math.tanh(worth / DECIDED)

    def _rolled(self, state: State, seed: int) -> float:
        """Its worth, as far as the game is not won or lost in this round."""
        worth = self._worth(state)
        won, lost = chances(state, self._view.god, seed)
        if (won or lost) and not self._may_end:
            self._may_end = True
            self._reopen(LAST_STAKES)
        self._beaten |= lost == 1.0
        return worth + ROLLED * (won * (DECIDED - worth) - lost * (DECIDED + worth))

    def _rivals_power(self) -> int:
        """What they may spend in a playout from here."""
        state = self._view.state
        rivals = [god for god in state.rules.gods if god != self._view.god]
        if state.phase in ("summoning", "battle"):
            return sum([state.power[god] for god in rivals])
        return sum([full_power(state, god) for god in rivals])

    def _seed(self) -> int:
        return self._random.getrandbits(32)


# Only so many moves are weighed, and so many of them with one card or kind of figure.
CONTENDERS: Final = 16
ALIKE: Final = 4


def shortlist(
    view: View, state: State, look: Lookahead, playout: Playout, random: Random
) -> list[Trial]:
    """The habitual move, and then the others by the god's own evaluation. `state` fits `view`."""
    habit = best_looking(view, look.evaluator, random)
    if run.point(state) == run.TURN:
        every = len(view.moves)
        trials = _varied(playout.try_moves(state, view.god, every, every))
    else:
        trials = [look.follow(state, move) for move in view.moves]
        trials.sort(key=lambda trial: -trial.value)
    others = [trial for trial in trials if trial.move != habit]
    return [look.follow(state, habit), *others[: CONTENDERS - 1]]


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
