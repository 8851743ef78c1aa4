"""Turning the threat dials and taking their rewards (E5)."""

from typing import Final

from citow.content.ids import TOKENS
from citow.content.model import DialStep
from citow.engine import moves
from citow.engine.hands import draw
from citow.engine.moves import Move
from citow.engine.names import NO_TOKEN, God
from citow.engine.questions import PlaceToken, RemoveCorruption, RemoveToken
from citow.engine.standings import dial_won, leaders, score, threat
from citow.engine.state import State
from citow.engine.steps import Question, Step


def turns_due(state: State, god: God) -> int:
    """One step for any counter, and a second for the sole holder of the most."""
    if not state.counters[god]:
        return 0
    return 2 if leaders(state.rules.gods, state.counters) == [god] else 1


class TurnDials(Step):
    id = "turn-dials"

    def run(self, state: State) -> None:
        gods = state.rules.gods
        state.push(*[TurnDial(god) for god in gods for _ in range(turns_due(state, god))])


class TurnDial(Step):
    id = "turn-dial"

    def __init__(self, god: God) -> None:
        self.god: Final = god

    def run(self, state: State) -> None:
        god = self.god
        if dial_won(state, god):
            return
        state.dial[god] += 1
        step = state.rules.sheets[god].dial[state.dial[god]]
        now = (threat(state, god),)
        state.emit("dial", god, amount=state.dial[god], values=now, detail=step.reward or "")
        _reward(state, god, step)


def _reward(state: State, god: God, step: DialStep) -> None:
    token = NO_TOKEN if step.token is None else TOKENS.index(step.token)
    if step.reward == "vp":
        score(state, god, step.amount, "dial")
    elif step.reward == "draw":
        draw(state, god, step.amount)
    elif step.reward == "upgrade":
        state.push(*[ChooseUpgrade(god)] * step.amount)
    elif step.reward == "place-tokens":
        state.push(PlaceToken(god, step.amount, "", token))
    elif step.reward == "remove-tokens":
        state.push(RemoveToken(god, step.amount, "", token))
    elif step.reward == "remove-corruption":
        state.push(RemoveCorruption(god, step.amount, ""))


class ChooseUpgrade(Question):
    id = "choose-upgrade"

    def moves(self, state: State) -> list[Move]:
        return [
            moves.about_card("upgrade", card)
            for card in state.rules.upgrade_choices[self.god]
            if card not in state.upgrades[self.god]
        ]

    def answer(self, state: State, move: Move) -> None:
        state.upgrades[self.god] += (move.card,)
        state.refresh_standing()
        state.emit("upgrade", self.god, cards=(move.card,))
