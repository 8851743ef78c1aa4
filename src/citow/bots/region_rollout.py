"""The rest of a round, played by the engine in one region alone, with every kind of luck.

Only the dice are approximate. Luck is one number from 0 to 1 that all gods share, and a god's
roll scores that quantile of its hits. Each god's own chances stay right, and a battle has few
outcomes. To keep them fewer still, chances are rounded to quarters.
"""

from functools import cache
from typing import Final

from citow.bots.policy import likely_answer
from citow.engine import run
from citow.engine.chance import throws
from citow.engine.constants import PEASANT, God, Region
from citow.engine.moves import Move
from citow.engine.phases.hits import current, fours_matter, hits_to_kill, targets
from citow.engine.state import State
from citow.engine.steps import Question

QUARTERS: Final = 4
# A hit and a miss by turns, for the few dice that are not worth branching on.
AVERAGE_DICE: Final = (5, 2) * 12
# Only an owner's cards roll more, and counting every way for those to fall would take minutes.
MOST_DICE: Final = 30
_ROUNDING_ERROR: Final = 1e-9


class Outcome:
    def __init__(self, chance: float, state: State) -> None:
        self.chance: Final = chance
        self.state: Final = state


class _Score:
    """What a roll scores with any luck up to `limit`, and above that of the score before."""

    def __init__(self, limit: float, hits: int, fours: int) -> None:
        self.limit = limit
        self.hits: Final = hits
        self.fours: Final = fours


def outcomes(state: State, region: Region, stage: run.Stage) -> list[Outcome]:
    """The ways in which the round may end there. Uses up `state`."""
    run.only_region(state, region, stage)
    found: list[Outcome] = []
    _play_out(state, 0.0, 1.0, found)
    return found


def _play_out(state: State, worst: float, best: float, found: list[Outcome]) -> None:
    """Branches at each roll. `state` itself goes on with the best luck."""
    while run.until(state, run.ROLL, _answer):
        god, dice = run.next_roll(state)
        for score in _scores(state, god, dice):
            if score.limit >= best - _ROUNDING_ERROR:
                run.give_hits(state, dice, score.hits, score.fours)
                break
            if score.limit > worst + _ROUNDING_ERROR:
                branch = state.copy()
                run.give_hits(branch, dice, score.hits, score.fours)
                _play_out(branch, worst, score.limit, found)
                worst = score.limit
    found.append(Outcome(best - worst, state))


def _answer(state: State, asked: Question, moves: list[Move]) -> Move:
    """Hits go to the dearest figure for them, then to the most numerous and the leading rival's."""
    best = moves[0]
    if len(moves) == 1:
        return best
    prompt = asked.prompt(state)
    if prompt.kind != "assign-hits" or prompt.source:
        return likely_answer(state, asked, moves)
    god, battle, most = asked.god, current(state), 0.0
    for move in moves:
        if (one := move.figure) is not None:
            cost = state.rules.followers[one.owner][one.kind].cost
            alike = state.figures[battle.region].count(one) + battle.kills.count((god, one))
            appeal = cost / hits_to_kill(state, god, one, battle.region)
            appeal += 0.1 * alike + 0.001 * state.vp[one.god]
            if appeal > most:
                best, most = move, appeal
    return best


def _scores(state: State, god: God, dice: int) -> list[_Score]:
    """Worst first. Hits beyond those that can kill make no new outcome."""
    if not dice:
        return [_Score(1.0, 0, 0)]
    battle, exploding = current(state), state.rules.exploding_sixes
    region = battle.region
    useful = sum([hits_to_kill(state, god, one, region) for one in targets(state, god, region)])
    useful = useful or min(1, state.tokens[region][PEASANT])
    if fours_matter(state, region):
        return _exact_scores(min(dice, MOST_DICE), min(useful, MOST_DICE), exploding)
    # Early and regular dice share their luck, as if they were one roll.
    before = hits_by_luck(battle.rolled[god], exploding)
    scores: list[_Score] = []
    for quarter, total in enumerate(hits_by_luck(battle.rolled[god] + dice, exploding)):
        hits, limit = max(0, min(useful, total - before[quarter])), (quarter + 1) / QUARTERS
        if scores and scores[-1].hits == hits:
            scores[-1].limit = limit
        else:
            scores.append(_Score(limit, hits, 0))
    return scores


@cache
def _exact_scores(dice: int, useful: int, exploding: bool) -> list[_Score]:
    """Against a figure that ignores fours. Quarters would round most of its protection away."""
    scores: list[_Score] = []
    limit = 0.0
    for throw in sorted(throws(dice, useful, exploding, True), key=lambda one: one[1:3]):
        limit += throw.chance
        scores.append(_Score(limit, throw.hits + throw.fours, throw.fours))
    return scores


@cache
def hits_by_luck(dice: int, exploding: bool) -> tuple[int, ...]:
    """The hits that so many dice score in the middle of each quarter of luck, worst first."""
    if dice > MOST_DICE:
        return tuple([hits * dice // MOST_DICE for hits in hits_by_luck(MOST_DICE, exploding)])
    found: list[int] = []
    at_most = 0.0
    for throw in sorted(throws(dice, dice + 2, exploding, False), key=lambda one: one.hits):
        at_most += throw.chance
        while len(found) < QUARTERS and at_most > (len(found) + 0.5) / QUARTERS + _ROUNDING_ERROR:
            found.append(throw.hits)
    return tuple(found)
