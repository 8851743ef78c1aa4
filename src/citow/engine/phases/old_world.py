"""Phase 1: the Old World acts."""

from collections import Counter
from typing import Final

from citow.engine.board import regions_with
from citow.engine.chance import ToldChance
from citow.engine.constants import EVENT, HIDDEN, NOWHERE
from citow.engine.events import OldWorldLeft, OldWorldRevealed
from citow.engine.moves import AUTO, Move, about_card
from citow.engine.pieces import remove_tokens
from citow.engine.standings import chooser
from citow.engine.state import State
from citow.engine.steps import Fire, Step
from citow.engine.table_questions import TableQuestion


def steps(state: State) -> list[Step]:
    return [Reveal()]


class Reveal(Step):
    """O1."""

    id = "reveal"

    def run(self, state: State) -> None:
        if not state.old_world_deck or _is_hidden(state):
            return
        if isinstance(state.chance, ToldChance):
            state.push(TellCard())
            return
        card, state.old_world_deck = state.old_world_deck[0], state.old_world_deck[1:]
        state.old_world_seen += (card,)
        _carry_out(state, card)


class TellCard(TableQuestion):
    """Of a real Old World deck only the size is known. The state's cards are placeholders."""

    id = "tell-card"

    def outcomes(self, state: State) -> list[Move]:
        cards = unrevealed(state) if state.old_world_deck else []
        return [about_card("reveal", card) for card in cards]

    def answer(self, state: State, move: Move) -> None:
        if _is_hidden(state):
            return
        card = state.chance.shuffled(unrevealed(state))[0] if move is AUTO else move.card
        state.old_world_seen += (card,)
        shorten_deck(state)
        _carry_out(state, card)


def _is_hidden(state: State) -> bool:
    """A view that is run ahead, as by a forecast, makes up no card."""
    return state.old_world_deck[0] == HIDDEN


def unrevealed(state: State) -> list[str]:
    return list((Counter(state.rules.old_world_pool) - Counter(state.old_world_seen)).elements())


def deal_deck(state: State, size: int) -> None:
    state.old_world_deck = state.chance.shuffled(unrevealed(state))[:size]


def shorten_deck(state: State) -> None:
    deal_deck(state, len(state.old_world_deck) - 1)


def _carry_out(state: State, card: str) -> None:
    state.emit(OldWorldRevealed(chooser(state), source=card))
    state.note_if_by_hand(card)
    if state.rules.old_world[card].comet:
        _clear_comets(state, card)
    if not state.rules.old_world[card].discard:
        state.push(EnterTrack(card))
    state.push_all([Fire(effect, "on_reveal", NOWHERE) for effect in state.rules.effects(card)])


class EnterTrack(Step):
    """O2: the card in slot 2 stays unless another pushes it off."""

    id = "enter-track"

    def __init__(self, card: str) -> None:
        self.card: Final = card

    def run(self, state: State) -> None:
        first, second = state.track
        set_track(state, (self.card, first or second), [second] if first and second else [])


def _clear_comets(state: State, comet: str) -> None:
    for region in regions_with(state, EVENT):
        remove_tokens(state, EVENT, region, state.tokens[region][EVENT], comet)
    leaving = [card for card in state.track if card and state.rules.old_world[card].comet]
    set_track(state, tuple(["" if card in leaving else card for card in state.track]), leaving)


def set_track(state: State, track: tuple[str, ...], leaving: list[str]) -> None:
    state.track = track
    state.refresh_global_effects()
    for card in leaving:
        state.emit(OldWorldLeft(card))
        for effect in state.rules.every_effect(card).values():
            effect.on_leave(state, NOWHERE)
