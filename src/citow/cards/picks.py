"""Lists of answers that many effects offer."""

from collections.abc import Iterable

from citow.engine import moves
from citow.engine.figures import Figure, distinct
from citow.engine.moves import Move
from citow.engine.names import ALL_REGIONS, WARPSTONE, Region
from citow.engine.state import State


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
