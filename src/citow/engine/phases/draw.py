"""Phase 2: cards are drawn and power returns."""

from typing import Final

from citow.engine import hooks
from citow.engine.constants import MAX_POWER, NOWHERE, God
from citow.engine.hands import draw
from citow.engine.questions import Discard
from citow.engine.state import State
from citow.engine.steps import Step


def steps(state: State) -> list[Step]:
    work: list[Step] = []
    for god in state.rules.gods:
        if discards := state.rules.draws[god].discard:
            work.append(Discard(god, discards, "", optional=True))
        work.append(DrawCards(god))
    return [*work, RestorePower()]


class DrawCards(Step):
    """D1."""

    id = "draw-cards"

    def __init__(self, god: God) -> None:
        self.god: Final = god

    def run(self, state: State) -> None:
        rule = state.rules.draws[self.god]
        amount = rule.cards - (len(state.hands[self.god]) if rule.refill else 0)
        for effect in state.using(hooks.EXTRA_CARDS):
            extra = effect.extra_cards(state, self.god)
            amount += state.modifier(effect, "draw", self.god, NOWHERE, extra)
        draw(state, self.god, amount)


def full_power(state: State, god: God) -> int:
    """D2."""
    power = state.rules.powers[god]
    for effect in state.using(hooks.EXTRA_POWER):
        power += state.modifier(effect, "power", god, NOWHERE, effect.extra_power(state, god))
    return min(power, MAX_POWER)


class RestorePower(Step):
    id = "restore-power"

    def run(self, state: State) -> None:
        for god in state.rules.gods:
            state.power[god] = full_power(state, god)
            state.emit("power", god, amount=state.power[god])
