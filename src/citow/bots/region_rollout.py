"""The rest of a round, played by the engine in one region alone, with every kind of luck."""

from functools import cache
from typing import Final

from citow.bots.policy import likely_answer
from citow.engine import pieces
from citow.engine.board import attack
from citow.engine.constants import HERO, PEASANT, God, Region
from citow.engine.figures import Figure
from citow.engine.phases.battle import Fight, Roll, dice_of
from citow.engine.phases.corruption import CheckRuin, Corrupt, Dominate
from citow.engine.phases.end import HeroStrikes, ScoreRuin
from citow.engine.phases.hits import current, hits_to_kill, is_guarded, targets
from citow.engine.phases.round import BeginPhase
from citow.engine.state import State
from citow.engine.steps import Question, Step, due

GRADES: Final = 4
ALL_GRADES: Final = tuple(range(GRADES))
# A hit and a miss by turns, for the few dice that are not worth branching on.
AVERAGE_DICE: Final = (5, 2) * 12
_LONGEST_RUN_OF_SIXES: Final = 6


@cache
def hits_by_luck(dice: int, exploding: bool) -> tuple[int, ...]:
    """The hits that so many dice score at each grade, worst first."""
    chances = [1.0]
    for _ in range(dice):
        chances = _together(chances, _one_die(exploding))
    found: list[int] = []
    at_most = 0.0
    for hits, chance in enumerate(chances):
        at_most += chance
        while len(found) < GRADES and at_most > (len(found) + 0.5) / GRADES:
            found.append(hits)
    return tuple(found)


def _one_die(exploding: bool) -> list[float]:
    """The chance of each number of hits (B4)."""
    if not exploding:
        return [1 / 2, 1 / 2]
    return [1 / 2, *[5 / 12 / 6**sixes for sixes in range(_LONGEST_RUN_OF_SIXES)]]


def _together(first: list[float], second: list[float]) -> list[float]:
    chances = [0.0] * (len(first) + len(second) - 1)
    for hits, chance in enumerate(first):
        for more, other in enumerate(second):
            chances[hits + more] += chance * other
    return chances


def is_peaceful(state: State, region: Region) -> bool:
    """Whether nobody has a die to roll there."""
    for hook in ("extra_early_dice", "extra_dice", "after_early_dice"):
        if state.effects(hook, region):
            return False
    return not any(attack(state, one) for one in set(state.figures[region]))


def dice_so_far(state: State, roll: Roll, region: Region) -> int:
    """The dice that the god will have rolled in this battle once it has made this roll."""
    if roll.early and not (
        state.effects("extra_early_dice", region) or state.effects("strikes_first")
    ):
        return 0
    dice = current(state).rolled[roll.god] + dice_of(state, roll.god, region, roll.early)
    for effect in state.effects("dice_allowed", region):
        dice = effect.dice_allowed(state, region, dice)
    return dice


class Victim:
    def __init__(self, figure: Figure, hits: int, appeal: float) -> None:
        self.figure: Final = figure
        self.hits: Final = hits
        self.appeal: Final = appeal


def _less_appealing(victim: Victim) -> float:
    return -victim.appeal


class Volley:
    def __init__(self, state: State, roll: Roll, region: Region, dice: int) -> None:
        self._god: Final[God] = roll.god
        self._early: Final = roll.early
        self._region: Final = region
        self._victims: Final = _victims(state, roll.god, region)
        useful = sum([victim.hits for victim in self._victims])
        useful = useful or min(1, state.tokens[region][PEASANT])
        battle, exploding = current(state), state.rules.options.exploding_sixes
        before = hits_by_luck(battle.rolled[roll.god], exploding)
        # By grade of luck. Early and regular dice share a grade as if they were one roll.
        self.hits: Final = [
            max(0, min(useful, hits - before[grade]))
            for grade, hits in enumerate(hits_by_luck(dice, exploding))
        ]
        battle.rolled[roll.god] = dice

    def strike(self, state: State, grade: int) -> None:
        god, region, battle = self._god, self._region, current(state)
        hits = battle.hits[god] + self.hits[grade]
        for victim in self._victims:
            # A death can free a controlled figure, which is then no longer the one listed.
            if victim.hits <= hits and victim.figure in state.figures[region]:
                if is_guarded(state, victim.figure, region):
                    continue
                hits -= victim.hits
                pieces.kill(state, god, victim.figure, region, victim.hits)
        if hits and state.tokens[region][PEASANT]:
            hits -= 1
            pieces.claim_peasant(state, god, PEASANT, region)
        battle.hits[god] = hits
        if self._early:
            pieces.bury_the_slain(state, region)


def _victims(state: State, god: God, region: Region) -> list[Victim]:
    """The dearest for the hits first, then those of the most numerous and the leading rival."""
    enemies = targets(state, god, region)
    victims: list[Victim] = []
    for one in enemies:
        if victims and victims[-1].figure is one:
            victims.append(victims[-1])
            continue
        hits = hits_to_kill(state, god, one, region)
        appeal = state.rules.followers[one.owner][one.kind].cost / hits
        appeal += 0.1 * enemies.count(one) + 0.001 * state.vp[one.god]
        victims.append(Victim(one, hits, 0.0 if is_guarded(state, one, region) else appeal))
    victims.sort(key=_less_appealing)
    return victims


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
