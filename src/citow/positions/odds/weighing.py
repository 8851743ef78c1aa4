"""Exact odds: the engine plays out every result of every roll, and each is weighed."""

from collections import defaultdict
from collections.abc import Hashable
from math import isclose

from citow.engine import flow
from citow.engine.hits import hits_to_kill
from citow.engine.moves import Move
from citow.engine.names import NOBODY, PEASANT, God
from citow.engine.state import State
from citow.engine.statements import GOD_IDS
from citow.engine.steps import Question
from citow.positions.odds.dice import die_of, mean_hits, throws
from citow.positions.odds.field import Field, count_losses
from citow.positions.odds.outcome import Means, add
from citow.positions.stepping import settle_question, try_step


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
        asked, after = flow.question(state), state.copy()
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
