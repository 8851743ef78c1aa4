"""The odds of a battle, found by letting the engine fight it; see docs/referee.md.

They are exact where every result of every roll can be played out, and are sampled elsewhere.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from math import isclose, sqrt
from typing import Final, NamedTuple

from citow.content.ids import GODS, spelling
from citow.engine import run
from citow.engine.chance import Chance, adds_a_die, mean_hits, throws
from citow.engine.constants import ALL_REGIONS, GOD_COUNT, GOD_IDS, NOBODY, PEASANT, God, Region
from citow.engine.events import Killed, Rolled
from citow.engine.moves import DONE, Move
from citow.engine.phases.hits import fours_matter, hits_needed, hits_to_kill
from citow.engine.save.write import save_table
from citow.engine.standings import chooser
from citow.engine.state import KILLS, State

# Means over all the ways that a battle can go, by (fact, god, number). For the facts "kills" and
# "peasants" that is the chance of exactly that number. The other facts have the number 0.
Means = defaultdict[tuple[str, God, int], float]

_Z_95: Final = 1.96
_MOST_DICE: Final = 40  # in a roll that is enumerated
_BATTLE_HOOKS: Final = (
    "before_battle_phase", "bans_battle", "extra_early_dice", "after_early_dice", "strikes_first",
    "extra_dice", "extra_attack", "dice_allowed", "extra_defence", "bans_hits", "ignores_fours",
    "on_kill", "after_battle", "after_first_battle",
)  # fmt: skip


class Side(NamedTuple):
    """One god's prospects. `kills` and `peasants` hold the chance of each number, from 0."""

    god: God
    dice: float  # before any six adds one
    hits: float
    losses: float
    kills: tuple[float, ...]
    peasants: tuple[float, ...]

    @property
    def any_kill(self) -> float:
        return sum(self.kills[1:])

    @property
    def mean_kills(self) -> float:
        return sum(number * chance for number, chance in enumerate(self.kills))


class Odds(NamedTuple):
    region: Region
    sides: tuple[Side, ...]
    choices: bool  # whether other choices than the assumed ones could give other odds
    samples: int  # 0 if every roll was enumerated
    seed: int
    cards: tuple[str, ...]  # those that made a difference

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def margin(self) -> float:
        """Of each chance, 19 times in 20. It is widest for a chance of one half."""
        return 0.0 if self.exact else _Z_95 * sqrt(0.25 / self.samples)


class Effort(NamedTuple):
    """The most work for one region."""

    branches: int
    samples: int
    assumes_choices: bool = False


# Few samples would be rough, so the quick form enumerates the assumed choices wherever it can.
QUICK: Final = Effort(branches=250, samples=150, assumes_choices=True)
THOROUGH: Final = Effort(branches=20_000, samples=5000)


def battle_odds(state: State, region: Region, quick: bool = False) -> Odds | None:
    """The region's battle, fought afresh as things stand. None if no die would be rolled."""
    return _odds(IsolatedBattle(state, region), QUICK if quick else THOROUGH, 0)


def all_odds(state: State, effort: Effort = THOROUGH, seed: int = 0) -> list[Odds]:
    found = (_odds(IsolatedBattle(state, region), effort, seed) for region in ALL_REGIONS)
    return [odds for odds in found if odds]


@lru_cache(maxsize=4096)
def _odds(battle: "IsolatedBattle", effort: Effort, seed: int) -> Odds | None:
    enumeration = Enumeration(battle, effort.branches, effort.assumes_choices)
    try:
        means, samples, choices = enumeration.means(), 0, enumeration.choices
    except NotEnumerableError:
        # A battle too big to enumerate is taken to have choices in it.
        samples, choices = effort.samples, True
        means = _sample(battle, samples, seed, enumeration.acted)
    rolling = {god for fact, god, _ in means if fact == "dice"}
    if not rolling:
        return None
    sides = [_side(means, god) for god in battle.gods if god in rolling | battle.present]
    cards = tuple(sorted(enumeration.acted, key=spelling))
    return Odds(battle.region, tuple(sides), choices, samples, seed, cards)


