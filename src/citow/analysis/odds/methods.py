"""Exact odds, by playing out every result of every roll, and sampled odds, by random dice."""

from collections import defaultdict
from collections.abc import Hashable
from math import isclose

from citow.analysis.odds.battle import Field, Means, add, count_losses
from citow.engine import run
from citow.engine.chance import Chance, adds_a_die, mean_hits, throws
from citow.engine.constants import NOBODY, PEASANT, God
from citow.engine.events import Rolled
from citow.engine.moves import Move
from citow.engine.phases.hits import fours_matter, hits_to_kill
from citow.engine.state import State
from citow.engine.statements import GOD_IDS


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
        while run.point(state) != run.END and not state.moves:
            count_losses(state, means)
            if run.question(state):
                run.step(state)
                continue
            trial = run.try_step(state)
            if trial.roll:
                add(means, self._after_roll(state, GOD_IDS.index(trial.roll.god), trial.missing))
                return means
            state = trial.state
        count_losses(state, means)
        add(means, self._after_choice(state) if state.moves else self.field.final_count(state))
        return means

    def _after_roll(self, state: State, god: God, dice: int) -> Means:
        key = self.field.progress(state)
        if key not in self._known:
            means: Means = defaultdict(float)
            exploding = state.rules.options.exploding_sixes
            enough, fours = self._enough_hits(state, god), fours_matter(state, self.field.region)
            means["dice", god, 0], means["hits", god, 0] = dice, dice * mean_hits(exploding)
            for throw in throws(dice, enough, exploding, fours):
                add(means, self._onward(run.try_step(state, throw.faces).state), throw.chance)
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
        after = state.copy()
        after.events, after.acted = [], self.acted
        run.answer(after, move)
        return after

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
        exploding = state.rules.options.exploding_sixes
        for event in state.events or ():
            if isinstance(event, Rolled):
                god = GOD_IDS.index(event.god)
                totals["dice", god, 0] += sum(
                    not adds_a_die(face, exploding) for face in event.faces
                )
                totals["hits", god, 0] += event.hits
        count_losses(state, totals)
        add(totals, field.final_count(state))
    return defaultdict(float, {key: total / samples for key, total in totals.items()})
