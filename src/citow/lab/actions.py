"""Every move that a table could ever be offered, in a fixed order."""

from collections.abc import Iterator
from itertools import product
from typing import Final

from citow.cards.chaos.battle import ShieldFigure
from citow.cards.chaos.holding import ControlFigure, MarkEnemy
from citow.cards.upgrades.battle import Enthral
from citow.cards.upgrades.summoning import BlockSpace
from citow.engine import moves
from citow.engine.figures import MARKED, SHIELDED, Figure, figure
from citow.engine.moves import Move
from citow.engine.names import (
    ALL_KINDS,
    ALL_REGIONS,
    ALL_SPACES,
    ALL_TOKENS,
    NO_SPACE,
    NOWHERE,
)
from citow.engine.rules import Rules

_CARD_VERBS: Final = ("discard", "keep", "take")


def every_move(rules: Rules) -> tuple[str, ...]:
    return tuple(dict.fromkeys(move.text for move in _moves(rules)))


def every_figure(rules: Rules) -> list[Figure]:
    """One of each that moves can tell apart, with only the adjectives that these cards can give."""
    effects = {effect.name for card in rules.cards.values() for effect in card.effect}
    controllable = not effects.isdisjoint((ControlFigure.name, Enthral.name))
    shields = (0, SHIELDED) if ShieldFigure.name in effects else (0,)
    marks = (0, MARKED) if MarkEnemy.name in effects else (0,)
    blocks = (NO_SPACE, 0) if BlockSpace.name in effects else (NO_SPACE,)
    figures = [
        figure(owner, kind, god, shield | mark, NO_SPACE, space)
        for owner, kind in product(rules.gods, ALL_KINDS)
        for god in (rules.gods if controllable else (owner,))
        for shield, mark, space in product(shields, marks, blocks)
    ]
    return list({one.words: one for one in figures}.values())


def _moves(rules: Rules) -> Iterator[Move]:
    yield from (moves.PASS, moves.DONE)
    yield from map(moves.choose_region, ALL_REGIONS)
    yield from map(moves.choose_god, rules.gods)
    for god, region in product(rules.gods, ALL_REGIONS):
        yield moves.choose_corruption(god, region)
    for token in ALL_TOKENS:
        yield moves.kill_token(token, NOWHERE)
        yield from (moves.choose_token(token, region) for region in ALL_REGIONS)
    for card in rules.chaos:
        yield from moves.plays(card)
        yield from (moves.about_card(verb, card) for verb in _CARD_VERBS)
        yield from (moves.replace(card, NOWHERE, space) for space in ALL_SPACES)
    yield from (moves.about_card("upgrade", card) for card in rules.upgrades)
    for one in every_figure(rules):
        yield from _moves_naming(one)


def _moves_naming(one: Figure) -> Iterator[Move]:
    yield moves.kill(one, NOWHERE)
    yield from (moves.choose_figure(one, region) for region in ALL_REGIONS)
    for name in (one.noun,) if one.god == one.owner else (one.noun, one.words):
        yield moves.remove(one, name, NOWHERE)
        for origin in (NOWHERE, *ALL_REGIONS):
            yield from (move for move in moves.summons(one, name, origin) if move.region != origin)
