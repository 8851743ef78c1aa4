"""Rollouts: every god's turns, played much as `normal` would but far sooner, and then the dice."""

from typing import Final

from citow.bots.base import Budget
from citow.bots.evaluation import Evaluator
from citow.bots.forecast import Forecast
from citow.bots.lookahead import Lookahead, Trial
from citow.bots.normal import LEAST_GAIN
from citow.bots.policy import likely_answer
from citow.bots.weights import WEIGHTS
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.constants import ALL_REGIONS, GOD_COUNT, NOWHERE, REGION_COUNT, God, Region
from citow.engine.figures import Figure
from citow.engine.moves import PASS, Move
from citow.engine.pieces import lift
from citow.engine.state import State

# What is expected of an action never tried, and how an estimate grows each time it is consulted.
FIRST_ESTIMATE: Final = 1.5
EXPLORATION: Final = 0.04

_SITUATIONS: Final = 6


def situation(state: State, god: God, region: Region) -> int:
    """The region, whether the god has 0, 1 or more figures there, and whether a rival has any."""
    own = rivals = 0
    for figure in state.figures[region]:
        if figure.god == god:
            own += 1
        else:
            rivals = 1
    return region * _SITUATIONS + 2 * min(own, 2) + rivals


class Memory:
    """An action is a card or a kind of figure. A forecast stands for all that is in a region."""

    def __init__(self) -> None:
        self.gains: Final[dict[Forecast, dict[str, float]]] = {}
        self.losses: Final[dict[tuple[Forecast, Figure], float]] = {}  # of taking a figure away
        self._estimates: Final[dict[str, list[float]]] = {}

    def estimates(self, action: str) -> list[float]:
        """By `situation`."""
        found = self._estimates.get(action)
        if found is None:
            found = self._estimates[action] = [FIRST_ESTIMATE] * (REGION_COUNT * _SITUATIONS)
        return found


class RegionMemory:
    """What is remembered of one region as it now stands."""

    def __init__(self, memory: Memory, forecast: Forecast, situation: int) -> None:
        self.gains: Final = memory.gains.setdefault(forecast, {})
        self._memory: Final = memory
        self._situation: Final = situation

    def estimate(self, action: str) -> float:
        estimates = self._memory.estimates(action)
        estimates[self._situation] += EXPLORATION
        return estimates[self._situation]

    def learn(self, action: str, gain: float) -> None:
        self.gains[action] = gain
        estimates = self._memory.estimates(action)
        estimates[self._situation] = 0.3 * estimates[self._situation] + 0.7 * gain


# A turn tries so many of the moves whose gain is remembered, and so many of the others.
TRIED: Final = 3
UNTRIED: Final = 8

_POWER: Final = WEIGHTS["power"]


class Option:
    """A card, or a figure from its best source, in one region."""

    def __init__(self, move: Move, action: str, loss: float) -> None:
        self.move = move
        self.action: Final = action
        self.loss = loss  # of taking the figure from where it is
        self.promise = 0.0


