"""What an effect can be printed on."""

from typing import ClassVar

from citow.engine.effect import Effect, Holder
from citow.engine.names import NOWHERE, Region
from citow.engine.state import State, count_up
from citow.engine.steps import Ask


class Owned(Effect):
    def ask(self, state: State, region: Region, times: int = 1, optional: bool = False) -> None:
        """Put this effect's question to its owner."""
        state.push(Ask(self.god, self, region, times, optional or self.optional))


class CardEffect(Owned):
    """On a Chaos card. Its text speaks to its owner, and "here" is where it lies."""

    fits: ClassVar[tuple[Holder, ...]] = ("card",)


class UpgradeEffect(Owned):
    fits: ClassVar[tuple[Holder, ...]] = ("upgrade",)

    def is_used(self, state: State, region: Region = NOWHERE) -> bool:
        """For what may be done once a round, or once a round in each region."""
        return (self.card, self.god, region) in state.this_round

    def use(self, state: State, region: Region = NOWHERE) -> None:
        count_up(state.this_round, self.card, self.god, region)


class OldWorldEffect(Effect):
    fits: ClassVar[tuple[Holder, ...]] = ("old-world",)


class DialCondition(Effect):
    fits: ClassVar[tuple[Holder, ...]] = ("god",)
