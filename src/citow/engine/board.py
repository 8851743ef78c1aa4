"""Looking at the board: who and what is where."""

from citow.engine import hooks
from citow.engine.constants import (
    ALL_KINDS,
    ALL_REGIONS,
    PEASANT,
    WARPSTONE,
    God,
    Kind,
    Region,
    Token,
)
from citow.engine.figures import Figure
from citow.engine.state import State


def figures_of(
    state: State, god: God, region: Region, kinds: tuple[Kind, ...] = ALL_KINDS
) -> list[Figure]:
    """The figures that a god controls there (C5)."""
    return [
        one
        for one in state.figures[region]
        if one.god == god and (kinds is ALL_KINDS or one.kind in kinds)
    ]


def is_present(state: State, god: God, region: Region) -> bool:
    for one in state.figures[region]:  # noqa: SIM110 (a generator is slow in plain Python)
        if one.god == god:
            return True
    return False


def enemies_of(
    state: State, god: God, region: Region, kinds: tuple[Kind, ...] = ALL_KINDS
) -> list[Figure]:
    return [one for one in state.figures[region] if one.god != god and one.kind in kinds]


def opponents_in(
    state: State, god: God, region: Region, kinds: tuple[Kind, ...] = ALL_KINDS
) -> list[God]:
    return sorted({one.god for one in enemies_of(state, god, region, kinds)})


def unruined(state: State, regions: tuple[Region, ...] = ALL_REGIONS) -> list[Region]:
    return [region for region in regions if not state.ruins[region]]


def regions_with(state: State, token: Token) -> tuple[Region, ...]:
    return tuple([region for region in ALL_REGIONS if state.tokens[region][token]])


def in_supply(state: State, token: Token) -> int:
    """C6. Claimed Peasants never come back."""
    out = sum(tokens[token] for tokens in state.tokens)
    return state.rules.supply[token] - out - (sum(state.peasants) if token == PEASANT else 0)


def corruption_in(state: State, region: Region) -> int:
    total = 0
    for tokens in state.corruption[region]:
        total += tokens
    return total


def toward_ruin(state: State, region: Region) -> int:
    """R6."""
    return corruption_in(state, region) + state.tokens[region][WARPSTONE]


def magic_symbols(state: State, region: Region) -> int:
    """A cancelled card keeps its symbol (C4)."""
    symbols = sum(state.rules.card_data[card].magic for card in state.spaces[region] if card)
    for effect in state.using(hooks.EXTRA_SYMBOLS, region):
        if extra := effect.extra_symbols(state, region):
            state.credit(effect.card)
            symbols += extra
    return symbols


def stat(state: State, figure: Figure, name: str, value: int) -> int:
    """A follower's cost, attack, defence or domination, with its owner's upgrades."""
    if not state.is_upgraded(figure):
        return value
    for effect in state.using(hooks.STAT):
        changed = effect.stat(figure, name, value)
        if changed != value:
            state.credit(effect.card)
            value = changed
    return value


def cost(state: State, figure: Figure) -> int:
    return stat(state, figure, "cost", state.rules.followers[figure.owner][figure.kind].cost)


def attack(state: State, figure: Figure) -> int:
    return stat(state, figure, "attack", state.rules.followers[figure.owner][figure.kind].attack)


def defence(state: State, figure: Figure) -> int:
    return stat(state, figure, "defence", state.rules.followers[figure.owner][figure.kind].defence)
