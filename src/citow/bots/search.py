"""`hard`'s thinking about one decision."""

import math
from random import Random
from typing import Final

from citow.bots.budget import Budget
from citow.bots.contest import Contender, Contest
from citow.bots.judge import Judge
from citow.bots.lookahead import Lookahead, Trial
from citow.bots.luck import AVERAGE_DICE
from citow.bots.normal import best_looking
from citow.bots.playout import Playout
from citow.engine.flow import question
from citow.engine.phases.draw import full_power
from citow.engine.phases.summoning import Turn
from citow.engine.state import State
from citow.engine.view import View

# Only so many moves are weighed, and so many of them with one card or kind of figure.
CONTENDERS: Final = 16
ALIKE: Final = 4
# A playout ends when the turn has gone round so many times. With fewer, a move seems to fail
# as soon as a rival answers it. A long search looks a lap further after every few heats.
LAPS: Final = 2
HEATS_PER_LAP: Final = 6
# A position's worth, in log-odds: so much of the judge's value and so much of the god's own,
# which steadies it where self-play has shown the judge too little.
JUDGED: Final = 0.8
EVALUATED: Final = 0.02
# Worth levels off here: winning more surely, or losing more surely, matters less and less.
DECIDED: Final = 3.5

# A first impression is so much of the worth just after the move: less while rivals can reply.
LASTING: Final = 0.4
LASTING_ELSEWHERE: Final = 0.8
# The rest are as in round 3. Moves differ so many times more with each round.
RISING_STAKES: Final = 1.4
TEMPO: Final = 0.04  # off for each power spent beyond the first: the last to act sees most
HABIT: Final = 0.03  # onto that of the move that `normal` would make with the god's taste
DOUBT: Final = 0.12  # how far an impression may be out
DOUBT_ELSEWHERE: Final = 0.07
NOISE: Final = 0.06  # how far a playout may be out, at least
NOISE_PER_POWER: Final = 0.03  # and more for each root of the power left to rivals


class Search:
    def __init__(self, view: View, judge: Judge, playout: Playout, random: Random) -> None:
        self._view: Final = view
        self._judge: Final = judge
        self._playout: Final = playout
        self._random: Final = random
        self._look: Final = Lookahead(playout.evaluators[view.god], view.god, self._seed())
        self._stakes: Final = math.pow(RISING_STAKES, min(view.state.round, 6) - 3)

    def ranking(self, budget: Budget) -> list[Contender]:
        noise = NOISE + NOISE_PER_POWER * math.sqrt(self._rivals_power())
        contest = Contest(self._contenders(), self._stakes * noise)
        heats = 0
        while heat := contest.next_heat():
            results = self._run(heat, LAPS + heats // HEATS_PER_LAP, budget)
            contest.record(results)
            if len(results) < len(heat):
                break
            heats += 1
        return contest.ranking()

    def _contenders(self) -> list[Contender]:
        view, stakes = self._view, self._stakes
        summoning = view.state.phase == "summoning"
        lasting, doubt = (LASTING, DOUBT) if summoning else (LASTING_ELSEWHERE, DOUBT_ELSEWHERE)
        contenders: list[Contender] = []
        for trial in self._shortlist():
            worth = lasting * self._worth(trial.state)
            if summoning:
                spent = view.state.power[view.god] - trial.state.power[view.god]
                worth -= stakes * TEMPO * max(0, spent - 1)
            contenders.append(Contender(trial.move, worth, stakes * doubt))
        contenders[0].worth += stakes * HABIT
        return contenders

    def _shortlist(self) -> list[Trial]:
        """The habitual move, and then the others by the god's own evaluation."""
        view, look = self._view, self._look
        habit = best_looking(view, look.evaluator, self._random)
        state = view.sample(self._seed())
        state.chance.script = AVERAGE_DICE
        asked = question(state)
        if isinstance(asked, Turn):
            every = len(view.moves)
            trials = _varied(self._playout.try_moves(state, asked, every, every))
        else:
            trials = [look.follow(state, move) for move in view.moves]
            trials.sort(key=lambda trial: -trial.value)
        others = [trial for trial in trials if trial.move != habit]
        return [look.follow(state, habit), *others[: CONTENDERS - 1]]

    def _run(self, heat: list[Contender], laps: int, budget: Budget) -> dict[Contender, float]:
        """Play out as many of the moves as the budget allows, all in one world."""
        world = self._view.sample(self._seed())
        results: dict[Contender, float] = {}
        for contender in heat:
            if not budget.begin_iteration():
                break
            start = self._look.follow(world, contender.move).state
            end = self._playout.play_on(start, laps * len(world.rules.gods), budget)
            if end is None:
                break
            results[contender] = self._worth(end)
        return results

    def _worth(self, state: State) -> float:
        god, evaluator = self._view.god, self._look.evaluator
        worth = JUDGED * self._judge.value(state, god, evaluator.forecaster)
        worth += EVALUATED * evaluator.value(state, god)
        return DECIDED * math.tanh(worth / DECIDED)

    def _rivals_power(self) -> int:
        """What they may spend in a playout from here."""
        state = self._view.state
        rivals = [god for god in state.rules.gods if god != self._view.god]
        if state.phase in ("summoning", "battle"):
            return sum([state.power[god] for god in rivals])
        return sum([full_power(state, god) for god in rivals])

    def _seed(self) -> int:
        return self._random.getrandbits(32)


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
