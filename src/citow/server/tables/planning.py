"""The table as a player's queued turns would leave it, if no rival did anything meanwhile.

It is made from the player's view alone, and the engine says what is legal in it.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from citow.content.ids import GODS
from citow.engine import run
from citow.engine.constants import God
from citow.engine.events import SawDrawnCards
from citow.engine.moves import Move
from citow.engine.state import State
from citow.engine.statements import Prompt
from citow.engine.steps import Question
from citow.engine.view import View
from citow.server.orders import QueuedTurn


@dataclass(frozen=True)
class Plan:
    # Its moves are what can be queued next: a turn, or an answer to the last turn's question.
    view: View
    public: View
    # By a turn's number, how many of its moves could be made as things stand.
    legal: dict[int, int]

    @property
    def is_mid_turn(self) -> bool:
        return bool(self.view.moves) and not is_turn(self.view.state)


def is_turn(state: State) -> bool:
    return run.point(state) == run.TURN


def question_of(prompt: Prompt) -> str:
    """Tells the questions of one turn apart, since the engine may leave some of them out."""
    return f"{prompt.kind} {prompt.source} {prompt.detail} {prompt.values}"


@lru_cache(maxsize=256)
def plan(view: View, turns: tuple[QueuedTurn, ...]) -> Plan:
    god, state = view.god, run.with_dice(view.sample(0))
    legal, is_asked = {}, False
    for turn in turns:
        _offer_turn(state, god)
        legal[turn.number] = _play_turn(state, god, turn)
        is_asked = bool(legal[turn.number] and state.moves)
    if not is_asked:
        _offer_turn(state, god)
    return Plan(View(state, god), View.of(state, None), legal)


def _offer_turn(state: State, god: God) -> None:
    state.moves = run.NO_MOVES
    if state.phase == "summoning" and state.power[god]:
        run.give_turn(state, god)
        legal = run.moves(state)
        # The engine makes a forced pass by itself.
        state.moves = tuple(legal) if len(legal) > 1 else run.NO_MOVES


def _play_turn(state: State, god: God, turn: QueuedTurn) -> int:
    """Returns how many of its moves were legal."""
    queued = (turn.move, *turn.answers)
    for made, one in enumerate(queued):
        if (move := run.find_move(state, one.text)) is None:
            return made
        _play(state, god, move)
    return len(queued)


def _play(state: State, god: God, move: Move) -> None:
    """Rivals' questions are left out. So are the player's own, once made-up cards or dice have
    shown: those are asked when the time comes."""

    def forced(_state: State, asked: Question, legal: list[Move]) -> Move | None:
        return legal[0] if asked.god == god else None

    state.events = []
    run.answer(state, move)
    run.until(state, run.BETWEEN_TURNS, forced, asking=god)
    for event in state.events or ():
        if event.reveals_to(GODS[god]):
            state.moves = run.NO_MOVES
        if isinstance(event, SawDrawnCards) and event.god == GODS[god]:
            known = Counter(state.hands[god]) - Counter(event.cards)
            state.hands[god] = tuple(sorted(known.elements()))
