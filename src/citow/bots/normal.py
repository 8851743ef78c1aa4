"""The `normal` bot: it tries each move and takes the best forecast for the end of the round."""

from typing import Final

from citow.bots.base import Bot
from citow.bots.evaluation import Evaluator
from citow.bots.lookahead import Lookahead, Trial
from citow.bots.luck import AVERAGE_DICE
from citow.engine.figures import Figure
from citow.engine.flow import question
from citow.engine.hands import add_to_hand
from citow.engine.moves import DONE, PASS, Move
from citow.engine.names import ALL_KINDS, NOWHERE, Region
from citow.engine.phases.draw import full_power
from citow.engine.phases.summoning import Turn
from citow.engine.pieces import lift
from citow.engine.questions import Discard
from citow.engine.state import State
from citow.engine.view import View

# Of each kind of figure on the board, only so many of the least missed are tried elsewhere.
SPARE_FIGURES: Final = 2
# A move must gain this much to be worth making at all.
SLIGHT: Final = 0.02
# A card that promises less than this is exchanged, where that is free.
DULL_CARD: Final = 0.3


class NormalBot(Bot):
    def __init__(self, seed: int | None, evaluator: Evaluator | None = None) -> None:
        super().__init__(seed)
        self._evaluator: Final = evaluator or Evaluator()
        self._round = 0

    def choose(self, view: View) -> Move:
        state = view.sample(self.random.getrandbits(32))
        state.chance.script = AVERAGE_DICE
        if state.round != self._round:
            self._round = state.round
            self._evaluator.forecaster.forget()
        look = Lookahead(self._evaluator, view.god, self.random.getrandbits(16))
        # The first of equal moves is taken.
        options = list(view.moves)
        self.random.shuffle(options)
        asked = question(state)
        if isinstance(asked, Turn):
            return _take_turn(look, state, options)
        if isinstance(asked, Discard):
            return _discard(look, state, options)
        if options[0].verb == "take":
            return max(options, key=lambda move: _card_worth(look, state, move.card))
        values = [look.glance(state, move, len(state.figures)) for move in options]
        return options[values.index(max(values))]


def _take_turn(look: Lookahead, state: State, options: list[Move]) -> Move:
    god = look.god
    passing = look.follow(state, PASS).value
    power_worth = look.evaluator.power_worth(god)
    trials = [look.follow(state, move) for move in _candidates(look, state, options)]
    # Power is lost at the end of the phase, so keeping some is no reason to make a move.
    useful = [
        one for one in trials if one.value - power_worth * one.state.power[god] > passing + SLIGHT
    ]
    if not useful:
        return PASS
    best = _best(useful)
    if not best.state.power[god]:
        # A god with no power left is skipped (U2), so what is free has to come first.
        waiting = look.evaluator.value(state, god) + SLIGHT
        power = state.power[god]
        free = [one for one in useful if one.state.power[god] >= power and one.value > waiting]
        if free:
            return _best(free).move
    return best.move


def _best(trials: list[Trial]) -> Trial:
    return max(trials, key=lambda trial: trial.value)


def _candidates(look: Lookahead, state: State, options: list[Move]) -> list[Move]:
    """All but passing, and moving the figures that are most needed where they stand."""
    without: dict[tuple[Figure, Region], float] = {}
    for move in options:
        if move.origin != NOWHERE and (move.piece, move.origin) not in without:
            thinned = state.copy()
            lift(thinned, move.piece, move.origin)
            without[move.piece, move.origin] = look.evaluator.value(thinned, look.god)
    spare: list[tuple[Figure, Region]] = []
    for kind in ALL_KINDS:
        alike = [placed for placed in without if placed[0].kind == kind]
        spare += sorted(alike, key=lambda placed: -without[placed])[:SPARE_FIGURES]
    return [
        move
        for move in options
        if move is not PASS and (move.origin == NOWHERE or (move.piece, move.origin) in spare)
    ]


def _discard(look: Lookahead, state: State, options: list[Move]) -> Move:
    cards = [move for move in options if move is not DONE]
    worths = [_card_worth(look, state, move.card) for move in cards]
    if len(cards) < len(options) and min(worths) >= DULL_CARD:
        return DONE
    return cards[worths.index(min(worths))]


def _card_worth(look: Lookahead, state: State, card: str) -> float:
    """What the card's best play would gain on this board, in a summoning phase."""
    god, turn = look.god, Turn(look.god)
    state = state.copy()
    if state.phase != "summoning":
        for one in state.rules.gods:
            state.power[one] = full_power(state, one)
    state.phase, state.stack = "summoning", [turn]
    state.power[god] = max(state.power[god], state.rules.chaos[card].cost)
    if card not in state.hands[god]:
        add_to_hand(state, god, (card,))
    before = look.evaluator.value(state, god)
    plays = [look.follow(state, move).value for move in turn.moves(state) if move.card == card]
    return max(plays, default=before) - before
