"""The `normal` bot: it tries each move and takes the best forecast for the end of the round."""

from random import Random
from typing import Final

from citow.bots.base import Bot
from citow.bots.evaluation import Evaluator
from citow.bots.lookahead import Lookahead, Trial
from citow.bots.region_rollout import AVERAGE_DICE
from citow.engine import run
from citow.engine.constants import NOWHERE, God, Kind, Region
from citow.engine.figures import Figure
from citow.engine.hands import add_to_hand
from citow.engine.moves import DONE, PASS, Move
from citow.engine.phases.draw import full_power
from citow.engine.pieces import lift
from citow.engine.state import State
from citow.engine.view import View

# How many places an upgraded figure is tried from, for each region that it could go to.
SPECIAL_SOURCES: Final = 3
# A move must gain this much to be worth making at all.
LEAST_GAIN: Final = 0.02
# A card that promises less than this is exchanged, where that is free.
WEAK_CARD: Final = 0.8


class NormalBot(Bot):
    def __init__(self, seed: int | None, evaluator: Evaluator | None = None) -> None:
        super().__init__(seed)
        self._evaluator: Final = evaluator or Evaluator()
        self._round = 0

    def choose(self, view: View) -> Move:
        if view.state.round != self._round:
            self._round = view.state.round
            self._evaluator.forecaster.forget()
        return _greedy_move(view, self._evaluator, self.random)


def _greedy_move(view: View, evaluator: Evaluator, random: Random) -> Move:
    state = view.sample(random.getrandbits(32))
    state.chance.script = AVERAGE_DICE
    look = Lookahead(evaluator, view.god, random.getrandbits(16))
    # The first of equal moves is taken.
    options = list(view.moves)
    random.shuffle(options)
    if run.point(state) == run.TURN:
        return _take_turn(look, state, options)
    kind = "" if view.prompt is None else view.prompt.kind
    # A discard that a card only offers is the price of something, and is weighed like any pick.
    if kind == "may-discard" or (kind == "discard" and DONE not in options):
        return _discard(look, state, options)
    if takes := [move for move in options if move.verb == "take"]:
        return max(takes, key=lambda move: _card_worth(look, state, move.card))
    values = [look.pick_value(state, move, len(state.figures)) for move in options]
    return options[values.index(max(values))]


def _take_turn(look: Lookahead, state: State, options: list[Move]) -> Move:
    god, power = look.god, state.power[look.god]
    waiting = look.evaluator.value(state, god)
    trials = [look.follow(state, move) for move in _candidates(look, state, options, waiting)]
    trials.sort(key=lambda trial: -trial.value)
    for trial in trials:
        # Unspent power is lost, so a move is worth making if it would be at no cost.
        if look.evaluator.value(_refunded(trial, god, power), god) <= waiting + LEAST_GAIN:
            continue
        if not trial.state.power[god]:
            # A god with no power left is skipped (U2), so what is free has to come first.
            for free in trials:
                if free.state.power[god] >= power and free.value > waiting + LEAST_GAIN:
                    return free.move
        return trial.move
    return PASS


def _refunded(trial: Trial, god: God, power: int) -> State:
    state = trial.state.copy()
    state.power[god] = max(power, state.power[god])
    return state


def _special_kinds(state: State, god: God) -> list[Kind]:
    """Its figures for which an upgrade makes it matter in other ways where they come from."""
    upgrades = state.effects("discounts") + state.effects("on_summon")
    return [effect.kind for effect in upgrades if effect.god == god and effect.is_upgrade]


def _candidates(look: Lookahead, state: State, options: list[Move], waiting: float) -> list[Move]:
    """Each card in each region, and each kind of figure there from where it is least missed."""
    found = [move for move in options if move.verb == "play"]
    special = _special_kinds(state, look.god)
    without: dict[tuple[Figure, Region], float] = {}
    sources: dict[tuple[Kind, Region], list[Move]] = {}
    for move in options:
        if move.verb == "summon":
            sources.setdefault((move.piece.kind, move.region), []).append(move)
            if move.origin == NOWHERE:
                without[move.piece, NOWHERE] = waiting
            elif (move.piece, move.origin) not in without:
                thinned = state.copy()
                lift(thinned, move.piece, move.origin)
                without[move.piece, move.origin] = look.evaluator.value(thinned, look.god)
    for (kind, _), alike in sources.items():
        alike.sort(key=lambda move: -without[move.piece, move.origin])
        found += alike[: SPECIAL_SOURCES if kind in special else 1]
    return found


def _discard(look: Lookahead, state: State, options: list[Move]) -> Move:
    cards = [move for move in options if move is not DONE]
    worths = [_card_worth(look, state, move.card) for move in cards]
    if len(cards) < len(options) and min(worths) >= WEAK_CARD:
        return DONE
    return cards[worths.index(min(worths))]


def _card_worth(look: Lookahead, state: State, card: str) -> float:
    """What the card's best play would gain on this board, in a summoning phase."""
    god, state = look.god, state.copy()
    if state.phase != "summoning":
        for one in state.rules.gods:
            state.power[one] = full_power(state, one)
    state.phase = "summoning"
    run.give_turn(state, god)
    state.power[god] = max(state.power[god], state.rules.chaos[card].cost)
    if card not in state.hands[god]:
        add_to_hand(state, god, (card,))
    before = look.evaluator.value(state, god)
    plays = [look.follow(state, move).value for move in run.moves(state) if move.card == card]
    return max(plays, default=before) - before
