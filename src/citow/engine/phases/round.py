"""A round: the six phases in order."""

from collections.abc import Callable
from typing import Final

from citow.content.ids import PHASES
from citow.engine.phases import battle, corruption, end, old_world, summoning
from citow.engine.phases import draw as draw_phase
from citow.engine.state import State
from citow.engine.steps import Step

PHASE_STEPS: Final[dict[str, Callable[[State], list[Step]]]] = {
    "old-world": old_world.steps,
    "draw": draw_phase.steps,
    "summoning": summoning.steps,
    "battle": battle.steps,
    "corruption": corruption.steps,
    "end": end.steps,
}


class BeginPhase(Step):
    id = "begin-phase"

    def __init__(self, phase: str) -> None:
        self.phase: Final = phase

    def run(self, state: State) -> None:
        state.phase, state.this_phase, state.corruption_step = self.phase, {}, False
        state.emit("phase", detail=self.phase)
        state.push_all(PHASE_STEPS[self.phase](state))


_PHASES: Final[list[Step]] = [BeginPhase(phase) for phase in PHASES]


class BeginRound(Step):
    """Always at the bottom of a running game's stack."""

    id = "begin-round"

    def run(self, state: State) -> None:
        state.round += 1
        state.emit("round", amount=state.round)
        state.push_all([*_PHASES, self])
