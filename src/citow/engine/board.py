"""Looking at the board: who and what is where."""

from citow.engine import hooks
from citow.engine.constants import (
    ALL_KINDS,
    ALL_REGIONS,
    NOBODY,
    PEASANT,
    WARPSTONE,
    God,
    Kind,
    Region,
    Token,
)
from citow.engine.effect import Effect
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


def unruined(state: State, regions: tuple[Region, ...] = ALL_REGIONS) -> list[Region]:
    return [region for region in regions if not state.ruins[region]]


def regions_with(state: State, token: Token) -> tuple[Region, ...]:
    return tuple([region for region in ALL_REGIONS if state.tokens[region][token]])


def in_supply(state: State, token: Token) -> int:
    """C6. Claimed Peasants never come back."""
    left = state.rules.supply[token]
    for tokens in state.tokens:
        left -= tokens[token]
    return left - (sum(state.peasants) if token == PEASANT else 0)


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
        if extra := effect.extra(state, NOBODY, region):
            state.credit(effect.card)
            symbols += extra
    return symbols


def is_populous(state: State, region: Region) -> bool:
    if state.rules.regions[region].populous:
        return True
    return first_to_apply(state, hooks.POPULOUS, NOBODY, region) is not None


def first_to_apply(state: State, hook: hooks.Hook, god: God, region: Region) -> Effect | None:
    for effect in state.using(hook, region):
        if effect.applies(state, god, region):
            state.credit(effect.card)
            return effect
    return None


def bearing_on(state: State, hook: hooks.Hook, figure: Figure, region: Region) -> Effect | None:
    """The first effect that applies to a figure there, if any does."""
    for effect in state.using(hook, region):
        if effect.applies_to_figure(state, figure, region):
            state.credit(effect.card)
            return effect
    return None


def stat(state: State, figure: Figure, name: str, value: int) -> int:
    """A follower's cost, attack, defence or weight, with its owner's upgrades."""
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


def attack_in(state: State, figure: Figure, region: Region) -> int:
    """With what cards add to it there."""
    value = attack(state, figure)
    for effect in state.using(hooks.EXTRA_ATTACK, region):
        value = max(0, value + effect.extra_for_figure(state, figure.god, figure, region))
    return value


def defence(state: State, figure: Figure) -> int:
    return stat(state, figure, "defence", state.rules.followers[figure.owner][figure.kind].defence)
