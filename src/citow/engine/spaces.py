"""Chaos cards on the board."""

from citow.engine.effect import Effect
from citow.engine.names import ALL_SPACES, CARD_SPACES, NO_SPACE, God, Region
from citow.engine.pieces import free
from citow.engine.state import State


def cards_in(state: State, region: Region) -> list[tuple[int, str]]:
    """Each card with its space, left first."""
    return [(space, card) for space, card in enumerate(state.spaces[region]) if card]


def taken_spaces(state: State, region: Region) -> list[int]:
    taken = [space for space, card in enumerate(state.spaces[region]) if card]
    for one in state.figures[region]:
        if one.blocks != NO_SPACE:
            taken.append(one.blocks)
    return taken


def space_count(state: State, god: God, region: Region) -> int:
    count = CARD_SPACES
    for effect in state.effects("extra_spaces", region):
        count += effect.extra_spaces(state, god, region)
    return max(1, min(len(ALL_SPACES), count))


def free_space(state: State, god: God, region: Region) -> int:
    """The leftmost space that the god could fill (U5), or NO_SPACE."""
    if state.ruins[region]:
        return NO_SPACE
    taken = taken_spaces(state, region)
    full = len(taken) >= space_count(state, god, region)
    if state.acted is not None and full != (len(taken) >= CARD_SPACES):
        for effect in state.effects("extra_spaces", region):
            if effect.extra_spaces(state, god, region):
                state.credit(effect.card)
    if not full:
        for space in ALL_SPACES:
            if space not in taken:
                return space
    return NO_SPACE


def canceller(state: State, card: str, region: Region) -> Effect | None:
    """The effect that takes this card's text away in a region, if any does (C4)."""
    for space, other in cards_in(state, region):
        if other != card:
            for effect in state.rules.effects(other, space):
                if effect.cancels(card, state.rules.owner[card]):
                    return effect
    return None


def refresh(state: State, region: Region) -> None:
    """To be called when a region's cards change."""
    state.local[region] = state.rules.by_hook(
        [
            effect
            for space, card in cards_in(state, region)
            if canceller(state, card, region) is None
            for effect in state.rules.effects(card, space)
        ]
    )


def set_space(state: State, region: Region, space: int, card: str) -> None:
    spaces = list(state.spaces[region])
    spaces[space] = card
    state.spaces[region] = tuple(spaces)
    refresh(state, region)


def lay_card(state: State, card: str, region: Region, space: int) -> bool:
    """Put a card in a space, and say whether it keeps its text there."""
    live = [one for one in cards_in(state, region) if canceller(state, one[1], region) is None]
    set_space(state, region, space, card)
    for its_space, other in [*live, (space, card)]:
        if effect := canceller(state, other, region):
            state.emit("cancel", region=region, cards=(other,), source=effect.card)
            _break_bonds(state, region, its_space)
            for cancelled in state.rules.effects(other, its_space):
                cancelled.on_cancel(state, region)
    return canceller(state, card, region) is None


def lift_card(state: State, region: Region, space: int) -> str:
    """Take a card off the board, for the caller to put somewhere."""
    card = state.spaces[region][space]
    set_space(state, region, space, "")
    _break_bonds(state, region, space)
    for effect in state.rules.effects(card, space):
        effect.on_leave(state, region)
    return card


def discard_played(state: State, region: Region, space: int) -> None:
    card = lift_card(state, region, space)
    state.discards[state.rules.owner[card]] += (card,)


def _break_bonds(state: State, region: Region, space: int) -> None:
    for figure in state.figures[region]:
        if figure.bond == space:
            free(state, figure, region)
