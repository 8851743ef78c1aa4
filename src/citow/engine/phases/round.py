"""A round: the six phases in order."""

from collections.abc import Callable
from typing import Final

from citow.content.ids import PHASES
from citow.engine.constants import Region
from citow.engine.events import PhaseBegan, RoundBegan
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
_REGIONAL_STEPS: Final[dict[str, Callable[[State, tuple[Region, ...]], list[Step]]]] = {
    "battle": battle.steps,
    "corruption": corruption.steps,
    "end": end.steps,
}


class BeginPhase(Step):
    id = "begin-phase"

    def __init__(self, phase: str) -> None:
        self.phase: Final = phase

    def run(self, state: State) -> None:
        _begin(state, self.phase)
        state.push_all(PHASE_STEPS[self.phase](state))


class BeginPhaseIn(Step):
    """The battle, corruption or end phase in one region alone. It has no id: it is never saved."""

    def __init__(self, phase: str, region: Region) -> None:
        self.phase: Final = phase
        self.region: Final = region

    def run(self, state: State) -> None:
        _begin(state, self.phase)
        state.push_all(_REGIONAL_STEPS[self.phase](state, (self.region,)))


def _begin(state: State, phase: str) -> None:
    state.phase, state.this_phase, state.corruption_step = phase, {}, False
    if state.events is not None:
        state.emit(PhaseBegan(phase))


_PHASES: Final[list[Step]] = [BeginPhase(phase) for phase in PHASES]


class BeginRound(Step):
    """Always at the bottom of a running game's stack."""

    id = "begin-round"

    def run(self, state: State) -> None:
        state.round += 1
        state.emit(RoundBegan(state.round))
        state.push_all([*_PHASES, self])
