"""One region's battle set apart from the game, and what is assumed and counted in it."""

from collections import defaultdict
from collections.abc import Hashable

from citow.content.ids import GODS
from citow.engine import flow
from citow.engine.hits import AssignHits, hits_to_kill
from citow.engine.moves import DONE, Move
from citow.engine.names import ALL_REGIONS, GOD_COUNT, NOBODY, Region
from citow.engine.phases.battle import Fight
from citow.engine.standings import chooser
from citow.engine.state import KILLS, State
from citow.engine.steps import due
from citow.positions.odds.outcome import Means


class Field:
    """Fields are equal if their battles are bound to go alike, so that odds can be cached."""

    def __init__(self, game: State, region: Region) -> None:
        self.region = region
        self._state = state = game.copy()
        living = tuple(one for one in game.figures[region] if not one.slain)
        state.figures = [living if at == region else () for at in ALL_REGIONS]
        state.this_round = {key: n for key, n in game.this_round.items() if key[0] != KILLS}
        state.peasants, state.this_phase = [0] * GOD_COUNT, {}
        state.phase, state.battle, state.stack, state.moves = "battle", None, [], ()
        opening = [] if game.phase == "battle" else due(state, "before_battle_phase")
        state.push(*opening, Fight(region), *due(state, "after_first_battle", region))
        self.gods = state.rules.gods
        self.present = {god for one in living for god in (one.god, one.owner)}
        # Only these can bring figures from reserve into a battle.
        recruiters = state.effects("before_battle_phase") + state.effects("after_battle")
        self._key = (
            (state.rules, region, living, state.tokens[region], state.spaces[region]),
            (state.ruins[region], tuple(state.upgrades), state.track, chooser(state), len(opening)),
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
        work = tuple(step.id for step in state.stack), getattr(state.stack[-1], "god", NOBODY)
        kills = tuple(state.this_round.get((KILLS, god, region), 0) for god in self.gods)
        if battle is None:
            return board, work, kills
        dice = tuple(battle.rolled), tuple(battle.hits), tuple(battle.fours)
        deaths = frozenset(battle.parting.items()), frozenset(battle.kills)
        return board, work, kills, battle.fighters, dice, deaths

    def assumed_moves(self, state: State) -> list[Move]:
        """The cheapest figure, and Peasants last. An offer is taken. Any of these is as likely."""
        asked = flow.question(state)
        if not isinstance(asked, AssignHits):
            return [move for move in state.moves if move is not DONE]
        costs = {
            move: hits_to_kill(state, asked.attacker, move.figure, self.region)
            for move in state.moves
            if move.figure is not None
        }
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
        if event.kind == "kill" and event.figure:
            means["losses", GODS.index(event.figure.split()[0]), 0] += 1
    state.events = []
