"""Whether a state from outside could have come from a game. Its format is checked elsewhere."""

from collections import Counter
from collections.abc import Iterator

from citow.content.ids import GODS, KINDS, PHASES, REGIONS, TOKENS
from citow.engine.board import in_supply
from citow.engine.flow import BeginRound
from citow.engine.names import ALL_KINDS, ALL_REGIONS, ALL_TOKENS, NO_TOKEN, NOBODY, NOWHERE
from citow.engine.phases.summoning import ChooseSpace
from citow.engine.saving import attributes
from citow.engine.state import State


def unsound_part(state: State) -> str | None:
    """The place, as the saved format names it, of the first thing that cannot be."""
    for faults in (_figures, _cards, _board, _stack):
        for place in faults(state):
            return place
    return None


def _figures(state: State) -> Iterator[str]:
    figures = [one for here in state.figures for one in here]
    figures += [captive.figure for captive in state.captives]
    out = Counter((one.owner, one.kind) for one in figures)
    for god in state.rules.gods:
        for kind in ALL_KINDS:
            if out[god, kind] + state.reserve[god][kind] != state.rules.followers[god][kind].count:
                yield f"gods.{GODS[god]}.reserve ({KINDS[kind]})"


def _cards(state: State) -> Iterator[str]:
    played = [card for here in state.spaces for card in here if card]
    played += [step.card for step in state.stack if isinstance(step, ChooseSpace)]
    for god in state.rules.gods:
        cards = state.hands[god] + state.decks[god] + state.discards[god] + state.stored[god]
        own = [card for card in played if state.rules.owner.get(card) == god]
        if Counter(cards) + Counter(own) != Counter(state.rules.decks[god]):
            yield f"gods.{GODS[god]}.deck"


def _board(state: State) -> Iterator[str]:
    for token in ALL_TOKENS:
        if in_supply(state, token) < 0:
            yield f"regions (tokens.{TOKENS[token]})"
    for region in state.unscored:
        if not state.ruins[region]:
            yield f"unscored ({REGIONS[region]})"


def _stack(state: State) -> Iterator[str]:
    if state.result is None and not (state.stack and isinstance(state.stack[0], BeginRound)):
        yield "stack.0"
    gods = (*state.rules.gods, NOBODY)
    allowed: dict[str, tuple[object, ...]] = {
        "god": state.rules.gods,
        "after": gods,
        "attacker": gods,
        "phase": PHASES,
        "region": (*ALL_REGIONS, NOWHERE),
        "token": (*ALL_TOKENS, NO_TOKEN),
        "card": tuple(state.rules.cards),
        "source": ("", *state.rules.cards),
    }
    for at, step in enumerate(state.stack):
        for name, value in attributes(step).items():
            if name in allowed and value not in allowed[name]:
                yield f"stack.{at}.fields.{name}"
