"""The special figures and captives that a region's cards allow, for the referee to offer."""

from collections.abc import Iterator
from typing import Any

from citow.content.ids import GODS
from citow.engine import spaces
from citow.engine.constants import ALL_KINDS, CARD_SPACES, Region
from citow.engine.effect import Effect
from citow.engine.figures import plain
from citow.engine.state import State
from citow.formats.positions.model import piece_of
from citow.formats.positions.set_up import blocking_upgrades


def possible_specials(state: State, region: Region) -> Iterator[dict[str, Any]]:
    """Entries for the region's `special`."""
    upgrades = [card for taken in state.upgrades for card in taken]
    enthrals = [one for card in upgrades for one in state.rules.effects(card)]
    for figure in dict.fromkeys(one for one in state.figures[region] if one.is_plain):
        piece = piece_of(figure)
        for effect in _effects_in(state, region):
            if effect.trait in ("controls", "marks") and effect.may_hold(figure):
                yield piece | {"target_of": str(effect.space + 1)}
            if effect.trait == "shields" and effect.god == figure.owner:
                yield piece | {"shielded": True}
        for effect in enthrals:
            if effect.trait == "enthrals" and effect.may_hold(figure):
                yield piece | {"controller": GODS[effect.god]}
        if blocking_upgrades(state, figure):
            yield from (piece | {"in_space": space + 1} for space in range(CARD_SPACES))


def shielded_elsewhere(state: State, region: Region) -> Iterator[dict[str, Any]]:
    """More entries for `special`: a figure keeps its shield when it moves, or its card goes."""
    rules = state.rules
    effects = [one for card in rules.chaos for one in rules.every_effect(card, 0).values()]
    shielding = {effect.god for effect in effects if effect.trait == "shields"}
    for figure in dict.fromkeys(state.figures[region]):
        if figure.is_plain and figure.owner in shielding:
            yield piece_of(figure) | {"shielded": True}


def possible_captives(state: State, region: Region) -> Iterator[dict[str, Any]]:
    """Entries for the region's `captives`."""
    figures = [plain(god, kind) for god in state.rules.gods for kind in ALL_KINDS]
    for effect in _effects_in(state, region):
        for figure in figures:
            captures = effect.trait == "captures" and effect.may_hold(figure)
            if captures or effect.trait == "collects-the-dead":
                yield piece_of(figure) | {"card": str(effect.space + 1)}


def _effects_in(state: State, region: Region) -> list[Effect]:
    lying = spaces.cards_in(state, region)
    return [
        effect for space, card in lying for effect in state.rules.every_effect(card, space).values()
    ]
