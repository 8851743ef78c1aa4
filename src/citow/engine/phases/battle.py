"""Phase 4: each region fights. `hits.py` has the assigning of hits."""

from typing import Final

from citow.engine import hooks
from citow.engine.board import attack, bearing_on
from citow.engine.chance import ToldChance, adds_a_die, is_four, is_hit
from citow.engine.constants import ALL_REGIONS, GOD_COUNT, NOBODY, God, Region, holds
from citow.engine.effect import Effect
from citow.engine.events import Banned, HitsCounted, Rolled, Timing
from citow.engine.figures import Figure
from citow.engine.phases.hits import AssignHits, current, explain_defences, has_target
from citow.engine.pieces import bury_the_slain
from citow.engine.state import Battle, State
from citow.engine.steps import Fire, RegionStep, Step, add_due, due, due_in_turn
from citow.engine.table_questions import awaits_dice

NO_LIMIT: Final = 1000


def steps(state: State, regions: tuple[Region, ...] = ALL_REGIONS) -> list[Step]:
    work = opening(state, regions)
    followed = state.in_force(hooks.AFTER_FIRST_BATTLE)
    for region in regions:
        if holds(followed, region):
            work += region_steps(state, region)
        else:
            work.append(_FIGHTS[region])
    return work + due_in_turn(state, "after_battle_phase", regions)


def opening(state: State, regions: tuple[Region, ...]) -> list[Step]:
    """What acts as the phase starts: Chaos cards in their regions, then the rest once."""
    hook = hooks.BEFORE_BATTLE_PHASE
    work: list[Step] = []
    for region in regions if state.rules.chaos_hooks >> hook & 1 else ():
        for effect in state.local_effects[region].effects[hook]:
            work.append(Fire(effect, "before_battle_phase", region))
    add_due(work, state, "before_battle_phase")
    return work


def region_steps(state: State, region: Region) -> list[Step]:
    return [_FIGHTS[region], *due(state, "after_first_battle", region)]


def _sides(state: State, region: Region) -> list[God]:
    """A figure's owner may get it back in mid-battle, and a card may roll without a figure."""
    present = 0  # a bit for each god
    for effect in state.using(hooks.EXTRA_EARLY_DICE, region):
        for god in state.rules.gods:
            if effect.extra(state, god, region):
                present |= 1 << god
    for one in state.figures[region]:
        present |= 1 << one.god | 1 << one.owner
    for card in state.spaces[region]:
        if card:
            present |= 1 << state.rules.owner[card]
    return [god for god in state.rules.gods if present >> god & 1]


class Fight(RegionStep):
    """One whole battle in one region (B1)."""

    id = "fight"

    def run(self, state: State) -> None:
        region = self.region
        gods = _sides(state, region)
        if not state.using(hooks.AFTER_EARLY_DICE, region) and not any(
            has_target(state, god, region) for god in gods
        ):
            return
        for effect in state.using(hooks.BANS_BATTLE, region):
            if effect.applies(state, NOBODY, region):
                if any(has_target(state, god, region) for god in gods):
                    state.emit(Banned(NOBODY, "battle", region, effect.card))
                return
        state.battle = Battle(region, state.figures[region])
        work: list[Step] = []
        if state.using(hooks.EXTRA_EARLY_DICE, region) or state.using(hooks.STRIKES_FIRST, region):
            work += [_EARLY_ROLLS[god] for god in gods]
        add_due(work, state, "after_early_dice", region)
        for god in gods:
            work.append(_ROLLS[god])
        work += _AFTER_THE_DICE
        add_due(work, state, "after_battle", region)
        work.append(_END_BATTLE)
        state.push_all(work)


def strikes_first(state: State, figure: Figure, region: Region) -> bool:
    return bearing_on(state, hooks.STRIKES_FIRST, figure, region) is not None


def _adding_first(state: State, god: God, region: Region) -> list[Effect]:
    """Dice are added before any are taken away, whichever card lies left."""
    effects = state.using(hooks.EXTRA_DICE, region)
    return sorted(effects, key=lambda one: one.extra(state, god, region) < 0)


def _attack_dice(state: State, god: God, region: Region, early: bool) -> int:
    any_first = bool(state.using(hooks.STRIKES_FIRST, region))
    rolling = [
        one
        for one in state.figures[region]
        if one.god == god and (any_first and strikes_first(state, one, region)) == early
    ]
    dice = 0
    for one in rolling:
        dice += attack(state, one)
    if effects := state.using(hooks.EXTRA_ATTACK, region):
        each = [attack(state, one) for one in rolling]
        for effect in effects:
            for at, one in enumerate(rolling):
                each[at] = max(0, each[at] + effect.extra_for_figure(state, god, one, region))
            dice += state.modifier(effect, "dice", god, region, sum(each) - dice)
    return dice


