"""The content's numbers that every turn needs, where compiled code reads them without a look-up."""

from typing import Final

from citow.content.model import ChaosCard, Follower
from citow.engine import moves
from citow.engine.effect import Effect
from citow.engine.figures import Figure
from citow.engine.names import ALL_REGIONS, EVERYWHERE, NOWHERE, Region


class Summons:
    """A figure that can be picked up, as moves name it, and where it is."""

    def __init__(self, figure: Figure, name: str, origin: Region) -> None:
        self.figure: Final = figure
        self.name: Final = name
        self.origin: Final = origin
        self.elsewhere: Final = EVERYWHERE if origin == NOWHERE else EVERYWHERE & ~(1 << origin)
        self.moves: Final = moves.summons(figure, name, origin)


class PrintedFollower:
    def __init__(self, follower: Follower, figure: Figure) -> None:
        self.title: Final = follower.title
        self.count: Final = follower.count
        self.cost: Final = follower.cost
        self.attack: Final = follower.attack
        self.defence: Final = follower.defence
        # By origin. NOWHERE, being -1, finds the last.
        self.summons: Final = [
            Summons(figure, figure.noun, origin) for origin in (*ALL_REGIONS, NOWHERE)
        ]


class PrintedCard:
    def __init__(self, name: str, card: ChaosCard, own_discounts: tuple[Effect, ...]) -> None:
        self.cost: Final = card.cost
        self.magic: Final = card.magic
        self.own_discounts: Final = own_discounts
        self.plays: Final = moves.plays(name)
