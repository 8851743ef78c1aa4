"""One god's roll in a rehearsed battle: a quick stand-in for the engine's `Roll`."""

from typing import Final

from citow.bots.luck import hits_by_luck
from citow.engine import pieces
from citow.engine.board import attack
from citow.engine.figures import Figure
from citow.engine.hits import current, hits_to_kill, is_guarded, targets
from citow.engine.names import PEASANT, God, Region
from citow.engine.phases.battle import Roll, dice_of
from citow.engine.state import State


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
