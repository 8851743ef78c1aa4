"""What a summon or a card costs, here and now."""

from citow.engine import board, hooks
from citow.engine.constants import God, Region
from citow.engine.effect import Effect
from citow.engine.figures import Figure
from citow.engine.moves import Move
from citow.engine.spaces import canceller
from citow.engine.state import State


def may_be_discounted(state: State, figure: Figure) -> bool:
    if not state.is_upgraded(figure):
        return False
    return any(effect.upgrades(figure) for effect in state.using(hooks.DISCOUNTS))


def discount(state: State, figure: Figure, origin: Region, region: Region) -> Effect | None:
    if state.is_upgraded(figure):
        for effect in state.using(hooks.DISCOUNTS):
            if effect.upgrades(figure) and effect.discounts(state, figure, origin, region):
                state.credit(effect.card)
                return effect
    return None


def summon_price(state: State, figure: Figure, origin: Region, region: Region) -> int:
    cheap = discount(state, figure, origin, region)
    return board.cost(state, figure) if cheap is None else cheap.amount


def summon_cost(state: State, god: God, figure: Figure, origin: Region, region: Region) -> int:
    """A surcharge is due even on a free summon. No reduction makes one free, or it could go on."""
    cost = price = summon_price(state, figure, origin, region)
    for effect in state.using(hooks.EXTRA_SUMMON_COST, region):
        if extra := effect.extra_for_figure(state, god, figure, region):
            state.credit(effect.card)
            cost += extra
    return max(cost, min(price, 1))


def explain_cost(state: State, god: God, move: Move) -> None:
    """Say which cards change what a summon or a card costs."""
    region, card = move.region, move.card
    for effect in state.using(hooks.EXTRA_CARD_COST if card else hooks.EXTRA_SUMMON_COST, region):
        if card:
            extra = effect.extra_for_card(state, god, card, region)
        else:
            extra = effect.extra_for_figure(state, god, move.piece, region)
        state.modifier(effect, "cost", god, region, extra)


def card_cost(state: State, god: God, card: str, region: Region) -> int:
    data = state.rules.card_data[card]
    cost = data.cost
    for effect in data.own_discounts:
        off = -effect.extra(state, god, region)
        # A card played beside one that cancels it does nothing at all (C4).
        if off and canceller(state, card, region) is None:
            state.credit(card)
            cost = max(0, cost - off)
    for effect in state.using(hooks.EXTRA_CARD_COST, region):
        if extra := effect.extra_for_card(state, god, card, region):
            state.credit(effect.card)
            cost += extra
    return max(0, cost)
