"""Phase 2: cards are drawn and power returns."""

from citow.engine import hooks
from citow.engine.constants import MAX_POWER, NOWHERE, God
from citow.engine.events import PowerRestored
from citow.engine.hands import draw
from citow.engine.questions import Discard
from citow.engine.state import State
from citow.engine.steps import GodStep, Step


def steps(state: State) -> list[Step]:
    work: list[Step] = []
    for god in state.rules.gods:
        if discards := state.rules.draws[god].discard:
            work.append(Discard(god, discards, "", optional=True))
        work.append(DrawCards(god))
    return [*work, RestorePower()]


def draw_for_the_round(state: State, god: God) -> None:
    """D1."""
    rule = state.rules.draws[god]
    amount = rule.cards - (len(state.hands[god]) if rule.refill else 0)
    for effect in state.using(hooks.EXTRA_CARDS):
        amount += state.modifier(effect, "draw", god, NOWHERE, effect.extra(state, god, NOWHERE))
    draw(state, god, amount)


class DrawCards(GodStep):
    id = "draw-cards"

    def run(self, state: State) -> None:
        draw_for_the_round(state, self.god)


def full_power(state: State, god: God) -> int:
    """D2."""
    power = state.rules.powers[god]
    for effect in state.using(hooks.EXTRA_POWER):
        power += state.modifier(effect, "power", god, NOWHERE, effect.extra(state, god, NOWHERE))
    return max(0, min(power, MAX_POWER))


class RestorePower(Step):
    id = "restore-power"

    def run(self, state: State) -> None:
        for god in state.rules.gods:
            state.power[god] = full_power(state, god)
            if state.events is not None:
                state.emit(PowerRestored(god, state.power[god]))
