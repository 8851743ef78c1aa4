"""Exact odds, by playing out every result of every roll, and sampled odds, by random dice."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from math import isclose
from typing import Final, NamedTuple

from citow.analysis.odds.battle import Field, Means, add, count_losses
from citow.analysis.referee import MISS, settle_question, try_step
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.constants import NOBODY, PEASANT, God
from citow.engine.moves import Move
from citow.engine.phases.battle import roll
from citow.engine.phases.hits import hits_to_kill
from citow.engine.rules import Rules
from citow.engine.state import Battle, State
from citow.engine.statements import GOD_IDS
from citow.engine.steps import Question

FACES: Final = range(1, 7)


class Face(NamedTuple):
    hits: int
    fours: int  # hits that some figures ignore, counted apart
    more_dice: int


Die = tuple[Face, ...]


class Throw(NamedTuple):
    """All the rolls with one result: their chance, and one of them, up to its last hit."""

    chance: float
    faces: tuple[int, ...]


@lru_cache(maxsize=64)
def die_of(rules: Rules, fours_matter: bool) -> Die:
    def tried(face: int) -> Face:
        state = State(rules, Chance("", 0, (face, MISS)))
        state.battle = battle = Battle(0, ())
        roll(state, NOBODY, 1, early=False)
        fours = battle.fours[NOBODY] if fours_matter else 0
        return Face(battle.hits[NOBODY] - fours, fours, 1 - len(state.chance.script))

    return tuple(tried(face) for face in FACES)


def mean_hits(die: Die) -> float:
    """Each die that a face adds is worth as much again, which sums as a geometric series."""
    hits = sum(face.hits + face.fours for face in die)
    return hits / (len(die) - sum(face.more_dice for face in die))


@lru_cache(maxsize=1024)
def throws(die: Die, dice: int, enough: int) -> tuple[Throw, ...]:
    """Rolls of `enough` hits or more are one throw, so the endless run of sixes is all counted."""
    shown = dict(zip(die, FACES, strict=True))
    chances: defaultdict[tuple[int, int], float] = defaultdict(float)
    examples: dict[tuple[int, int], tuple[int, ...]] = {}
    rolling = {(dice, 0, 0): Throw(1.0, ())}
    while rolling:
        before, rolling = rolling, {}
        for (left, hits, fours), (chance, faces) in before.items():
            if not left or hits >= enough:
                result = (hits, fours if hits < enough else 0)
                chances[result] += chance
                examples.setdefault(result, faces)
                continue
            for face in die:
                key = (left - 1 + face.more_dice, hits + face.hits, fours + face.fours)
                so_far = rolling.get(key, Throw(0.0, (*faces, shown[face])))
                rolling[key] = Throw(so_far.chance + chance / len(die), so_far.faces)
    return tuple(Throw(chances[result], faces) for result, faces in examples.items())


class Unweighable(Exception):
    """The battle has too many ways to go, or a choice changes its odds."""


class Scales:
    """With `assuming`, choices are made the assumed way. Without, they must make no difference."""

    def __init__(self, field: Field, most_branches: int, assuming: bool) -> None:
        self.field, self.assuming = field, assuming
        self.acted: set[str] = set()
        self.choices = False
        self._branches_left = most_branches
        self._known: dict[Hashable, Means] = {}

    def weigh(self) -> Means:
        return self._onward(self.field.start(self.acted))

    def _onward(self, state: State) -> Means:
        """The means of all that is still to happen, and of the events not yet counted."""
        self._branches_left -= 1
        if self._branches_left < 0:
            raise Unweighable
        means: Means = defaultdict(float)
        while state.stack:
            count_losses(state, means)
            if isinstance(state.stack[-1], Question):
                if not settle_question(state):
                    break
                continue
            trial = try_step(state)
            if trial.roll:
                add(means, self._after_roll(state, GOD_IDS.index(trial.roll.god), trial.missing))
                return means
            state = trial.state
        count_losses(state, means)
        add(means, self._after_choice(state) if state.stack else self.field.final_count(state))
        return means

    def _after_roll(self, state: State, god: God, dice: int) -> Means:
        key = self.field.progress(state)
        if key not in self._known:
            means: Means = defaultdict(float)
            die = die_of(state.rules, self._fours_matter(state))
            means["dice", god, 0], means["hits", god, 0] = dice, dice * mean_hits(die)
            for chance, faces in throws(die, dice, self._enough_hits(state, god)):
                add(means, self._onward(try_step(state, faces).state), chance)
            self._known[key] = means
        return self._known[key]

    def _after_choice(self, state: State) -> Means:
        key = self.field.progress(state)
        if key not in self._known:
            moves = self.field.assumed_moves(state) if self.assuming else state.moves
            each = [self._onward(self._answered(state, move)) for move in moves]
            if len(moves) < len(state.moves) or not all(_alike(each[0], one) for one in each[1:]):
                self.choices = True
                if not self.assuming:
                    raise Unweighable
            means: Means = defaultdict(float)
            for one in each:
                add(means, one, 1 / len(each))
            self._known[key] = means
        return self._known[key]

    def _answered(self, state: State, move: Move) -> State:
        asked, after = run.question(state), state.copy()
        assert asked is not None
        after.events, after.acted = [], self.acted
        after.stack.pop()
        asked.answer(after, move)
        return after

    def _fours_matter(self, state: State) -> bool:
        figures = state.figures[self.field.region]
        effects = state.effects("ignores_fours")
        return any(effect.ignores_fours(one) for effect in effects for one in figures)

    def _enough_hits(self, state: State, god: God) -> int:
        """So many kill all that the god could ever strike here, whoever controls it by then."""
        region, unheard = self.field.region, state.copy()
        foes = [one for one in state.figures[region] if not one.god == one.owner == god]
        needed = sum(
            max(hits_to_kill(unheard, god, each, region) for each in (one, one.freed()))
            for one in foes
            if not one.slain
        )
        return max(1, needed + (0 if god == NOBODY else state.tokens[region][PEASANT]))


def _alike(first: Means, second: Means) -> bool:
    return all(
        isclose(first.get(key, 0.0), second.get(key, 0.0), abs_tol=1e-12)
        for key in first.keys() | second.keys()
    )


def sample(field: Field, samples: int, seed: int, acted: set[str]) -> Means:
    totals: Means = defaultdict(float)
    chance = Chance.seeded(seed)
    for _ in range(samples):
        state = field.start(acted)
        state.chance = chance
        run.advance(state)
        while state.moves:
            moves = field.assumed_moves(state)
            run.play(state, moves[chance.number() % len(moves)])
        die = die_of(state.rules, False)
        for event in state.events or ():
            if event.kind == "roll":
                god = GOD_IDS.index(event.god)
                totals["dice", god, 0] += sum(1 - die[face - 1].more_dice for face in event.values)
                totals["hits", god, 0] += event.amount
        count_losses(state, totals)
        add(totals, field.final_count(state))
    return defaultdict(float, {key: total / samples for key, total in totals.items()})
