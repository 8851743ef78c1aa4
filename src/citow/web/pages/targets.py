"""CSS selectors for the things on the table that a move is about."""

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine.moves import Move
from citow.engine.names import NO_SPACE, NO_TOKEN, NOBODY, NOWHERE, Region


def picked_for(move: Move) -> str:
    """What is picked up for a summon or a card."""
    if move.figure is None:
        return in_tray(move.card)
    if move.origin == NOWHERE:
        return in_reserve(KINDS[move.figure.kind])
    return named_by(move, move.origin)


def named_by(move: Move, at: Region) -> str:
    """Empty if the move names nothing."""
    if at == NOWHERE:
        if move.card:
            return in_tray(move.card)
        return "" if move.god == NOBODY else f".standing.god-{GODS[move.god]}"
    if move.figure is not None:
        return f'{region(at)} [data-figure="{move.figure.words}"]'
    if move.token != NO_TOKEN:
        return f'{region(at)} [data-token="{TOKENS[move.token]}"]'
    if move.god != NOBODY:
        return f'{region(at)} [data-corruption="{GODS[move.god]}"]'
    if move.space != NO_SPACE:
        return f'{region(at)} [data-space="{move.space}"]'
    return region(at)


def region(at: Region) -> str:
    return f'[data-region="{REGIONS[at]}"]'


def in_tray(card: str) -> str:
    return f'#tray .held-card[data-card="{card}"]'


def in_reserve(kind: str) -> str:
    return f'#tray [data-reserve="{kind}"]'
