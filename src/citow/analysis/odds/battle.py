"""One region's battle set apart from the game, what is assumed in it, and what is counted."""

from collections import defaultdict
from collections.abc import Hashable
from math import sqrt
from typing import Final, NamedTuple

from citow.content.ids import GODS
from citow.engine import run
from citow.engine.constants import ALL_REGIONS, GOD_COUNT, NOBODY, God, Region
from citow.engine.events import Killed
from citow.engine.moves import DONE, Move
from citow.engine.phases.hits import hits_needed
from citow.engine.standings import chooser
from citow.engine.state import KILLS, State

# Means over all the ways that a battle can go, by (fact, god, number). For the facts "kills" and
# "peasants" that is the chance of exactly that number. The other facts have the number 0.
Means = defaultdict[tuple[str, God, int], float]

_Z_95: Final = 1.96


def add(total: Means, part: Means, weight: float = 1.0) -> None:
    for key, mean in part.items():
        total[key] += mean * weight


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
    samples: int  # 0 if every roll was weighed
    seed: int
    cards: tuple[str, ...]  # those that made a difference

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def margin(self) -> float:
        """Of each chance, 19 times in 20. It is widest for a chance of one half."""
        return 0.0 if self.exact else _Z_95 * sqrt(0.25 / self.samples)


def side_of(means: Means, god: God) -> Side:
    def chances(fact: str) -> tuple[float, ...]:
        most = max(key[2] for key in means if key[:2] == (fact, god))
        return tuple(means.get((fact, god, number), 0.0) for number in range(most + 1))

    dice, hits, losses = (means.get((fact, god, 0), 0.0) for fact in ("dice", "hits", "losses"))
    return Side(god, dice, hits, losses, chances("kills"), chances("peasants"))


class Field:
    """Fields are equal if their battles are bound to go alike, so that odds can be cached."""

    def __init__(self, game: State, region: Region) -> None:
        self.region = region
        self._state = state = game.copy()
        living = tuple(one for one in game.figures[region] if not one.slain)
        state.figures = [living if at == region else () for at in ALL_REGIONS]
        state.this_round = {key: n for key, n in game.this_round.items() if key[0] != KILLS}
        state.peasants, state.this_phase = [0] * GOD_COUNT, {}
        run.only_battle(state, region)

        has_begun = game.phase == "battle"

        self.gods = state.rules.gods
        self.present = {god for one in living for god in (one.god, one.owner)}
        # Only these can bring figures from reserve into a battle.
        recruiters = state.effects("before_battle_phase") + state.effects("after_battle")
        self._key = (
            (state.rules, region, living, state.tokens[region], state.spaces[region]),
            (state.ruins[region], tuple(state.upgrades), state.track, chooser(state), has_begun),
            tuple(state.reserve[effect.god] for effect in recruiters if effect.god != NOBODY),
        )

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Field) and self._key == other._key

    def start(self, acted: set[str]) -> State:
        """A state with the battle on its stack. The cards that act are added to `acted`."""
        state = self._state.copy()
        state.events, state.acted = [], acted
        return state

    def progress(self, state: State) -> Hashable:
        """All that the rest of the battle, and its count of kills, can depend on."""
        region, battle = self.region, state.battle
        board = state.figures[region], tuple(state.peasants), tuple(state.reserve)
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


def count_losses(state: State, means: Means) -> None:
    """Uses up the state's events. A controlled figure is its owner's loss."""
    for event in state.events or ():
        if isinstance(event, Killed):
            means["losses", GODS.index(event.figure.split()[0]), 0] += 1
    state.events = []
