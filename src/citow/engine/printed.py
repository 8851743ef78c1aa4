"""The content's numbers that every turn needs, where compiled code reads them without a look-up."""

from typing import Final

from citow.content.model import ChaosCard, Draw, Follower
from citow.engine import hooks, moves
from citow.engine.effect import Effect
from citow.engine.figures import Figure
from citow.engine.hooked import Hooked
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
        self.summons: Final = tuple(
            Summons(figure, figure.noun, origin) for origin in (*ALL_REGIONS, NOWHERE)
        )


class PrintedDraw:
    def __init__(self, rule: Draw) -> None:
        self.cards: Final = rule.cards
        self.refill: Final = rule.refill
        self.discard: Final = rule.discard


class PrintedCard:
    def __init__(self, name: str, card: ChaosCard, effects: list[tuple[Effect, ...]]) -> None:
        self.cost: Final = card.cost
        self.magic: Final = card.magic
        self.plays: Final = moves.plays(name)
        self.effects: Final = tuple(effects)  # by the space that it lies in
        self.alone: Final = tuple(Hooked(list(each)) for each in effects)  # the same, by hook
        self.own_discounts: Final = self.alone[0].effects[hooks.OWN_DISCOUNT]
        self.may_cancel: Final = bool(self.alone[0].effects[hooks.CANCELS])
