"""How each god earns its dial counters (T1 to T5)."""

from citow.engine.board import is_populous, magic_symbols
from citow.engine.constants import WARPSTONE, God, Region
from citow.engine.effect import Shortfall
from citow.engine.effects.named import Named
from citow.engine.figures import Figure
from citow.engine.phases.corruption import dominates
from citow.engine.standings import meet_dial_condition
from citow.engine.state import PLACED, PLACED_IN_STEP, State
from citow.engine.steps import Step


class DialCondition(Named):
    fits = "god"


class CounterForKill(DialCondition):
    """Kill an enemy figure in a battle."""

    name = "counter-for-kill"
    uses = ("on_kill",)

    def on_kill(
        self, state: State, killer: God, figure: Figure, region: Region, work: list[Step]
    ) -> None:
        if killer == self.god and state.battle is not None:
            meet_dial_condition(state, killer, region)


class CorruptionCondition(DialCondition):
    uses = ("on_corruption",)

    def placed(self, state: State, region: Region) -> int:
        return state.this_phase.get((PLACED, self.god, region), 0)

    def suits(self, state: State, region: Region) -> bool:
        raise NotImplementedError

    def shortfall(self, state: State, region: Region) -> Shortfall | None:
        return Shortfall(self.amount) if self.suits(state, region) else None

    def on_corruption(self, state: State, god: God, region: Region) -> None:
        enough = god == self.god and self.placed(state, region) >= self.amount
        if enough and self.suits(state, region):
            meet_dial_condition(state, god, region)


class CounterForPopulous(CorruptionCondition):
    """In a single phase, add `amount` corruption to one populous region."""

    name = "counter-for-populous"
    takes = ("amount",)

    def suits(self, state: State, region: Region) -> bool:
        return is_populous(state, region)


class CounterForMagic(CorruptionCondition):
    """Place `amount` corruption within one phase where Warpstones and symbols total `threshold`."""

    name = "counter-for-magic"
    takes = ("amount", "threshold")

    def suits(self, state: State, region: Region) -> bool:
        return self._magic_lacking(state, region) == 0

    def shortfall(self, state: State, region: Region) -> Shortfall | None:
        return Shortfall(self.amount, self._magic_lacking(state, region))

    def _magic_lacking(self, state: State, region: Region) -> int:
        magic = state.tokens[region][WARPSTONE] + magic_symbols(state, region)
        return max(0, self.threshold - magic)


class CounterForTokens(CorruptionCondition):
    """Place `amount` corruption in the corruption step where one of `tokens` is."""

    name = "counter-for-tokens"
    takes = ("amount", "tokens")

    def placed(self, state: State, region: Region) -> int:
        return state.this_phase.get((PLACED_IN_STEP, self.god, region), 0)

    def suits(self, state: State, region: Region) -> bool:
        return any(state.tokens[region][token] for token in self.tokens)


class CounterForTokenRegion(DialCondition):
    """Dominate a region that holds a `token`."""

    name = "counter-for-token-region"
    uses = ("after_domination",)
    takes = ("token",)

    def shortfall(self, state: State, region: Region) -> Shortfall | None:
        return Shortfall(domination=True) if state.tokens[region][self.token] else None

    def fire(self, state: State, moment: str, region: Region) -> None:
        if dominates(state, self.god, region) and state.tokens[region][self.token]:
            meet_dial_condition(state, self.god, region)