def _side(means: Means, god: God) -> Side:
    def chances(fact: str) -> tuple[float, ...]:
        most = max(key[2] for key in means if key[:2] == (fact, god))
        return tuple(means.get((fact, god, number), 0.0) for number in range(most + 1))

    dice, hits, losses = (means.get((fact, god, 0), 0.0) for fact in ("dice", "hits", "losses"))
    return Side(god, dice, hits, losses, chances("kills"), chances("peasants"))


class IsolatedBattle:
    """One region's battle, apart from the game. Two that must go alike are equal, for caching."""

    def __init__(self, game: State, region: Region) -> None:
        self.region = region
        self._state = state = game.copy()
        living = tuple(one for one in game.figures[region] if not one.slain)
        effects = [one for hook in _BATTLE_HOOKS for one in game.effects(hook, region)]
        # Some of an owner's cards need the whole table, and too much of it to enumerate.
        self.looks_afar = any(one.looks_afar for one in effects)
        others = game.figures if self.looks_afar else [()] * len(ALL_REGIONS)
        state.figures = [living if at == region else others[at] for at in ALL_REGIONS]
        state.this_round = {key: n for key, n in game.this_round.items() if key[0] != KILLS}
        state.peasants, state.this_phase = [0] * GOD_COUNT, {}
        run.only_battle(state, region)

        has_begun = game.phase == "battle"

        self.gods = state.rules.gods
        self.present = {god for one in living for god in (one.god, one.owner)}
        # Only these can bring figures from reserve into a battle.
        hooks = ("before_battle_phase", "after_battle")
        recruiting = [one for hook in hooks for one in state.effects(hook, region)]
        self._key = (
            (state.rules, region, living, state.tokens[region], state.spaces[region]),
            (state.ruins[region], tuple(state.upgrades), state.track, chooser(state), has_begun),
            tuple(state.reserve[effect.god] for effect in recruiting if effect.god != NOBODY),
            repr((save_table(state), state.this_round)) if self.looks_afar else "",
        )

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IsolatedBattle) and self._key == other._key

    def start(self, acted: set[str]) -> State:
        """A state with the battle on its stack. The cards that act are added to `acted`."""
        state = self._state.copy()
        state.events, state.acted = [], acted
        return state

    def memo_key(self, state: State) -> Hashable:
        """All that the rest of the battle, and its count of kills, can depend on."""
        region, battle = self.region, state.battle
        board = (
            state.figures[region],
            state.tokens[region],
            tuple(state.peasants),
            tuple(state.reserve),
        )
        work = run.pending(state)
        kills = tuple(state.this_round.get((KILLS, god, region), 0) for god in self.gods)
        if battle is None:
            return board, work, kills
        dice = tuple(battle.rolled), tuple(battle.hits), tuple(battle.fours)
        deaths = frozenset(battle.parting.items()), frozenset(battle.kills)
        return board, work, kills, battle.fighters, dice, deaths

    def assumed_moves(self, state: State) -> list[Move]:
        """The cheapest figure, and Peasants last. An offer is taken. Any of these is as likely."""
        if state.moves[0].verb != "kill":
            return [move for move in state.moves if move is not DONE]
        costs = {move: hits_needed(state, move) for move in state.moves if move.figure is not None}
        return [move for move, cost in costs.items() if cost == min(costs.values())]

    def final_count(self, state: State) -> Means:
        means: Means = defaultdict(float)
        for god in self.gods:
            means["kills", god, state.this_round.get((KILLS, god, self.region), 0)] = 1.0
            means["peasants", god, state.peasants[god]] = 1.0
        return means


def _count_losses(state: State, means: Means) -> None:
    """Uses up the state's events. A controlled figure is its owner's loss."""
    for event in state.events or ():
        if isinstance(event, Killed):
            means["losses", GODS.index(event.figure.split()[0]), 0] += 1
    state.events = []


class NotEnumerableError(Exception):
    """The battle has too many ways to go, or a choice changes its odds."""


