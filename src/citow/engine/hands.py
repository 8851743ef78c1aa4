"""Chaos cards in decks, hands and discard piles."""

from citow.engine.constants import God
from citow.engine.events import Discarded, Drew, Reshuffled, SawDrawnCards
from citow.engine.state import State


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    rest = list(cards)
    rest.remove(card)
    return tuple(rest)


def titles(cards: tuple[str, ...]) -> list[str]:
    return sorted(set(cards))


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
            state.emit(SawDrawnCards(god, drawn))


def discard(state: State, god: God, card: str, source: str) -> None:
    state.hands[god] = without(state.hands[god], card)
    state.discards[god] += (card,)
    state.emit(Discarded(card, god, source=source))
