"""Chaos cards in decks, hands and discard piles."""

from citow.engine.constants import HIDDEN, God
from citow.engine.events import Discarded, Drew, Reshuffled, SawDrawnCards
from citow.engine.moves import Move, about_card
from citow.engine.state import State


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    rest = list(cards)
    rest.remove(card)
    return tuple(rest)


def titles(cards: tuple[str, ...]) -> list[str]:
    return sorted(set(cards))


def could_hold(state: State, god: God) -> tuple[str, ...]:
    """Sorted: the hand, or if that is of real cards, every card that could be in it."""
    hand = state.hands[god]
    if state.held and hand and state.holds_real_cards(god):
        return tuple(sorted([card for card in hand + state.decks[god] if card != HIDDEN]))
    return hand


def take_from_hand(state: State, god: God, card: str) -> None:
    hand = state.hands[god]
    if card not in hand:  # a placeholder stood for this real card, and takes its place
        deck = state.decks[god]
        state.decks[god] = (*without(deck, card), hand[0]) if card in deck else deck
        state.hands[god] = hand[1:]
    else:
        state.hands[god] = without(hand, card)


def add_to_hand(state: State, god: God, cards: tuple[str, ...]) -> None:
    state.hands[god] = tuple(sorted(state.hands[god] + cards))


def draw(state: State, god: God, amount: int, source: str = "") -> None:
    """D1: an empty deck is rebuilt from its discards; with neither, nothing is drawn."""
    if amount <= 0:
        return
    if len(state.decks[god]) < amount and state.discards[god]:
        state.decks[god] += state.chance.shuffled(state.discards[god])
        state.discards[god] = ()
        state.emit(Reshuffled(god))
    drawn, state.decks[god] = state.decks[god][:amount], state.decks[god][amount:]
    if drawn:
        add_to_hand(state, god, drawn)
        if state.events is not None:
            state.emit(Drew(god, len(drawn), source=source))
            if not state.holds_real_cards(god):
                state.emit(SawDrawnCards(god, drawn))


def discard_moves(state: State, god: God) -> list[Move]:
    return [about_card("discard", card) for card in titles(could_hold(state, god))]


def discard(state: State, god: God, card: str, source: str) -> None:
    take_from_hand(state, god, card)
    state.discards[god] += (card,)
    state.emit(Discarded(card, god, source=source))
