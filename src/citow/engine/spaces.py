"""Chaos cards on the board."""

from functools import lru_cache

from citow.engine import hooks
from citow.engine.constants import (
    ALL_SPACES,
    CARD_SPACES,
    NO_SPACE,
    REGION_COUNT,
    God,
    Region,
    Regions,
    holds,
)
from citow.engine.effect import Effect
from citow.engine.events import Cancelled
from citow.engine.hooks import NO_EFFECTS, EffectIndex
from citow.engine.pieces import free
from citow.engine.rules import Rules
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
    for effect in state.using(hooks.EXTRA_SPACES, region):
        count += effect.extra(state, god, region)
    return max(1, min(len(ALL_SPACES), count))


def _taken_count(state: State, region: Region) -> int:
    taken = 0
    if state.local_effects[region] is not NO_EFFECTS:
        for card in state.spaces[region]:
            if card:
                taken += 1
    if state.global_effects.upgraded:  # only an upgraded figure can stand in a space
        for one in state.figures[region]:
            if one.blocks != NO_SPACE:
                taken += 1
    return taken


def has_room(state: State, god: God, region: Region) -> bool:
    """Whether there is a space that the god could fill (U5)."""
    if state.ruins[region]:
        return False
    taken = _taken_count(state, region)
    room = taken < space_count(state, god, region)
    if room != (taken < CARD_SPACES):
        for effect in state.using(hooks.EXTRA_SPACES, region):
            if effect.extra(state, god, region):
                state.credit(effect.card)
    return room


def regions_with_room(state: State, god: God) -> Regions:
    unusual, found = state.in_force(hooks.EXTRA_SPACES), 0
    for region in range(REGION_COUNT):
        if unusual and holds(unusual, region):
            room = has_room(state, god, region)
        else:
            room = not state.ruins[region] and _taken_count(state, region) < CARD_SPACES
        if room:
            found |= 1 << region
    return found


def free_space(state: State, god: God, region: Region) -> int:
    """The leftmost space that the god could fill, or NO_SPACE."""
    if has_room(state, god, region):
        for space, card in enumerate(state.spaces[region]):
            if not card and not any(one.blocks == space for one in state.figures[region]):
                return space
    return NO_SPACE


def canceller(state: State, card: str, region: Region) -> Effect | None:
    """The effect that takes this card's text away in a region, if any does (C4)."""
    return _canceller_among(state.rules, state.spaces[region], card)


def _canceller_among(rules: Rules, cards: tuple[str, ...], card: str) -> Effect | None:
    for space, other in enumerate(cards):
        if other and other != card and rules.card_data[other].may_cancel:
            for effect in rules.card_data[other].alone[space].effects[hooks.CANCELS]:
                if effect.cancels(rules.owner[card]):
                    return effect
    return None


@lru_cache(maxsize=8192)
def _effects_of(rules: Rules, cards: tuple[str, ...]) -> EffectIndex:
    return EffectIndex(
        [
            effect
            for space, card in enumerate(cards)
            if card and _canceller_among(rules, cards, card) is None
            for effect in rules.effects(card, space)
        ]
    )


def refresh(state: State, region: Region) -> None:
    """To be called when a region's cards change."""
    cards, index = state.spaces[region], NO_EFFECTS
    for space, card in enumerate(cards):
        if card and index is NO_EFFECTS:
            index = state.rules.card_data[card].alone[space]
        elif card:
            index = _effects_of(state.rules, cards)
    state.local_effects[region] = index


def change_rules(state: State, rules: Rules) -> None:
    """Go on under rules in which the same cards have other effects."""
    state.rules = rules
    state.refresh_global_effects()
    for region in range(REGION_COUNT):
        refresh(state, region)


def set_space(state: State, region: Region, space: int, card: str) -> None:
    before = state.spaces[region]
    state.spaces[region] = tuple(card if at == space else before[at] for at in ALL_SPACES)
    refresh(state, region)


def lay_card(state: State, card: str, region: Region, space: int) -> bool:
    """Put a card in a space, and say whether it keeps its text there."""
    before, alone = state.spaces[region], state.local_effects[region] is NO_EFFECTS
    set_space(state, region, space, card)
    if alone:
        return True
    for its_space, other in enumerate(before):
        if other and _canceller_among(state.rules, before, other) is None:
            _cancel_if_due(state, other, region, its_space)
    return not _cancel_if_due(state, card, region, space)


def _cancel_if_due(state: State, card: str, region: Region, space: int) -> bool:
    cause = canceller(state, card, region)
    if cause is None:
        return False
    state.emit(Cancelled(card, region=region, source=cause.card))
    _break_bonds(state, region, space)
    for effect in state.rules.effects(card, space):
        effect.on_cancel(state, region)
    return True


def lift_card(state: State, region: Region, space: int) -> str:
    """Take a card off the board, for the caller to put somewhere."""
    card = state.spaces[region][space]
    set_space(state, region, space, "")
    _break_bonds(state, region, space)
    for effect in state.rules.card_data[card].effects[space]:
        effect.on_leave(state, region)
    return card


def discard_played(state: State, region: Region, space: int) -> None:
    card = lift_card(state, region, space)
    state.discards[state.rules.owner[card]] += (card,)


def _break_bonds(state: State, region: Region, space: int) -> None:
    for figure in state.figures[region]:
        if figure.bond == space:
            free(state, figure, region)