def dice_of(state: State, god: God, region: Region, early: bool) -> int:
    """B2, B3. Cards give early dice only in the battle phase."""
    dice = _attack_dice(state, god, region, early)
    if early and state.phase == "battle":
        for effect in state.using(hooks.EXTRA_EARLY_DICE, region):
            extra = effect.extra(state, god, region)
            dice += state.modifier(effect, "early-dice", god, region, extra)
    elif not early and state.using(hooks.EXTRA_DICE, region):
        for effect in _adding_first(state, god, region):
            extra = max(-dice, effect.extra(state, god, region))
            dice += state.modifier(effect, "dice", god, region, extra)
    return dice


def roll(state: State, god: God, dice: int, early: bool, source: str = "") -> None:
    """B4."""
    battle, chance = current(state), state.chance
    if isinstance(chance, ToldChance) and chance.counted is not None:
        hits, fours = chance.counted
        add_hits(state, god, hits, fours)
        state.emit(HitsCounted(god, hits, battle.region, source))
        return
    faces: list[int] = []
    hits = fours = 0
    while len(faces) < dice:
        face = chance.die()
        faces.append(face)
        hits += is_hit(face)
        fours += is_four(face)
        dice += adds_a_die(face, state.rules.exploding_sixes)
    add_hits(state, god, hits, fours)
    if state.events is not None:
        when: Timing = "early" if early else "regular"
        state.emit(Rolled(god, tuple(faces), hits, when, battle.region, source))
        if hits:
            explain_defences(state, god, battle.region)


def add_hits(state: State, god: God, hits: int, fours: int) -> None:
    """They join those that the god has not spent in this battle."""
    battle = current(state)
    battle.hits[god] += hits
    battle.fours[god] += fours


class Roll(Step):
    id = "roll"

    def __init__(self, god: God, early: bool) -> None:
        self.god: Final = god
        self.early: Final = early

    def run(self, state: State) -> None:
        if isinstance(state.chance, ToldChance) and self._awaits_dice(state):
            return
        if dice := self.dice(state):
            roll(state, self.god, dice, self.early)
        self.finish(state, dice)

    def _awaits_dice(self, state: State) -> bool:
        # What changes their number is said once, with the roll.
        events, state.events = state.events, None
        dice = self.dice(state)
        state.events = events
        timing = "early" if self.early else "regular"
        return awaits_dice(state, self, self.god, dice, timing, current(state).region, "")

    def dice(self, state: State) -> int:
        god, battle = self.god, current(state)
        region = battle.region
        if not has_target(state, god, region):
            return 0
        dice = dice_of(state, god, region, self.early)
        for effect in state.using(hooks.DICE_ALLOWED, region):
            allowed = effect.changed(state, god, region, NO_LIMIT) - battle.rolled[god]
            dice += state.modifier(effect, "dice", god, region, min(0, allowed - dice))
        return max(0, dice)

    def finish(self, state: State, dice: int) -> None:
        """Once the hits are in."""
        battle = current(state)
        battle.rolled[self.god] += dice
        if battle.hits[self.god]:
            if self.early:
                state.push(Bury())
            state.push(_ASSIGNMENTS[self.god])


class PartingHits(Step):
    """B6: hits that deaths cause come after all regular dice, and may cause more."""

    id = "parting-hits"

    def run(self, state: State) -> None:
        owed = current(state).parting
        if not owed:
            return
        for god in sorted({dealer for dealer, _ in owed}):
            assign = AssignHits(god, god, NOBODY, parting=True)
            if assign.moves(state):
                state.push_all([assign, self])
                return


class Bury(Step):
    id = "bury"

    def run(self, state: State) -> None:
        bury_the_slain(state, current(state).region)


class EndBattle(Step):
    id = "end-battle"

    def run(self, state: State) -> None:
        state.battle = None


# Steps never change, so those that every round needs are made once.
_FIGHTS: Final = tuple(Fight(region) for region in ALL_REGIONS)
_EARLY_ROLLS: Final = tuple(Roll(god, early=True) for god in range(GOD_COUNT))
_ROLLS: Final = tuple(Roll(god, early=False) for god in range(GOD_COUNT))
_ASSIGNMENTS: Final = tuple(AssignHits(god, god) for god in range(GOD_COUNT))
_AFTER_THE_DICE: Final[list[Step]] = [PartingHits(), Bury()]
_END_BATTLE: Final = EndBattle()