class Enumeration:
    """Plays out every result of every roll.

    With `assuming`, choices are made the assumed way. Without, they must make no difference.
    """

    def __init__(self, battle: IsolatedBattle, most_branches: int, assuming: bool) -> None:
        self.battle, self.assuming = battle, assuming
        self.acted: set[str] = set()
        self.choices = False
        self._branches_left = most_branches
        self._known: dict[Hashable, Means] = {}

    def means(self) -> Means:
        if self.battle.looks_afar:
            raise NotEnumerableError
        return self._means_from(self.battle.start(self.acted))

    def _means_from(self, state: State) -> Means:
        """The means of all that is still to happen, and of the events not yet counted."""
        self._branches_left -= 1
        if self._branches_left < 0:
            raise NotEnumerableError
        means: Means = defaultdict(float)
        while run.point(state) != run.END and not state.moves:
            _count_losses(state, means)
            if run.question(state):
                run.step(state)
                continue
            trial = run.try_step(state)
            if trial.roll:
                _add(means, self._after_roll(state, GOD_IDS.index(trial.roll.god), trial.missing))
                return means
            state = trial.state
        _count_losses(state, means)
        _add(means, self._after_choice(state) if state.moves else self.battle.final_count(state))
        return means

    def _after_roll(self, state: State, god: God, dice: int) -> Means:
        if dice > _MOST_DICE:
            raise NotEnumerableError
        key = self.battle.memo_key(state)
        if key not in self._known:
            means: Means = defaultdict(float)
            exploding = state.rules.exploding_sixes
            enough, fours = self._enough_hits(state, god), fours_matter(state, self.battle.region)
            means["dice", god, 0], means["hits", god, 0] = dice, dice * mean_hits(exploding)
            for throw in throws(dice, enough, exploding, fours):
                _add(means, self._means_from(run.try_step(state, throw.faces).state), throw.chance)
            self._known[key] = means
        return self._known[key]

    def _after_choice(self, state: State) -> Means:
        key = self.battle.memo_key(state)
        if key not in self._known:
            moves = self.battle.assumed_moves(state) if self.assuming else state.moves
            each = [self._means_from(self._answered(state, move)) for move in moves]
            if len(moves) < len(state.moves) or not all(_alike(each[0], one) for one in each[1:]):
                self.choices = True
                if not self.assuming:
                    raise NotEnumerableError
            means: Means = defaultdict(float)
            for one in each:
                _add(means, one, 1 / len(each))
            self._known[key] = means
        return self._known[key]

    def _answered(self, state: State, move: Move) -> State:
        after = state.copy()
        after.events, after.acted = [], self.acted
        run.answer(after, move)
        return after

    def _enough_hits(self, state: State, god: God) -> int:
        """So many kill all that the god could ever strike here, whoever controls it by then."""
        region, scratch = self.battle.region, state.copy()
        enemies = [one for one in state.figures[region] if not one.god == one.owner == god]
        needed = sum(
            max(hits_to_kill(scratch, god, each, region) for each in (one, one.freed()))
            for one in enemies
            if not one.slain
        )
        return max(1, needed + (0 if god == NOBODY else state.tokens[region][PEASANT]))


def _alike(first: Means, second: Means) -> bool:
    return all(
        isclose(first.get(key, 0.0), second.get(key, 0.0), abs_tol=1e-12)
        for key in first.keys() | second.keys()
    )


def _sample(battle: IsolatedBattle, samples: int, seed: int, acted: set[str]) -> Means:
    totals: Means = defaultdict(float)
    chance = Chance.seeded(seed)
    for _ in range(samples):
        state = battle.start(acted)
        state.chance = chance
        run.advance(state)
        while state.moves:
            moves = battle.assumed_moves(state)
            run.play(state, moves[chance.number() % len(moves)])
        exploding = state.rules.exploding_sixes
        for event in state.events or ():
            if isinstance(event, Rolled) and event.timing != "card":
                god = GOD_IDS.index(event.god)
                totals["dice", god, 0] += sum(
                    not adds_a_die(face, exploding) for face in event.faces
                )
                totals["hits", god, 0] += event.hits
        _count_losses(state, totals)
        _add(totals, battle.final_count(state))
    return defaultdict(float, {key: total / samples for key, total in totals.items()})


def _add(total: Means, part: Means, weight: float = 1.0) -> None:
    for key, mean in part.items():
        total[key] += mean * weight
