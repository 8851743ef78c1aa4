"""The ways in which a region's cards and the gods' upgrades could single a figure out."""

from collections.abc import Iterator
from typing import Any

from citow.cards.chaos.battle import ShieldFigure
from citow.cards.chaos.holding import CaptureFigure, CollectSkulls, ControlFigure, MarkEnemy
from citow.cards.upgrades.battle import Enthral
from citow.content.ids import GODS, KINDS
from citow.engine.effect import Effect
from citow.engine.figures import Figure, plain
from citow.engine.names import ALL_KINDS, CARD_SPACES, Region
from citow.engine.spaces import cards_in
from citow.engine.state import State
from citow.positions.regions import blocking_upgrades


def possible_specials(state: State, region: Region) -> Iterator[dict[str, Any]]:
    """Entries for the region's `special`."""
    upgrades = [card for taken in state.upgrades for card in taken]
    enthrals = [one for card in upgrades for one in state.rules.effects(card)]
    for figure in dict.fromkeys(one for one in state.figures[region] if one.is_plain):
        piece = _piece(figure)
        for effect in _effects_in(state, region):
            if isinstance(effect, ControlFigure | MarkEnemy) and _may_take(effect, figure):
                yield piece | {"target_of": str(effect.space + 1)}
            if isinstance(effect, ShieldFigure) and effect.god == figure.owner:
                yield piece | {"shielded": True}
        for effect in enthrals:
            if isinstance(effect, Enthral) and _may_take(effect, figure):
                yield piece | {"controller": GODS[effect.god]}
        if blocking_upgrades(state, figure):
            yield from (piece | {"in_space": space + 1} for space in range(CARD_SPACES))


def possible_captives(state: State, region: Region) -> Iterator[dict[str, Any]]:
    """Entries for the region's `captives`."""
    figures = [plain(god, kind) for god in state.rules.gods for kind in ALL_KINDS]
    for effect in _effects_in(state, region):
        for figure in figures:
            captures = isinstance(effect, CaptureFigure) and _may_take(effect, figure)
            if captures or isinstance(effect, CollectSkulls):
                yield _piece(figure) | {"card": str(effect.space + 1)}


def _effects_in(state: State, region: Region) -> list[Effect]:
    lying = cards_in(state, region)
    return [effect for space, card in lying for effect in state.rules.effects(card, space)]


def _may_take(effect: Effect, figure: Figure) -> bool:
    return figure.owner != effect.god and figure.kind in (effect.kinds or ALL_KINDS)


def _piece(figure: Figure) -> dict[str, Any]:
    return {"god": GODS[figure.owner], "figure": KINDS[figure.kind]}
