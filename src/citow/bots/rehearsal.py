"""The rest of a round, played by the engine in one region alone, with every kind of luck.

The engine's own steps do the work, so each card does here just what it does in a game.
"""

from typing import Final

from citow.bots.instinct import likely_answer
from citow.bots.luck import ALL_GRADES, GRADES
from citow.bots.volley import Volley, dice_so_far, is_peaceful
from citow.engine.flow import BeginPhase
from citow.engine.names import HERO, Region
from citow.engine.phases.battle import Fight, Roll
from citow.engine.phases.corruption import CheckRuin, Corrupt, Dominate
from citow.engine.phases.end import HeroStrikes, ScoreRuin
from citow.engine.state import State
from citow.engine.steps import Question, Step, due

# Where in the round a region stands.
SUDDEN_BATTLE: Final = 0  # a card has started a battle in the summoning phase
SUMMONING: Final = 1
BEFORE_BATTLE: Final = 2
AFTER_BATTLE: Final = 3

_BATTLE: Final = BeginPhase("battle")
_CORRUPTION: Final = BeginPhase("corruption")
_END: Final = BeginPhase("end")


class Outcome:
    def __init__(self, chance: float, state: State) -> None:
        self.chance: Final = chance
        self.state: Final = state


def rehearse(state: State, region: Region, stage: int) -> list[Outcome]:
    """The ways in which the round may end there. Uses up `state`."""
    state.stack = [_END, _CORRUPTION]
    if stage <= SUMMONING:
        state.phase = "summoning"
        state.push(_BATTLE)
        if stage == SUDDEN_BATTLE:
            state.push(Fight(region))
    else:
        state.phase = "battle"
        state.push(*_battle_steps(state, region, stage))
    outcomes: list[Outcome] = []
    _play_out(state, region, ALL_GRADES, outcomes)
    return outcomes


def _play_out(state: State, region: Region, luck: tuple[int, ...], outcomes: list[Outcome]) -> None:
    stack = state.stack
    while stack:
        step = stack.pop()
        if isinstance(step, Roll):
            luck = _roll(state, step, region, luck, outcomes)
        elif isinstance(step, Question):
            moves = step.moves(state)
            if moves:
                step.answer(state, likely_answer(state, step.god, moves))
        elif isinstance(step, BeginPhase):
            state.phase, state.this_phase, state.corruption_step = step.phase, {}, False
            stack.extend(reversed(_phase_steps(state, region)))
        else:
            step.run(state)
    outcomes.append(Outcome(len(luck) / GRADES, state))


def _phase_steps(state: State, region: Region) -> list[Step]:
    if state.phase == "battle":
        return due(state, "before_battle_phase") + _battle_steps(state, region, BEFORE_BATTLE)
    if state.phase == "corruption":
        if state.ruins[region]:
            return []
        work = due(state, "before_domination", region)
        work += [Dominate(region), Corrupt(region)]
        return [*work, *due(state, "before_ruin_check", region), CheckRuin(region)]
    work = due(state, "on_clean_up", region)
    for _ in range(state.tokens[region][HERO]):
        work.append(HeroStrikes(region))
    work += due(state, "at_round_end")
    if state.unscored:
        work.append(ScoreRuin(region))
    return work


def _battle_steps(state: State, region: Region, stage: int) -> list[Step]:
    work: list[Step] = []
    if stage == BEFORE_BATTLE and not is_peaceful(state, region):
        work = [Fight(region), *due(state, "after_first_battle", region)]
    return work + due(state, "after_battle_phase", region)


def _roll(
    state: State, roll: Roll, region: Region, luck: tuple[int, ...], outcomes: list[Outcome]
) -> tuple[int, ...]:
    """Branch on the hits. `state` goes on with the best, whose grades of luck are returned.

    All gods share one grade. Each god's own chances stay right, and a battle has few outcomes.
    """
    dice = dice_so_far(state, roll, region)
    if not dice:
        return luck
    volley = Volley(state, roll, region, dice)
    start = 0
    for end in range(1, len(luck)):
        if volley.hits[luck[end]] != volley.hits[luck[start]]:
            branch = state.copy()
            volley.strike(branch, luck[start])
            _play_out(branch, region, luck[start:end], outcomes)
            start = end
    volley.strike(state, luck[start])
    return luck[start:]
