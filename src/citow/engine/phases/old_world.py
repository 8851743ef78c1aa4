"""Phase 1: the Old World acts."""

from typing import Final

from citow.engine.board import regions_with
from citow.engine.constants import EVENT, NOWHERE
from citow.engine.events import OldWorldLeft, OldWorldRevealed
from citow.engine.pieces import remove_tokens
from citow.engine.standings import chooser
from citow.engine.state import State
from citow.engine.steps import Fire, Step


def steps(state: State) -> list[Step]:
    return [Reveal()]


class Reveal(Step):
    """O1."""

    id = "reveal"

    def run(self, state: State) -> None:
        if not state.old_world_deck:
            return
        card, state.old_world_deck = state.old_world_deck[0], state.old_world_deck[1:]
        state.old_world_seen += (card,)
        state.emit(OldWorldRevealed(chooser(state), source=card))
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
        _set_track(state, (self.card, first or second), [second] if first and second else [])


def _clear_comets(state: State, comet: str) -> None:
    for region in regions_with(state, EVENT):
        remove_tokens(state, EVENT, region, state.tokens[region][EVENT], comet)
    leaving = [card for card in state.track if card and state.rules.old_world[card].comet]
    _set_track(state, tuple(["" if card in leaving else card for card in state.track]), leaving)


def _set_track(state: State, track: tuple[str, ...], leaving: list[str]) -> None:
    state.track = track
    state.refresh_global_effects()
    for card in leaving:
        state.emit(OldWorldLeft(card))
        for effect in state.rules.effects(card):
            effect.on_leave(state, NOWHERE)
