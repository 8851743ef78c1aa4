"""What an effect can be printed on, and the lists of answers that many effects offer."""

from collections.abc import Iterable
from typing import ClassVar

from citow.engine import moves
from citow.engine.constants import ALL_REGIONS, NOWHERE, WARPSTONE, Region
from citow.engine.effect import Effect, Holder
from citow.engine.figures import Figure, distinct
from citow.engine.moves import Move
from citow.engine.state import State, count_up
from citow.engine.steps import Ask


class Owned(Effect):
    def ask(self, state: State, region: Region, times: int = 1, optional: bool = False) -> None:
        """Put this effect's question to its owner."""
        state.push(Ask(self.god, self, region, times, optional or self.optional))


class CardEffect(Owned):
    """On a Chaos card. Its text speaks to its owner, and "here" is where it lies."""

    fits: ClassVar[tuple[Holder, ...]] = ("card",)


class AsksOnPlay(CardEffect):
    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region)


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


def regions(among: Iterable[Region]) -> list[Move]:
    return [moves.choose_region(region) for region in among]


def figures(among: list[Figure], region: Region) -> list[Move]:
    return [moves.choose_figure(one, region) for one in distinct(among)]


def others(region: Region) -> tuple[Region, ...]:
    return tuple([other for other in ALL_REGIONS if other != region])


def origins(state: State, region: Region, where: str) -> list[Region]:
    """The other regions that an effect's `where` lets it take a figure from."""
    if where == "adjacent":
        return list(state.rules.adjacent[region])
    if where == "warpstone":
        return [other for other in others(region) if state.tokens[other][WARPSTONE]]
    if where == "populous":
        return [other for other in others(region) if state.rules.regions[other].populous]
    return list(others(region))
