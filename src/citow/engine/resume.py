"""Fitting the pending work to a table that people have corrected, or have handed over."""

from collections import Counter

from citow.content.ids import PHASES
from citow.engine import shortcuts
from citow.engine.constants import NO_SPACE, NO_TOKEN, NOWHERE, Region
from citow.engine.effect import Effect
from citow.engine.effects.actions import RollDie
from citow.engine.effects.triggers import Clause
from citow.engine.events import GameEnded
from citow.engine.phases import battle, corruption, end
from citow.engine.phases.old_world import EnterTrack
from citow.engine.phases.round import BeginPhase, BeginRound
from citow.engine.phases.summoning import ChooseSpace, Turn
from citow.engine.state import State
from citow.engine.steps import Ask, Fire, Question, Step
from citow.engine.table_questions import TellDice


def from_phase(state: State, phase: str) -> None:
    """The rest of the game, from the start of a phase of this round."""
    work: list[Step] = [BeginPhase(one) for one in PHASES[PHASES.index(phase) :]]
    state._stack = [BeginRound()]
    state.push_all(work)


def cards_in_the_air(state: State) -> list[str]:
    """Chaos cards that are paid for, and not yet in a space."""
    return [step.card for step in state._stack if isinstance(step, ChooseSpace)]


def after_correction(state: State, before: State) -> None:
    """Leaves the state ready to advance: its next question is asked afresh."""
    state.moves = ()
    if state.result is not None:
        state.result = end.ending(state)
        if state.result is None:
            state.push(BeginRound())
        elif state.result != before.result:
            state.emit(GameEnded(state.result.reason))
        return
    asked = state._stack[-1]
    if isinstance(asked, Question) and _has_lapsed(state, asked):
        state._stack.pop()
        shortcuts.skip(state, asked)
    state._stack = _still_due(state, before)
    _join_battle(state, before)
    for region in state.unscored:
        if region not in before.unscored:
            _insert_before(state, end.TurnDials, end.ScoreRuin(region))
    if isinstance(asked, TellDice) and state._stack[-1] is asked:
        state._stack.pop()
        asked.go_on(state, asked.faces)  # there may be more dice now, or fewer


def _has_lapsed(state: State, asked: Question) -> bool:
    if isinstance(asked, Turn):
        return not state.power[asked.god]
    return isinstance(asked, ChooseSpace) and not asked.moves(state)


def _still_due(state: State, before: State) -> list[Step]:
    kept: list[Step] = []
    is_dropped = False
    for step in state._stack:
        # Dice go with the step that waits for them.
        is_dropped = is_dropped if isinstance(step, TellDice) else _is_stale(state, before, step)
        if not is_dropped:
            kept.append(step)
    return kept


def _is_stale(state: State, before: State, step: Step) -> bool:
    if isinstance(step, (corruption.Dominate, corruption.CheckRuin)):
        return state.ruins[step.region] > 0
    if isinstance(step, (end.ScoreRuin, end.ClearRuin)):
        return step.region not in state.unscored
    if isinstance(step, EnterTrack):
        return state.track != before.track and step.card in state.track
    if isinstance(step, Ask) and step.stage == "to" and not _is_there(state, step):
        return True
    if isinstance(step, (Ask, Fire, Clause, RollDie)):
        effect, region = step.effect, step.region
        return _is_in_play(before, effect, region) and not _is_in_play(state, effect, region)
    return False


def _is_there(state: State, ask: Ask) -> bool:
    """Whether the piece that was picked to move is still where it was."""
    if ask.token != NO_TOKEN:
        return state.tokens[ask.region][ask.token] > 0
    return ask.figure in state.figures[ask.region]


def _is_in_play(state: State, effect: Effect, region: Region) -> bool:
    if effect.is_upgrade:
        return effect.card in state.upgrades[effect.god]
    if effect.space == NO_SPACE:
        return effect.card in state.track
    return region != NOWHERE and state.spaces[region][effect.space] == effect.card


def _join_battle(state: State, before: State) -> None:
    """A god that has not rolled, since its figures had been forgotten, rolls after the others."""
    fight = state.battle
    if fight is None or state.figures[fight.region] == before.figures[fight.region]:
        return
    if not fight.kills:
        fight.fighters = state.figures[fight.region]
    now = Counter([(one.god, one.kind) for one in state.figures[fight.region]])
    arrived = now - Counter([(one.god, one.kind) for one in before.figures[fight.region]])
    waiting = {one.god for one in state._stack if isinstance(one, battle.Roll)}
    for god in sorted({god for god, _ in arrived} - waiting):
        if not fight.rolled[god]:
            _insert_before(state, battle.PartingHits, battle.Roll(god, False))


def _insert_before(state: State, kind: type[Step], step: Step) -> None:
    """Before the next step of a kind, if one is pending."""
    places = [at for at, one in enumerate(state._stack) if isinstance(one, kind)]
    if places:
        state._stack.insert(places[-1] + 1, step)