class Rollout:
    """A move changes few regions, so most gains of one turn still hold in the next."""

    def __init__(self, evaluators: list[Evaluator], estimates: int = UNTRIED) -> None:
        self.evaluators = evaluators  # by god, all with one forecaster
        self._estimates: Final = estimates
        self._memories: Final = [Memory() for _ in range(GOD_COUNT)]

    def forget(self) -> None:
        """Keep only the estimates."""
        self.evaluators[0].forecaster.forget()
        for memory in self._memories:
            memory.gains.clear()
            memory.losses.clear()

    def play_on(self, state: State, turns: int, budget: Budget) -> State | None:
        """To the leaf after so many turns, or to the battles. None if time runs out.

        Uses up `state`.
        """
        stops = run.TURN | run.BETWEEN_TURNS | run.BATTLE
        while point := run.until(state, stops, likely_answer):
            if point == run.TURN:
                if budget.out_of_time():
                    return None
                state, turns = self.take_turn(state).state, turns - 1
                continue
            if point == run.BATTLE and state.phase == "battle":
                break
            if point == run.BETWEEN_TURNS and turns <= 0 and any(state.power):
                break
            run.step(state)
        return state

    def take_turn(self, state: State) -> Trial:
        """The best of the few moves that promise most, in the turn that comes next."""
        asked = run.question(state)
        assert asked is not None
        god = asked.god
        trials = self.try_moves(state, god, TRIED, self._estimates)
        if not trials:
            return Lookahead(self.evaluators[god], god, 0).follow(state, PASS)
        if not trials[0].state.power[god]:
            # A god with no power left is skipped (U2), so what is free has to come first.
            for trial in trials:
                if trial.state.power[god] >= state.power[god]:
                    return trial
        return trials[0]

    def try_moves(self, state: State, god: God, tried: int, untried: int) -> list[Trial]:
        """Try so many moves of each sort, remember their gains, and rank those that gain."""
        evaluator = self.evaluators[god]
        memory, power = self._memories[god], state.power[god]
        look = Lookahead(evaluator, god, power)
        waiting = evaluator.value(state, god)
        forecasts = evaluator.forecaster.forecasts(state)
        places = [
            RegionMemory(memory, forecasts[at], situation(state, god, at)) for at in ALL_REGIONS
        ]
        options = self._options(state, forecasts, waiting)
        trials: list[Trial] = []
        for option in _shortlist(options, places, tried, untried):
            trial = look.follow(state, option.move)
            # Unspent power is lost, so a move is worth making if it would be at no cost.
            left = trial.state.power[god]
            gain = trial.value - waiting
            if left < power:
                trial.state.power[god] = power
                gain = evaluator.value(trial.state, god) - waiting
                trial.state.power[god] = left
            net = gain + option.loss - _POWER * max(0, power - left)
            places[option.move.region].learn(option.action, net)
            if gain > LEAST_GAIN:
                trials.append(trial)
        trials.sort(key=lambda trial: -trial.value)
        return trials

    def _options(self, state: State, forecasts: list[Forecast], waiting: float) -> list[Option]:
        options: list[Option] = []
        summons: dict[str, list[Option | None]] = {}
        by_region: list[Option | None] = []
        figure: Figure | None = None
        origin, loss = NOWHERE, 0.0
        for move in run.moves(state):
            if move.figure is None:
                if move is not PASS:
                    options.append(Option(move, move.card, 0.0))
                continue
            if move.figure is not figure or move.origin != origin:
                figure, origin = move.piece, move.origin
                by_region = summons.setdefault(figure.noun, [None] * REGION_COUNT)
                loss = 0.0
                if origin != NOWHERE:
                    loss = self._loss(state, figure, origin, forecasts[origin], waiting)
            option = by_region[move.region]
            if option is None:
                option = by_region[move.region] = Option(move, move.piece.noun, loss)
                options.append(option)
            elif loss < option.loss:
                option.move, option.loss = move, loss
        return options

    def _loss(
        self, state: State, figure: Figure, origin: Region, forecast: Forecast, waiting: float
    ) -> float:
        losses = self._memories[figure.god].losses
        loss = losses.get((forecast, figure))
        if loss is None:
            thinned = state.copy()
            lift(thinned, figure, origin)
            without = self.evaluators[figure.god].value(thinned, figure.god)
            loss = losses[forecast, figure] = waiting - without
        return loss


def _shortlist(
    options: list[Option], places: list[RegionMemory], tried: int, untried: int
) -> list[Option]:
    known: list[Option] = []
    unknown: list[Option] = []
    for option in options:
        place = places[option.move.region]
        gain = place.gains.get(option.action)
        if gain is None:
            option.promise = place.estimate(option.action) - option.loss
            _keep_best(unknown, option, untried)
        else:
            option.promise = gain - option.loss
            _keep_best(known, option, tried)
    return known + unknown


def _keep_best(best: list[Option], option: Option, most: int) -> None:
    at = len(best)
    while at and best[at - 1].promise < option.promise:
        at -= 1
    if at < most:
        best.insert(at, option)
        if len(best) > most:
            best.pop()


ROLLS: Final = 8
# A game that outlasts the first so many is taken to go on.
FIRST_ROLLS: Final = 2


def chances(state: State, god: God, seed: int) -> tuple[float, float]:
    """That the god wins the game in this round, and that it loses it. The summoning is over.

    A forecast knows only the expected points, so it would take a sure loss by 1 over a gamble.
    """
    wins = losses = 0
    for roll in range(ROLLS):
        result = _end_of_round(state, f"{seed}/{roll}").result
        if result is not None:
            won = GODS[god] in result.winners
            wins += won
            losses += not won
        elif roll + 1 == FIRST_ROLLS and not wins + losses:
            break
    return wins / ROLLS, losses / ROLLS


def _end_of_round(start: State, dice: str) -> State:
    state, region = start.copy(), NOWHERE
    while run.until(state, run.ROUND | run.BATTLE, likely_answer) == run.BATTLE:
        if run.region(state) != region:
            # Each region has its own dice, so that two moves differ only where they made a change.
            region = run.region(state)
            state.chance = Chance(f"{dice}/{region}")
        run.step(state)
    return state
